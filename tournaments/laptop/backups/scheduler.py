"""Decides when a backup is made, and leaves the making to a process that play never waits for.

A thread would not do, as it would share Python's lock with the requests.
"""

import logging
import os
import sqlite3
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection, transaction

from tournaments.laptop.backups import making, second_copy
from tournaments.laptop.backups.finding import DAILY
from tournaments.laptop.backups.leftovers import SNAPSHOT
from tournaments.web.writing import backup_wanted

logger = logging.getLogger(__name__)

LOOK_SECONDS = 3
REST_SECONDS = 15  # between copies, so that each result is there well within a minute
LONGEST_SECONDS = 300
HOUR = 3600
MOST_WAITING = 4
if sys.platform == "win32":
    IN_BACKGROUND = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
else:
    IN_BACKGROUND = 0


class BackupScheduler:
    def __init__(self) -> None:
        self._waiting = deque[tuple[str, sqlite3.Connection | None]](maxlen=MOST_WAITING)
        self._wake, self._stopping = threading.Event(), False
        self._thread = threading.Thread(target=self._work, name="copies", daemon=True)

    def start(self) -> None:
        backup_wanted.connect(self._on_request, weak=False)
        self._thread.start()

    def stop(self) -> None:
        """Once the backups that were asked for are made."""
        self._stopping = True
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join(LONGEST_SECONDS / 10)

    def _on_request(self, kind: str, before: bool, **signal: Any) -> None:
        # Another connection does not see the open transaction, and keeps its view once it has read.
        view = None
        if before:
            if connection.vendor != "sqlite":
                return
            view = sqlite3.connect(connection.settings_dict["NAME"], check_same_thread=False)
            view.execute("BEGIN")
            view.execute("SELECT count(*) FROM sqlite_master").fetchall()
        transaction.on_commit(partial(self._queue, kind, view))

    def _queue(self, kind: str, view: sqlite3.Connection | None) -> None:
        if (kind, view) not in list(self._waiting):
            self._waiting.append((kind, view))
        self._wake.set()

    def _work(self) -> None:
        rested_at, daily_at = 0.0, time.monotonic() + HOUR
        while self._waiting or not self._stopping:
            try:
                if self._waiting:
                    _keep(*self._waiting.popleft())
                elif time.monotonic() >= daily_at:  # for a site that is never restarted
                    daily_at = time.monotonic() + HOUR
                    _run(DAILY)
                # Asking for the status starts its wait for a copy, whether or not a desk is open.
                elif (
                    second_copy.status() and time.monotonic() >= rested_at and second_copy.is_due()
                ):
                    rested_at = time.monotonic() + REST_SECONDS
                    _run(second_copy.RECENT)
            except Exception as error:
                logger.warning("No automatic backup was made: %s", error)
            connection.close()
            if not (self._waiting or self._stopping) and self._wake.wait(LOOK_SECONDS):
                self._wake.clear()


def start_backups() -> BackupScheduler:
    scheduler = BackupScheduler()
    if not settings.DEMO:
        scheduler.start()
    return scheduler


def _keep(kind: str, view: sqlite3.Connection | None) -> None:
    if view is None:
        return _run(kind)
    snapshot = making.new_path(SNAPSHOT, ".sqlite3")
    with closing(view), closing(sqlite3.connect(snapshot)) as target:
        target.execute("PRAGMA synchronous=OFF")
        view.backup(target)
    return _run(kind, snapshot)


def _run(kind: str, *snapshot: Path) -> None:
    done = subprocess.run(
        [sys.executable, "-m", "tournaments.laptop.backups.process", kind, *snapshot],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"BRISCOLA_DATA_DIR": str(settings.DATA_DIR), "PYTHONUTF8": "1"},
        timeout=LONGEST_SECONDS,
        creationflags=IN_BACKGROUND,
        process_group=0,  # out of reach of Ctrl-C, after which the site waits for it
        check=False,
    )
    if said := done.stdout.decode(errors="replace").strip():
        logger.warning("The automatic backup said: %s", said)
