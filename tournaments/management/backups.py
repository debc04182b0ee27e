"""Making a backup, by hand or automatically."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from tournaments.files.backups import BackupError, from_newer_release, write_backup
from tournaments.management import rows
from tournaments.models import LastBackup

DAILY, BEFORE_UPGRADE = "automatic", "before-upgrade"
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
        raise CommandError(f"Cannot {attempt}: {error.strerror or error}.") from error
    except (DatabaseError, sqlite3.Error) as error:
        raise CommandError(f"Cannot {attempt}. The database says: {error}") from error


def back_up(path: Path) -> datetime:
    """Write the database as it is, without migrating it. Returns the moment that the file shows."""
    with explaining(f"back up to {path}"), rows.one_moment():
        applied = rows.applied_migrations()
        if not applied:
            raise CommandError("There is nothing to back up: the database is empty.")
        if applied - rows.known_migrations():
            raise from_newer_release("The database")
        backup = rows.dump(applied)
        write_backup(path, backup)
    return backup.made_at


def note_backup(made_at: datetime) -> None:
    with explaining("note the time of the backup"):
        LastBackup.objects.update_or_create(pk=1, defaults={"made_at": made_at})


def back_up_before_upgrade() -> datetime | None:
    """Back up only if this app or another has a migration to apply."""
    if _is_automatic() and rows.has_pending_migrations():
        return _back_up_and_prune(BEFORE_UPGRADE)
    return None


def back_up_if_due() -> None:
    if not _is_automatic():
        return
    now = timezone.now()
    made = [*_automatic(DAILY), *_automatic(BEFORE_UPGRADE)]
    if not any(now - timedelta(days=1) < made_at <= now for made_at in made):
        note_backup(_back_up_and_prune(DAILY))


def new_path(kind: str, suffix: str = ".zip") -> Path:
    with explaining(f"make the folder {_folder()}"):
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return _folder() / f"{kind}-{timezone.now():{STAMP}}{suffix}"


def _is_automatic() -> bool:
    return connection.vendor == "sqlite" and not settings.DEMO and rows.has_data()


def _back_up_and_prune(kind: str) -> datetime:
    # Listed first, so that the new one stays even if the clock has been put back.
    older = [path for _, path in sorted(_automatic(kind).items(), reverse=True)]
    made_at = back_up(new_path(kind))
    with explaining("delete an old backup"):
        for path in older[KEPT - 1 :]:
            path.unlink(missing_ok=True)
    return made_at


def _automatic(kind: str) -> dict[datetime, Path]:
    """Only files named exactly as `new_path` names them: one that was renamed is someone's own."""
    return {
        datetime.strptime(found[1], STAMP).replace(tzinfo=UTC): path
        for path in _folder().glob("*.zip")
        if (found := re.fullmatch(rf"{kind}-(\d{{8}}-\d{{6}}-\d{{6}})\.zip", path.name))
    }


def _folder() -> Path:
    return Path(settings.DATA_DIR, "backups")
