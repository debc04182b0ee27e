"""The name of the running release, which goes into static files' addresses and pages' ETags."""

import hashlib
from importlib.metadata import version
from pathlib import Path

PACKAGES_WITH_STATIC_FILES = ["drf-spectacular-sidecar"]


def fingerprint(*folders: Path) -> str:
    """Name a release by its content, so that an edited checkout counts as a new one."""
    digest = hashlib.sha256(" ".join(map(version, PACKAGES_WITH_STATIC_FILES)).encode())
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".pyc":
                digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]
