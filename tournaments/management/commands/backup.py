from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from tournaments.management.backups import back_up, note_backup


class Command(BaseCommand):
    help = "Write the whole site to one file. The site can stay in use."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, or an older backup to replace")

    def handle(self, *, file: Path, **options: Any) -> None:
        file = file.expanduser().resolve()
        made_at = back_up(file)
        self.stdout.write(f"Backed up to {file}. It holds accounts and contacts: keep it private.")
        note_backup(made_at)
