"""Static files, served compressed from an address that changes with each release."""

import hashlib
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from whitenoise.compress import Compressor

PACKAGES_WITH_STATIC_FILES = ["django-htmx", "drf-spectacular-sidecar"]
UNUSED = ["*.map", "redoc", "rest_framework"]


def fingerprint(*folders: Path) -> str:
    """Name a release by its content, so that an edited checkout counts as a new one."""
    digest = hashlib.sha256(" ".join(map(version, PACKAGES_WITH_STATIC_FILES)).encode())
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".pyc":
                digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def collect_static() -> None:
    """Fill STATIC_ROOT unless it is there already. Several processes may try at once."""
    if not settings.STATIC_ROOT or (root := Path(settings.STATIC_ROOT)).exists():
        return
    root.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root.parent, prefix=".") as scratch:
        staged = Path(scratch, root.name)
        _copy_and_compress(staged)
        try:
            staged.rename(root)
        except OSError:
            if not root.exists():
                raise
    for release in root.parent.glob("[!.]*"):
        if release != root:
            shutil.rmtree(release, ignore_errors=True)


def _copy_and_compress(folder: Path) -> None:
    compressor = Compressor(quiet=True)
    for finder in get_finders():
        for name, storage in finder.list(UNUSED):
            copy = folder / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(storage.path(name), copy)
            if compressor.should_compress(name):
                compressor.compress(str(copy))
