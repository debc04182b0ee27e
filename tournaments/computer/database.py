"""Gets the database ready for a command that may be the first ever run."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _

from tournaments.computer.backups import back_up_before_upgrade, note_backup
from tournaments.computer.locks import file_lock
from tournaments.computer.places import require_writable

MIGRATION_LOCK = 120  # any number that all processes agree on


def require_writable_data() -> None:
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        require_writable(settings.DATA_DIR)
        for file in settings.DATA_DIR.glob("briscola.sqlite3*"):
            if file.exists() and not os.access(file, os.W_OK):
                raise PermissionError(
                    errno.EACCES, _("%(file)s is read-only") % {"file": file.name}
                )
    except OSError as error:
        message = _(
            "Cannot write to %(folder)s: %(reason)s. Make it writable, or free some space. "
            "Set BRISCOLA_DATA_DIR to use another folder."
        )
        facts = {"folder": settings.DATA_DIR, "reason": error.strerror}
        raise CommandError(message % facts) from error


def is_damaged(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file, timeout=20)) as database:
            return database.execute("PRAGMA quick_check").fetchall() != [("ok",)]
    except sqlite3.OperationalError:  # locked or out of reach, which is not damage
        raise
    except sqlite3.DatabaseError:
        return True


def prepare_database() -> None:
    require_writable_data()
    try:
        with _one_process_at_a_time():
            backed_up_at = back_up_before_upgrade()
            call_command("migrate", interactive=False, verbosity=0)
            if backed_up_at:
                note_backup(backed_up_at)
    except (DatabaseError, sqlite3.Error) as error:
        name = connection.settings_dict["NAME"]
        message = _("Cannot use the database %(name)s: %(reason)s")
        raise CommandError(message % {"name": name, "reason": error}) from error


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
