"""Restoring a backup.

All that is risky happens in a scratch database: loading the file at its own migrations, then
migrating it forward. The real one only has its rows replaced, in one transaction.
"""

import tempfile
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import DataError, IntegrityError, connection
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.computer import rows
from tournaments.computer.backups import (
    BEFORE_RESTORE,
    back_up,
    explaining,
    new_path,
    note_backup,
    other_database,
)
from tournaments.computer.database import is_damaged, prepare_database, require_writable_data
from tournaments.files.backups import BackupError, from_newer_release, read_backup
from tournaments.models import Club, Tournament
from tournaments.models.ids import new_id

BAD_ROWS = (DataError, IntegrityError, OverflowError, TypeError, ValidationError, ValueError)


def restore(path: Path, *, replace: bool) -> tuple[datetime, Path | None]:
    """Returns when the backup was made, and where the data that it replaced is kept."""
    require_writable_data()
    with (
        explaining(_("restore %(file)s") % {"file": path}),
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
                _require(replace, _("This site already has data."))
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
    with read_backup(path) as backup, other_database(upgraded.with_suffix(".sqlite3")):
        if set(backup.migrations) - known:
            raise from_newer_release(path)
        if not backup.migrations:
            raise BackupError.damaged(path, "it names no migration")
        rows.migrate_to(backup.migrations)
        try:
            rows.load(backup)
        except BAD_ROWS as error:
            raise BackupError.damaged(path, error) from error
        rows.migrate_to(known)
        back_up(upgraded)
    return backup.made_at


def _clear_the_way(replace: bool) -> Path | None:
    """An SQLite file that this release cannot use is moved aside whole. Returns where to."""
    sqlite, file = connection.vendor == "sqlite", Path(connection.settings_dict["NAME"])
    if sqlite and is_damaged(file):
        fault = _("This site's database is damaged.")
    elif rows.applied_migrations() - rows.known_migrations():
        fault = _("This site's database comes from a newer release.")
    else:
        if rows.has_data():  # asked now too, so that a refusal migrates nothing
            _require(replace, _("This site already has data."))
        return None
    if not sqlite:
        raise CommandError(f"{fault} " + _("Restore into a new, empty database."))
    _require(replace, f"{fault} " + _("Stop the site if it is running."))
    connection.close()
    kept = new_path(BEFORE_RESTORE, ".sqlite3")
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{file}{ending}")).exists():
            part.rename(f"{kept}{ending}")
    return kept


def _require(replace: bool, situation: str) -> None:
    if not replace:
        remedy = _("Nothing was changed. To restore over it, add --replace; a copy is kept.")
        raise CommandError(f"{situation} {remedy}")
