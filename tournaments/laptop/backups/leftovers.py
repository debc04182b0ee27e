"""Work in progress holds all of the site's data, so what a killed process leaves is removed."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

from tournaments.laptop.backups.finding import KINDS, folder
from tournaments.laptop.locks import file_lock

SCRATCH, SNAPSHOT, UPLOADED = ".restore-", ".snapshot", "uploaded.zip"
RESTORING, BACKING_UP = "restore.lock", "copies.lock"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """For one restore at a time."""
    _clear(RESTORING, list(settings.DATA_DIR.glob(f"{SCRATCH}*")))
    with (
        file_lock(settings.DATA_DIR / RESTORING),
        tempfile.TemporaryDirectory(prefix=SCRATCH, dir=settings.DATA_DIR) as scratch,
    ):
        yield Path(scratch)


def clear_leftovers() -> None:
    patterns = (f"{SCRATCH}*", f"*{UPLOADED}*")
    _clear(RESTORING, [path for one in patterns for path in settings.DATA_DIR.glob(one)])
    patterns_here = (f"{SNAPSHOT}-*", *(f".{kind}-*.partial" for kind in KINDS))
    _clear(BACKING_UP, [path for one in patterns_here for path in folder().glob(one)])


def _clear(lock: str, paths: list[Path]) -> None:
    """Unless the lock shows that they are in use."""
    if paths:
        with suppress(OSError, sqlite3.Error), file_lock(settings.DATA_DIR / lock, seconds=0):
            for path in paths:
                shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
