"""The folder that holds the database and the secret key."""

import os
import secrets
from contextlib import suppress
from pathlib import Path


def secret_key(folder: Path) -> str:
    """Return the stored key, making it on first use. Processes that race all get the same one."""
    path = folder / "secret_key"
    if path.exists() and not path.read_text().strip():  # as a power cut can leave it
        path.unlink(missing_ok=True)
    if not path.exists():
        # Not `tempfile`, which tries billions of names in a Windows folder that refuses writes.
        draft = folder / f".{secrets.token_hex(8)}"
        try:
            draft.touch(mode=0o600)
            with draft.open("w") as file:
                file.write(secrets.token_urlsafe(50))
                file.flush()
                os.fsync(file.fileno())
            _publish(draft, path)
        finally:
            draft.unlink(missing_ok=True)
    return path.read_text().strip()


def _publish(draft: Path, path: Path) -> None:
    try:
        with suppress(FileExistsError):  # a link never replaces another process's key
            path.hardlink_to(draft)
    except OSError:  # a USB stick's file system has no links
        draft.rename(path)
