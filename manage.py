#!/usr/bin/env python
"""The `briscola-club` command, for use from a checkout."""

from briscola_club.cli import main

if __name__ == "__main__":
    main()
