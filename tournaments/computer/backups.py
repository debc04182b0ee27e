"""Making a backup, by hand or automatically."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.computer import rows
from tournaments.files.backups import BackupError, backup_time, from_newer_release, write_backup
from tournaments.models import LastBackup
from tournaments.services.writing import BEFORE_UNDO, CLOSING

DAILY, QUITTING = "automatic", "quitting"
BEFORE_UPGRADE, BEFORE_RESTORE = "before-upgrade", "before-restore"
KINDS = (DAILY, QUITTING, BEFORE_UPGRADE, BEFORE_RESTORE, BEFORE_UNDO, CLOSING)
KEPT = 7  # of each kind, so that daily ones never push out the one from before an upgrade
STAMP = "%Y%m%d-%H%M%S-%f"


@contextmanager
def explaining(attempt: str) -> Iterator[None]:
    """Turn what can go wrong with a file or a database into a sentence."""
    try:
        yield
    except BackupError as error:
        raise CommandError(str(error)) from error
    except OSError as error:
        facts = {"do": attempt, "reason": error.strerror or error}
        raise CommandError(_("Cannot %(do)s: %(reason)s.") % facts) from error
    except (DatabaseError, sqlite3.Error) as error:
        message = _("Cannot %(do)s. The database says: %(reason)s")
        raise CommandError(message % {"do": attempt, "reason": error}) from error


@contextmanager
def other_database(name: Path | str) -> Iterator[None]:
    """An SQLite file stands in as this thread's database, so that nothing reaches the real one."""
    real = connections[DEFAULT_DB_ALIAS]
    options = {"init_command": "PRAGMA synchronous=OFF"}
    other = DatabaseWrapper(
        real.settings_dict | {"ENGINE": settings.DJANGO_SQLITE, "NAME": name, "OPTIONS": options}
    )
    connections[DEFAULT_DB_ALIAS] = other
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = real
        other.close()


def local_time(moment: datetime) -> datetime:
    """As this computer's clock showed it."""
    return moment.astimezone(settings.COMPUTER_ZONE).replace(tzinfo=None)


def back_up(path: Path) -> datetime:
    """Write the database as it is, without migrating it. Returns the moment that the file shows."""
    with explaining(_("back up to %(file)s") % {"file": path}), rows.one_moment():
        applied = rows.applied_migrations()
        if not applied:
            raise CommandError(_("There is nothing to back up: the database is empty."))
        if applied - rows.known_migrations():
            raise from_newer_release(_("The database"))
        backup = rows.dump(applied)
        write_backup(path, backup)
    return backup.made_at


def note_backup(made_at: datetime) -> None:
    with explaining(_("note the time of the backup")):
        LastBackup.objects.update_or_create(pk=1, defaults={"made_at": made_at})


def back_up_before_upgrade() -> datetime | None:
    """Back up only if this app or another has a migration to apply."""
    if is_automatic() and rows.has_pending_migrations():
        return backup_time(back_up_and_prune(BEFORE_UPGRADE))
    return None


def back_up_if_due() -> None:
    if not is_automatic():
        return
    now = timezone.now()
    made = [*_automatic(DAILY), *_automatic(BEFORE_UPGRADE)]
    if not any(now - timedelta(days=1) < made_at <= now for made_at in made):
        note_backup(backup_time(back_up_and_prune(DAILY)))


def new_path(kind: str, suffix: str = ".zip") -> Path:
    with explaining(_("write in %(folder)s") % {"folder": folder()}):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder() / f"{kind}-{timezone.now():{STAMP}}{suffix}"


def is_automatic() -> bool:
    return connection.vendor == "sqlite" and not settings.DEMO and rows.has_data()


def back_up_and_prune(kind: str) -> Path:
    # Listed first, so that the new one stays even if the clock has been put back.
    older = [path for _, path in sorted(_automatic(kind).items(), reverse=True)]
    back_up(made := new_path(kind))
    with explaining(_("delete an old backup")):
        for path in older[KEPT - 1 :]:
            path.unlink(missing_ok=True)
    return made


def _automatic(kind: str) -> dict[datetime, Path]:
    """Only files named exactly as `new_path` names them: one that was renamed is someone's own."""
    return {
        datetime.strptime(found[1], STAMP).replace(tzinfo=UTC): path
        for path in folder().glob("*.zip")
        if (found := re.fullmatch(rf"{kind}-(\d{{8}}-\d{{6}}-\d{{6}})\.zip", path.name))
    }


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")
