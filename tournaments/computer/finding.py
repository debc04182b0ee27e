"""The backups within this computer's reach, and what each holds."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from tournaments.computer import backups
from tournaments.computer.places import FOLDER, likely_places, second_place
from tournaments.files.backups import DAMAGE, Backup, BackupError, backup_time, read_backup

LATEST_SHOWN = 3


@dataclass(frozen=True, order=True)
class Found:
    made_at: datetime
    path: Path

    @property
    def kind(self) -> str:
        return next((kind for kind in backups.KINDS if kind in self.path.name), "")

    @property
    def is_here(self) -> bool:
        return self.path.parent == backups.folder()


@dataclass(frozen=True)
class Summary:
    made_at: datetime
    clubs: list[str]
    players: int
    tournaments: int
    latest: list[str]


def backups_found(*, on_any_disk: bool = False) -> list[Found]:
    """Newest first. They are this site's own, unless `on_any_disk`."""
    folders = {backups.folder(), second_place()}
    for place in likely_places() if on_any_disk else ():
        folders |= {place, place / FOLDER}
    found = []
    for path in (path for folder in folders if folder for path in _zips_in(folder)):
        with suppress(BackupError, OSError):
            found.append(Found(backup_time(path), path))
    return sorted(found, reverse=True)


def newest_good_backup() -> Found | None:
    """Not one of data that somebody chose to replace."""
    for found in backups_found():
        with suppress(BackupError, OSError):
            if found.kind != backups.BEFORE_RESTORE and summary(found.path).clubs:
                return found
    return None


def summary(path: Path) -> Summary:
    """Every checksum is checked."""
    with read_backup(path) as backup:
        try:
            live = [one for one in _rows(backup, "tournament") if not one["deleted_at"]]
            live.sort(key=lambda one: one["created_at"], reverse=True)
            return Summary(
                backup.made_at,
                clubs=[str(club["name"]) for club in _rows(backup, "club")],
                players=sum(1 for _player in _rows(backup, "player")),
                tournaments=len(live),
                latest=[str(one["name"]) for one in live[:LATEST_SHOWN]],
            )
        except DAMAGE as error:
            raise BackupError.damaged(path, error) from error


def _rows(backup: Backup, model: str) -> Iterator[dict[str, Any]]:
    table = {table.name: table for table in backup.tables}[f"tournaments.{model}"]
    return (dict(zip(table.columns, row, strict=True)) for row in table.rows)


def _zips_in(folder: Path) -> list[Path]:
    with suppress(OSError):
        return [path for path in folder.glob("*.zip") if not path.name.startswith(".")]
    return []
