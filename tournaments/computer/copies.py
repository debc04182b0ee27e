"""The backups that are made as an evening goes on, here and in the second place."""

import errno
import hashlib
import logging
import re
import shutil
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
from django.utils.crypto import salted_hmac

from tournaments.computer import backups, notes
from tournaments.computer.locks import file_lock
from tournaments.computer.places import second_place
from tournaments.files.backups import backup_time, replacing
from tournaments.models import AuditEntry, Club, Tournament, User

logger = logging.getLogger(__name__)

RECENT = "recent"
# How many are kept, and how much of a name's time they must differ in: the latest 5, then one
# for each of 12 hours, 14 days and 12 months. Counting those survives a clock that is wrong.
KEPT = ((5, 22), (12, 11), (14, 8), (12, 6))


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
        return self.made_at and backups.local_time(self.made_at)


def status() -> Status | None:
    """Of the second place, if there is one. It is read from a note, and never from the stick."""
    if (folder := second_place()) is None:
        return None
    note = _note_on(folder)
    made_at = datetime.fromisoformat(note["made_at"]) if note.get("made_at") else None
    return Status(folder, made_at, note.get("fault", ""))


def is_due() -> bool:
    """Whether the second place is there, and lacks something."""
    if (folder := second_place()) is None:
        return False
    note = _note_on(folder)
    with suppress(OSError):
        if not note:  # BRISCOLA_BACKUP_DIR, for the first time
            folder.mkdir(exist_ok=True)
    if not folder.is_dir():
        _note(folder, fault=Fault.MISSING)
        return False
    if not Club.objects.exists():
        return False
    is_there = (folder / note.get("file", "none")).exists()
    return bool(note.get("fault")) or not is_there or note.get("marker") != _marker()


def copy_if_due() -> None:
    with file_lock(settings.DATA_DIR / "copies.lock"):
        if is_due() and (folder := second_place()):
            _copy_to(folder, RECENT, None)


def keep(kind: str) -> None:
    """A backup in the data folder, and a copy of it in the second place."""
    with file_lock(settings.DATA_DIR / "copies.lock"):
        path = backups.back_up_and_prune(kind)
        if (folder := second_place()) and folder.is_dir():
            _copy_to(folder, kind, path)


def keep_if_changed() -> None:
    """For quitting. The second place is tried first, as this disk may be the one that is full."""
    copy_if_due()
    if backups.is_automatic() and (marker := _marker()) != notes.read(notes.COPIES).get("quit"):
        with file_lock(settings.DATA_DIR / "copies.lock"):
            backups.note_backup(backup_time(backups.back_up_and_prune(backups.QUITTING)))
        notes.write(notes.COPIES, quit=marker)


def thinned_out(stamps: Sequence[str]) -> set[str]:
    """Those that are not needed any more."""
    needed: set[str] = set()
    for count, length in KEPT:
        latest = {stamp[:length]: stamp for stamp in sorted(stamps)}
        needed.update(list(latest.values())[-count:])
    return set(stamps) - needed


def _copy_to(folder: Path, kind: str, ready: Path | None) -> None:
    # Two laptops can share a folder, and each thins out only its own files.
    ending = f"-{kind}-{salted_hmac('copies', '').hexdigest()[:6]}.zip"
    path = folder / f"briscola-{timezone.now():{backups.STAMP}}{ending}"
    own: dict[str, Path] = {}
    try:
        for partial in folder.glob(f".briscola-*{ending}.*.partial"):  # from a pulled stick
            partial.unlink()
        pattern = re.compile(rf"briscola-(\d{{8}}-\d{{6}}-\d{{6}}){re.escape(ending)}")
        own = {found[1]: one for one in folder.iterdir() if (found := pattern.fullmatch(one.name))}
        if ready:
            with ready.open("rb") as source, replacing(path) as target:
                shutil.copyfileobj(source, target)
        else:
            marker, made_at = _marker(), backups.back_up(path)
            _note(folder, fault="", marker=marker, made_at=made_at.isoformat(), file=path.name)
            backups.note_backup(made_at)
        for stamp in sorted(own)[: -backups.KEPT] if ready else thinned_out(list(own)):
            own[stamp].unlink()
    except (CommandError, OSError) as error:
        logger.warning("No copy was made in %s: %s", folder, error)
        is_full = getattr(error.__cause__ or error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT)
        _note(folder, fault=Fault.FULL if is_full else Fault.FAILED)
        if is_full and len(own) > 1:  # tonight's results matter more than the oldest copy
            with suppress(OSError):
                own[min(own)].unlink()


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
