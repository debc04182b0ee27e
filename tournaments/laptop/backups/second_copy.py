"""The backups that are made as an evening goes on, here and in the second place."""

import errno
import hashlib
import logging
import os
import re
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db.models import Max, Sum
from django.utils import timezone

from tournaments.laptop.backups import finding, making
from tournaments.laptop.backups.format import BackupError, read_label
from tournaments.laptop.backups.leftovers import BACKING_UP
from tournaments.laptop.backups.second_place import follow_the_stick, second_place
from tournaments.laptop.locks import file_lock
from tournaments.models import AuditEntry, Club, Tournament, User
from tournaments.web import notes
from tournaments.web.files import replacing

logger = logging.getLogger(__name__)

RECENT = "recent"
# How many are kept, and how much of a name's time they must differ in: the latest 5, then one
# for each of 12 hours, 14 days and 12 months. Counting those survives a clock that is wrong.
KEPT = ((5, 22), (12, 11), (14, 8), (12, 6))
LATE_SECONDS = 120

# When a change was first seen that the copy of that name lacks.
_behind_since: dict[tuple[Path, str], float] = {}


class Fault(StrEnum):
    MISSING = "missing"
    FULL = "full"
    FAILED = "failed"


@dataclass(frozen=True)
class Status:
    folder: Path
    made_at: datetime | None
    fault: str

    @property
    def local_time(self) -> datetime | None:
        return self.made_at and making.local_time(self.made_at)


def status() -> Status | None:
    """Of the second place, if there is one. It is read from a note, and never from the stick."""
    if (folder := second_place()) is None:
        return None
    note = _note_on(folder)
    made_at = datetime.fromisoformat(note["made_at"]) if note.get("made_at") else None
    return Status(folder, made_at, note.get("fault") or _lateness(folder, note))


def _lateness(folder: Path, note: dict[str, str]) -> str:
    """The fault of a copy that fails, or hangs, in a way that leaves no note."""
    last_copy = folder, note.get("file", "")
    since = _behind_since.get(last_copy, time.monotonic())
    _behind_since.clear()
    if note.get("marker") == _marker() or not Club.objects.exists():
        return ""
    _behind_since[last_copy] = since
    return Fault.FAILED if time.monotonic() - since >= LATE_SECONDS else ""


def is_due() -> bool:
    """Whether the second place is there, and lacks something."""
    if (folder := second_place()) is None:
        return False
    note = _note_on(folder)
    with suppress(OSError):
        if not note:  # BRISCOLA_BACKUP_DIR, for the first time
            folder.mkdir(exist_ok=True)
    if not os.path.isdir(folder):  # noqa: PTH112 (a locked stick makes pathlib raise)
        if moved := follow_the_stick(folder, note.get("file", "none")):
            _note(moved, **note | {"fault": "", "marker": ""})
        else:
            _note(folder, fault=Fault.MISSING)
        return bool(moved)
    if not Club.objects.exists():
        return False
    is_there = os.path.exists(folder / note.get("file", "none"))  # noqa: PTH110
    return bool(note.get("fault")) or not is_there or note.get("marker") != _marker()


def copy_if_due() -> None:
    with file_lock(settings.DATA_DIR / BACKING_UP):
        if is_due() and (folder := second_place()):
            _copy_to(folder, RECENT, None)


def keep(kind: str) -> None:
    """A backup in the data folder, and a copy of it in the second place."""
    with file_lock(settings.DATA_DIR / BACKING_UP):
        path = making.back_up_and_prune(kind)
        if (folder := second_place()) and os.path.isdir(folder):  # noqa: PTH112
            _copy_to(folder, kind, path)


def keep_if_due() -> None:
    with file_lock(settings.DATA_DIR / BACKING_UP):
        making.back_up_if_due()


def keep_if_changed() -> None:
    """For quitting. The second place is tried first, as this disk may be the one that is full."""
    copy_if_due()
    if making.is_automatic() and (marker := _marker()) != notes.read(notes.COPIES).get("quit"):
        with file_lock(settings.DATA_DIR / BACKING_UP):
            making.note_backup(read_label(making.back_up_and_prune(finding.QUITTING)).made_at)
        notes.write(notes.COPIES, quit=marker)


def thinned_out(stamps: Sequence[str]) -> set[str]:
    """Those that are not needed any more, of stamps in the order in which they were made."""
    needed: set[str] = set()
    for count, length in KEPT:
        latest = {stamp[:length]: stamp for stamp in stamps}
        needed.update(list(latest.values())[-count:])
    return set(stamps) - needed


def _copy_to(folder: Path, kind: str, ready: Path | None) -> None:
    # Two laptops can share a folder, and each thins out only its own files.
    ending = f"-{kind}-{finding.own_mark()}.zip"
    path = folder / f"briscola-{timezone.now():{making.STAMP}}{ending}"
    own: dict[str, Path] = {}
    try:
        for partial in folder.glob(f".briscola-*{ending}.*.partial"):  # from a pulled stick
            partial.unlink()
        pattern = re.compile(rf"briscola-(\d{{8}}-\d{{6}}-\d{{6}}){re.escape(ending)}")
        stamps = {
            one: found[1] for one in folder.iterdir() if (found := pattern.fullmatch(one.name))
        }
        own = {stamps[one]: one for one in finding.oldest_first(stamps)}
        if ready:
            with ready.open("rb") as source, replacing(path) as target:
                shutil.copyfileobj(source, target)
        else:
            with suppress(BackupError, IndexError):  # this site's own count may have been lost
                finding.next_serial(after=read_label([*own.values()][-1]).serial)
            marker, made_at = _marker(), making.back_up(path)
            _note(folder, fault="", marker=marker, made_at=made_at.isoformat(), file=path.name)
            making.note_backup(made_at)
        for stamp in list(own)[: -making.KEPT] if ready else thinned_out(list(own)):
            own[stamp].unlink()
    except (CommandError, OSError) as error:
        logger.warning("No copy was made in %s: %s", folder, error)
        is_full = getattr(error.__cause__ or error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT)
        _note(folder, fault=Fault.FULL if is_full else Fault.FAILED)
        if is_full and len(own) > 1:  # tonight's results matter more than the oldest copy
            with suppress(OSError):
                next(iter(own.values())).unlink()


def _marker() -> str:
    """Differs after any change that is worth a backup."""
    facts = (
        AuditEntry.objects.aggregate(Max("pk")),
        Tournament.objects.aggregate(Sum("version")),
        list(Club.objects.order_by("pk").values_list("edition")),
        list(User.objects.order_by("pk").values_list("password", "tokens")),
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def _note_on(folder: Path) -> dict[str, str]:
    return dict(notes.read(notes.COPIES).get(str(folder), {}))


def _note(folder: Path, **changes: str) -> None:
    with suppress(OSError):  # this disk may be full, which must not stop the copying
        notes.write(notes.COPIES, **{str(folder): _note_on(folder) | changes})
