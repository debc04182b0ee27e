from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from tournaments.management.restoring import restore


class Command(BaseCommand):
    help = "Check a backup, then make it the whole site's data."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.allow_abbrev = False
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="replace the site's data, keeping a copy of it"
        )

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        made_at, kept = restore(file.expanduser(), replace=replace)
        self.stdout.write(f"Restored the backup of {made_at:%Y-%m-%d %H:%M %Z}.")
        if kept:
            self.stdout.write(f"The data that it replaced is in {kept}")
