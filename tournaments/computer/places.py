"""The second place in which backups are kept, such as a USB stick or a synced folder."""

import os
import sys
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from tournaments.computer import notes
from tournaments.services.refusals import Refusal

# The folder is ours, so that its absence shows that the stick is out.
FOLDER = "Briscola Club"
SYNCED = ("OneDrive*", "Dropbox", "Google Drive", "iCloudDrive", "Nextcloud")


def second_place() -> Path | None:
    chosen = notes.read(notes.CHOICES).get("backup_dir") or settings.BACKUP_DIR
    return Path(chosen) if chosen else None


def likely_places() -> list[Path]:
    """Other disks, then folders that a service copies off the computer."""
    if sys.platform == "win32":
        disks = [Path(f"{letter}:\\") for letter in "DEFGHIJKLMNOPQRSTUVWXYZ"]
    else:
        mounts = (("/Volumes", "*"), ("/media", "*/*"), ("/run/media", "*/*"))
        disks = [one for top, below in mounts for one in Path(top).glob(below) if one.is_mount()]
    synced = [one for name in (*SYNCED, "Library/CloudStorage/*") for one in Path.home().glob(name)]
    return [place for place in [*disks, *synced] if os.path.isdir(place)]  # noqa: PTH112 (never raises)


def choose(typed: str) -> None:
    """Empty for no second place."""
    folder = _prepared(Path(typed.strip('" ')).expanduser()) if typed else ""
    notes.write(notes.CHOICES, backup_dir=str(folder))


def _prepared(place: Path) -> Path:
    folder = place if place.name == FOLDER else place / FOLDER
    facts = {"folder": place}
    try:
        if not (place.is_absolute() and folder.parent.is_dir()):
            raise Refusal.because("no-folder", _("There is no folder %(folder)s.") % facts)
        if folder.resolve().is_relative_to(settings.DATA_DIR):
            message = _("That is where the data itself is kept. Choose another disk or folder.")
            raise Refusal.because("same-folder", message)
        folder.mkdir(exist_ok=True)
        require_writable(folder)
    except OSError as error:
        message = _("Nothing can be written in %(folder)s: %(reason)s.")
        raise Refusal.because("read-only", message % (facts | {"reason": error.strerror})) from None
    return folder


def require_writable(folder: Path) -> None:
    """Raises OSError. `tempfile` would try billions of names in a Windows folder that refuses."""
    probe = folder / f".probe-{os.getpid()}"
    probe.touch()
    probe.unlink()
