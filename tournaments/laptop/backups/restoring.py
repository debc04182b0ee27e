"""Restoring a backup.

All that is risky happens in a scratch database: loading the file at its own migrations, then
migrating it forward. The real one only has its rows replaced, in one transaction.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import DataError, IntegrityError, connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.laptop.backups import finding, making, retractions, rows
from tournaments.laptop.backups.format import BackupError, from_newer_release, read_backup
from tournaments.laptop.backups.leftovers import scratch_folder
from tournaments.laptop.backups.making import back_up, explaining, note_backup, other_database
from tournaments.laptop.database import (
    UpgradeError,
    is_damaged,
    migrate_at_once,
    require_writable_data,
    upgrade,
)
from tournaments.models import Club, Retraction, Tournament
from tournaments.models.ids import new_id
from tournaments.web import notes
from tournaments.web.jobs import runs_due

BAD_ROWS = (DataError, IntegrityError, OverflowError, TypeError, ValidationError, ValueError)


@dataclass(frozen=True)
class Restored:
    made_at: datetime
    kept: Path | str | None  # where the data that it replaced is
    held: list[str]  # what stays hidden or removed, although the backup had it


def restore(path: Path, *, replace: bool) -> Restored:
    require_writable_data()
    with explaining(_("restore %(file)s") % {"file": path}), scratch_folder() as scratch:
        made_at = _rehearse(path, upgraded := scratch / "upgraded.zip")
        others = finding.backups_found(path.parent, on_any_disk=True)
        # On a new computer, the count goes on from the last backup, whichever one is restored.
        finding.next_serial(after=others[0].label.serial if others else 0)
        known = retractions.in_backups(others, like=upgraded)
        with (
            _usable_database(replace) as kept,
            read_backup(upgraded) as backup,
            rows.writers_shut_out([*rows.models_at(backup.migrations), Session]),
        ):
            way_back = None
            if rows.has_data():
                _require(replace, _("This site already has data."))
                back_up(way_back := making.new_path(finding.BEFORE_RESTORE))
            known += Retraction.objects.all()
            sites = retractions.known_sites(others)
            rows.load(backup)
            retractions.keep_sites(sites)
            _outdate_what_is_under_way()
            held = retractions.repeat(known)
            note_backup(made_at)
    with suppress(CommandError, OSError):  # the restore is done, though this disk may be full
        facts = {"made_at": made_at.isoformat(), "way_back": way_back and way_back.name}
        notes.write(notes.RESTORED, **facts, held=held, unseen=bool(held or way_back))
        if not settings.DEMO:  # or the newest backup would be of what was replaced
            making.back_up_and_prune(finding.AFTER_RESTORE)
    return Restored(made_at, way_back or kept, retractions.in_words(held))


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
        finding.next_serial(after=backup.serial)
        back_up(upgraded)
    return backup.made_at


@contextmanager
def _usable_database(replace: bool) -> Iterator[Path | str | None]:
    """One that this release cannot use is set aside whole, for a new one.

    Gives where it is kept. If the block fails, it is put back.
    """
    if fault := _brought_up_to_date(replace):
        _require(replace, f"{fault} " + _("Stop the site if it is running."))
        with _in_another_file() if connection.vendor == "sqlite" else _in_another_schema() as kept:
            migrate_at_once()
            yield kept
    else:
        yield None


def _brought_up_to_date(replace: bool) -> str | None:
    """Or else, why it cannot be."""
    if is_damaged():
        return _("This site's database is damaged.")
    if rows.is_from_newer_release():
        return _("This site's database comes from a newer release.")
    if rows.has_data():  # asked now too, so that a refusal migrates nothing
        _require(replace, _("This site already has data."))
    try:
        upgrade()
    except UpgradeError as error:
        return str(error)
    return None


def _outdate_what_is_under_way() -> None:
    """Versions now count up again from values that caches and running jobs have seen."""
    Session.objects.all().delete()
    Tournament.objects.update(edition=new_id(), synced_at=timezone.now())
    Club.objects.update(edition=new_id())
    runs_due().update(wanted=new_id())


def _require(replace: bool, situation: str) -> None:
    if not replace:
        remedy = _("Nothing was changed. To restore over it, add --replace; a copy is kept.")
        raise CommandError(f"{situation} {remedy}")


@contextmanager
def _in_another_file() -> Iterator[Path]:
    file = Path(connection.settings_dict["NAME"])
    _move(file, kept := making.new_path(finding.BEFORE_RESTORE, ".sqlite3"))
    try:
        yield kept
    except BaseException:
        _move(kept, file)
        raise


def _move(source: Path, target: Path) -> None:
    connection.close()
    for ending in ("", "-wal", "-shm"):
        Path(f"{target}{ending}").unlink(missing_ok=True)
        if (part := Path(f"{source}{ending}")).exists():
            part.rename(f"{target}{ending}")


@contextmanager
def _in_another_schema() -> Iterator[str]:
    schema = f"before_restore_{timezone.now():%Y%m%d_%H%M%S_%f}"
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"CREATE SCHEMA {schema}")
        for table in connection.introspection.table_names():
            if table.startswith(ours):
                name = connection.ops.quote_name(table)
                cursor.execute(f"ALTER TABLE {name} SET SCHEMA {schema}")
        yield schema
