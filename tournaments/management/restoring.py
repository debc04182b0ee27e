"""Restoring a backup.

All that is risky happens in a scratch database: loading the file at its own migrations, then
migrating it forward. The real one only has its rows replaced, in one transaction.
"""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.utils import timezone

from tournaments.files.backups import BackupError, from_newer_release, read_backup
from tournaments.management import rows
from tournaments.management.backups import back_up, explaining, new_path, note_backup
from tournaments.management.database import prepare_database
from tournaments.models import Club, Tournament
from tournaments.models.ids import new_id

BAD_ROWS = (DataError, IntegrityError, OverflowError, TypeError, ValidationError, ValueError)
BEFORE_RESTORE = "before-restore"


def restore(path: Path, *, replace: bool) -> tuple[datetime, Path | None]:
    """Returns when the backup was made, and where the data that it replaced is kept."""
    with (
        explaining(f"restore {path}"),
        tempfile.TemporaryDirectory(prefix=".restore-", dir=settings.DATA_DIR) as scratch,
    ):
        upgraded = Path(scratch, "upgraded.zip")
        made_at = _rehearse(path, upgraded)
        kept = _clear_the_way(replace)
        prepare_database()
        with (
            read_backup(upgraded) as backup,
            rows.writers_shut_out(rows.models_at(backup.migrations)),
        ):
            if rows.has_data():
                _require(replace, "This site already has data.")
                kept = new_path(BEFORE_RESTORE)
                back_up(kept)
            rows.load(backup)
            Session.objects.all().delete()
            # Versions now count up again from values that caches have seen before.
            Tournament.objects.update(edition=new_id(), synced_at=timezone.now())
            Club.objects.update(edition=new_id())
            note_backup(made_at)
    return made_at, kept


def _rehearse(path: Path, upgraded: Path) -> datetime:
    """Load all of `path` into a scratch database, and write it out as a backup of this release."""
    known = rows.known_migrations()
    with read_backup(path) as backup, _scratch_database(upgraded.with_suffix(".sqlite3")):
        if set(backup.migrations) - known:
            raise from_newer_release(str(path))
        if not backup.migrations:
            raise BackupError(f"{path} is damaged: it names no migration.")
        rows.migrate_to(backup.migrations)
        try:
            rows.load(backup)
        except BAD_ROWS as error:
            raise BackupError(f"{path} is damaged: {error}") from error
        rows.migrate_to(known)
        back_up(upgraded)
    return backup.made_at


@contextmanager
def _scratch_database(path: Path) -> Iterator[None]:
    """It stands in as the default one, so that no data migration can reach the real one."""
    real = connections[DEFAULT_DB_ALIAS]
    options = {"init_command": "PRAGMA synchronous=OFF"}
    scratch = DatabaseWrapper(
        real.settings_dict | {"ENGINE": settings.DJANGO_SQLITE, "NAME": path, "OPTIONS": options}
    )
    connections[DEFAULT_DB_ALIAS] = scratch
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = real
        scratch.close()


def _clear_the_way(replace: bool) -> Path | None:
    """An SQLite file that this release cannot use is moved aside whole. Returns where to."""
    sqlite, file = connection.vendor == "sqlite", Path(connection.settings_dict["NAME"])
    if sqlite and _is_damaged(file):
        fault = "This site's database is damaged."
    elif rows.applied_migrations() - rows.known_migrations():
        fault = "This site's database comes from a newer release."
    else:
        if rows.has_data():  # asked now too, so that a refusal migrates nothing
            _require(replace, "This site already has data.")
        return None
    if not sqlite:
        raise CommandError(f"{fault} Restore into a new, empty database.")
    _require(replace, f"{fault} Stop the site if it is running.")
    connection.close()
    kept = new_path(BEFORE_RESTORE, ".sqlite3")
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{file}{ending}")).exists():
            part.rename(f"{kept}{ending}")
    return kept


def _is_damaged(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file, timeout=20)) as database:
            return database.execute("PRAGMA quick_check").fetchall() != [("ok",)]
    except sqlite3.OperationalError:  # locked or out of reach, which is not damage
        raise
    except sqlite3.DatabaseError:
        return True


def _require(replace: bool, situation: str) -> None:
    if not replace:
        raise CommandError(
            f"{situation} Nothing was changed. To restore over it, add --replace; a copy is kept."
        )
