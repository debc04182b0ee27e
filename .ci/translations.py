"""Fail if a message has no Italian, or if the compiled catalogue is stale.

With --update, first bring the catalogue up to date with the source and compile it.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ["briscola_club", "scoring", "templates", "tournaments"]
PO = Path("tournaments/locale/it/LC_MESSAGES/django.po")
MO = PO.with_suffix(".mo")


def extract(scratch: Path) -> Path:
    """Run makemessages on a copy of the source, and return the catalogue that it makes."""
    tree = scratch / "tree"
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, tree / folder, ignore=shutil.ignore_patterns("__pycache__"))
    command = [sys.executable, "-m", "django", "makemessages", "--settings=briscola_club.settings"]
    subprocess.run(
        [*command, "--locale=it", "--no-location", "--no-obsolete", "--no-wrap", "--verbosity=0"],
        cwd=tree,
        env={**os.environ, "BRISCOLA_DATA_DIR": str(scratch / "data")},
        check=True,
    )
    return tree / PO


def compile_catalogue(target: Path) -> None:
    subprocess.run(["msgfmt", "--check-format", "-o", target, ROOT / PO], check=True)


def translations(path: Path) -> dict:
    return {(e.msgctxt, e.msgid): (e.msgstr, e.msgstr_plural) for e in polib.mofile(str(path))}


def find_faults(scratch: Path, *, update: bool) -> list[str]:
    current = extract(scratch)
    if update:
        shutil.copyfile(current, ROOT / PO)
        compile_catalogue(ROOT / MO)
    faults = [
        f"{'Fuzzy' if entry.fuzzy else 'Untranslated'}: {entry.msgid}"
        for entry in polib.pofile(str(current))
        if not entry.translated()
    ]
    compile_catalogue(scratch / "fresh.mo")
    if translations(scratch / "fresh.mo") != translations(ROOT / MO):
        faults.append(f"{MO} is stale: run `make messages`.")
    return faults


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit("\n".join(find_faults(Path(folder), update="--update" in sys.argv)) or 0)
