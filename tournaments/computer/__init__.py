"""The machine that the site runs on: its data folder, its backups, and who is sitting at it."""
