"""Getting the database ready for a command, even the first ever run, and putting it away."""

import errno
import gc
import logging
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
from django.db import DatabaseError, connection, connections, transaction
from django.utils.translation import gettext as _

from tournaments.laptop.backups import making, rows, second_copy
from tournaments.laptop.backups.contents import newest_good_backup, summary
from tournaments.laptop.backups.finding import BEFORE_UPGRADE
from tournaments.laptop.backups.format import from_newer_release
from tournaments.laptop.backups.leftovers import clear_leftovers
from tournaments.laptop.backups.making import explaining
from tournaments.laptop.backups.second_place import require_writable
from tournaments.laptop.locks import file_lock

MIGRATION_LOCK = 120  # any number that all processes agree on
logger = logging.getLogger(__name__)

QUITTING_SECONDS = 60  # a stick that hangs must not keep the program open


class DamagedDataError(CommandError):
    def __init__(self, fault: str) -> None:
        self.backup = newest_good_backup()
        if self.backup:
            fault += " " + summary(self.backup).as_the_newest()
            command = f'briscola-club restore --replace "{self.backup.path}"'
            remedy = _("To go back to it, run: %(command)s") % {"command": command}
        else:
            remedy = _("If you have a backup, run: briscola-club restore --replace FILE")
        self.situation = fault
        super().__init__(f"{fault} {remedy}")


def prepare_database() -> None:
    """Check the data before anything is written to it, then bring it up to date."""
    require_writable_data()
    clear_leftovers()
    with explaining(_("use the database %(name)s") % {"name": connection.settings_dict["NAME"]}):
        if is_damaged():
            raise DamagedDataError(_("The file that holds the site's data is damaged."))
        if rows.is_from_newer_release():
            raise from_newer_release(_("The database"))
        if not (rows.has_data() or _has_moved()) and newest_good_backup():
            raise DamagedDataError(_("The site's data is missing, although it has backups."))
        try:
            upgrade()
        except UpgradeError as error:
            raise DamagedDataError(str(error)) from error


def _has_moved() -> bool:
    """To PostgreSQL, so the backups here are of the SQLite file, which is not missing."""
    return connection.vendor != "sqlite" and (settings.DATA_DIR / "briscola.sqlite3").exists()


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


def is_damaged() -> bool:
    file = Path(connection.settings_dict["NAME"])
    if connection.vendor != "sqlite" or not file.exists():
        return False
    try:
        with closing(sqlite3.connect(file, timeout=20)) as database:
            return database.execute("PRAGMA quick_check").fetchall() != [("ok",)]
    except sqlite3.OperationalError:  # locked or out of reach, which is not damage
        raise
    except sqlite3.DatabaseError:
        return True


class UpgradeError(CommandError):
    def __init__(self, cause: BaseException) -> None:
        message = _("The site's data cannot be brought up to date (%(reason)s), and is as it was.")
        super().__init__(message % {"reason": cause})


def upgrade() -> None:
    """Bring it up to this release, whole or not at all."""
    with _one_process_at_a_time():
        if not rows.has_pending_migrations():
            return
        try:
            made_at = making.back_up_once(BEFORE_UPGRADE) if making.is_automatic() else None
        except CommandError as error:
            if isinstance(error.__cause__, DatabaseError):  # and not a full disk
                raise UpgradeError(error.__cause__) from error
            raise
        try:
            migrate_at_once()
        except Exception as error:
            raise UpgradeError(error) from error
        if made_at:
            making.note_backup(made_at)
            making.prune(BEFORE_UPGRADE)  # only now, or failed starts would push out the good one


def migrate_at_once() -> None:
    """Django alone commits each migration by itself, and some before it has recorded them."""
    # SQLite changes a table by making it anew, and cannot stop checking keys in a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        call_command(_Migrate(), interactive=False, verbosity=0)


class _Migrate(migrate.Command):
    def migration_progress_callback(self, action: str, *details: object) -> None:
        # PostgreSQL alters no table whose changed rows still wait to be checked.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()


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


def put_away() -> None:
    """Once the site has stopped, back up what is new, and leave all of the data in its one file."""
    keeping = threading.Thread(target=_keep, daemon=True)
    keeping.start()
    keeping.join(QUITTING_SECONDS)
    connections.close_all()
    gc.collect()  # closes the connections of threads that have ended
    if connection.vendor == "sqlite":
        try:
            with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=20)) as database:
                database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            logger.warning("Part of the data is still in the file that ends in -wal: %s", error)


def _keep() -> None:
    try:
        second_copy.keep_if_changed()
    except (CommandError, DatabaseError, OSError, sqlite3.Error) as error:
        logger.warning("No backup was made on quitting: %s", error)
    finally:
        connections.close_all()
