"""What is done to the data before the site serves, and after it has stopped."""

import gc
import logging
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import DatabaseError, connection, connections
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.computer import copies
from tournaments.computer.backups import explaining, local_time
from tournaments.computer.database import is_damaged, require_writable_data
from tournaments.computer.finding import newest_good_backup

logger = logging.getLogger(__name__)

QUITTING_SECONDS = 60  # a stick that hangs must not keep the program open


class DamagedDataError(CommandError):
    def __init__(self, fault: str) -> None:
        self.backup = newest_good_backup()
        if self.backup:
            made_at = date_format(local_time(self.backup.made_at), "j F Y, H:i")
            fault += " " + _("The newest good backup is of %(time)s.") % {"time": made_at}
            command = f'briscola-club restore --replace "{self.backup.path}"'
            remedy = _("To go back to it, run: %(command)s") % {"command": command}
        else:
            remedy = _("If you have a backup, run: briscola-club restore --replace FILE")
        self.situation = fault
        super().__init__(f"{fault} {remedy}")


def check_data() -> None:
    """Before anything is written to it."""
    require_writable_data()
    file = Path(connection.settings_dict["NAME"])
    if connection.vendor != "sqlite" or not file.exists():
        return
    with explaining(_("read %(file)s") % {"file": file}):
        if is_damaged(file):
            raise DamagedDataError(_("The file that holds the site's data is damaged."))
        if not connection.introspection.table_names() and newest_good_backup():
            raise DamagedDataError(_("The file that held the site's data is empty."))


def put_away() -> None:
    """Back up what is new, and leave all of the data in its one file."""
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
        copies.keep_if_changed()
    except (CommandError, DatabaseError, OSError, sqlite3.Error) as error:
        logger.warning("No backup was made on quitting: %s", error)
    finally:
        connections.close_all()
