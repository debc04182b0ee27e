from briscola_club.cli import main

main()
