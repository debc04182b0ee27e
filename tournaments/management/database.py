"""Gets the database ready for a command that may be the first ever run."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from tournaments.management.backups import back_up_before_upgrade, note_backup
from tournaments.management.locks import file_lock

MIGRATION_LOCK = 120  # any number that all processes agree on


def prepare_database() -> None:
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(
            f"Cannot write to {settings.DATA_DIR}: {error.strerror}. "
            "Set BRISCOLA_DATA_DIR to a folder that you can write to."
        ) from error
    try:
        with _one_process_at_a_time():
            backed_up_at = back_up_before_upgrade()
            call_command("migrate", interactive=False, verbosity=0)
            if backed_up_at:
                note_backup(backed_up_at)
    except (DatabaseError, sqlite3.Error) as error:
        name = connection.settings_dict["NAME"]
        raise CommandError(f"Cannot use the database {name}: {error}") from error


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    """Both locks go with their process if it dies."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
    else:
        with file_lock(settings.DATA_DIR / "migrate.lock"):
            yield
