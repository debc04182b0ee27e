"""The backup file: a zip of one JSON Lines file for each table, and a manifest."""

import hashlib
import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

FORMAT = "briscola-club-backup"
VERSION = 1
MANIFEST = "manifest.json"
# All that zipfile and json raise for bytes that are not what they should be.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, TypeError, ValueError)


class BackupError(Exception):
    """Its text is a whole sentence for whoever ran the command."""


@dataclass(frozen=True)
class Table:
    name: str
    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]


@dataclass(frozen=True)
class Backup:
    made_at: datetime
    migrations: Sequence[str]
    tables: Sequence[Table]


def write_backup(path: Path, backup: Backup) -> None:
    """`path` ends up either as it was or as the whole backup, which only its owner can read."""
    if path.exists() and not _is_backup(path):
        raise BackupError(f"{path} exists and is not a backup. Choose another name.")
    with _replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        manifest = {
            "format": FORMAT,
            "version": VERSION,
            "made_at": backup.made_at.isoformat(),
            "migrations": backup.migrations,
            "tables": {table.name: _write_table(archive, table) for table in backup.tables},
        }
        with archive.open(MANIFEST, "w") as member:
            member.write(json.dumps(manifest, indent=2).encode())


@contextmanager
def read_backup(path: Path) -> Iterator[Backup]:
    """Every checksum has been checked by the time that the block starts."""
    with path.open("rb") as file:
        archive, manifest = _open(file, path)
        try:
            if manifest["version"] > VERSION:
                raise from_newer_release(str(path))
            backup = Backup(
                datetime.fromisoformat(manifest["made_at"]),
                list(map(str, manifest["migrations"])),
                [_read_table(archive, *entry) for entry in dict(manifest["tables"]).items()],
            )
        except DAMAGE as error:
            raise BackupError(f"{path} is damaged: {error}.") from error
        yield backup


def from_newer_release(subject: str) -> BackupError:
    return BackupError(f"{subject} comes from a newer release of Briscola Club. Upgrade first.")


def _open(file: IO[bytes], path: Path) -> tuple[ZipFile, dict[str, Any]]:
    with suppress(*DAMAGE):
        archive = ZipFile(file)
        manifest = json.loads(archive.read(MANIFEST))
        if manifest["format"] == FORMAT:
            return archive, manifest
    raise BackupError(f"{path} is not a Briscola Club backup, or it has been cut short.")


def _is_backup(path: Path) -> bool:
    if path.is_file():
        with suppress(BackupError), path.open("rb") as file:
            return bool(_open(file, path))
    return False


def _write_table(archive: ZipFile, table: Table) -> dict[str, Any]:
    digest, count = hashlib.sha256(), 0
    with archive.open(f"{table.name}.jsonl", "w", force_zip64=True) as member:
        for row in table.rows:
            # `str` keeps a time's microseconds, which Django's own encoder would cut.
            line = f"{json.dumps(row, separators=(',', ':'), default=str)}\n".encode()
            member.write(line)
            digest.update(line)
            count += 1
    return {"columns": table.columns, "rows": count, "sha256": digest.hexdigest()}


def _read_table(archive: ZipFile, name: str, entry: dict[str, Any]) -> Table:
    def lines() -> Iterator[bytes]:
        with archive.open(f"{name}.jsonl") as member:
            yield from member

    digest = hashlib.sha256()
    for line in lines():
        digest.update(line)
    if digest.hexdigest() != entry["sha256"]:
        raise ValueError(f"the checksum of {name} is wrong")
    return Table(name, list(map(str, entry["columns"])), map(json.loads, lines()))


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    handle, name = tempfile.mkstemp(".partial", ".backup-", path.parent)  # mode 600
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
