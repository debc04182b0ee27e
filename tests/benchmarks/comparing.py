"""Running the first release beside today's code, and what a server's processes have used."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.servers.processes import ROOT, Site

RELEASE = "f9ce71f"
ONLY_IN_RELEASE = ["django-htmx==1.29.0"]
MOST_MEMORY = 1.2
# Run by the release, so it uses that commit's names. It prints the tournament and a session.
PLAY_FIRST_ROUND = """
import random
from django.db import transaction
from django.test import Client
from tests import factories as f
club = f.make_club()
tournament = f.drawn({pairs}, club=club, variant="pairs", format="swiss")
rng = random.Random(1)
with transaction.atomic():
    for match in f.playable(tournament):
        f.win(match, rng.randrange(2), points=rng.randint(61, 100))
client = Client()
client.force_login(f.make_organiser(club), "django.contrib.auth.backends.ModelBackend")
print(tournament.pk, client.session.session_key)
"""


@contextmanager
def first_release():
    """A folder with that commit's files."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
        subprocess.run([*install, folder, *ONLY_IN_RELEASE], check=True, capture_output=True)
        yield Path(folder)


def measure_both(pairs, measure):
    """`measure(site, tournament, session)` on the release, and then on today's code.

    Each starts from the same database: a Swiss whose first round is over.
    """
    with first_release() as release, tempfile.TemporaryDirectory() as folder:
        sites = []
        for name, source in [("release", release), ("today", ROOT)]:
            Path(folder, name).mkdir()
            sites.append(Site(Path(folder, name), program=[sys.executable, f"{source}/manage.py"]))
        sites[0].run("migrate")
        script = PLAY_FIRST_ROUND.format(pairs=pairs)
        made = sites[0].run("shell", "--verbosity=0", "--command", script).stdout.split()
        shutil.copytree(sites[0].data_dir, sites[1].data_dir, dirs_exist_ok=True)
        for site in sites:
            site.run("migrate")  # apart, so that it does not count in the server's memory
            with site:
                yield measure(site, *made) | {"memory": peak_megabytes(site)}


def cpu_seconds(site):
    ticks = sum(int(stat[11]) + int(stat[12]) for _, stat in _processes(site))
    return ticks / os.sysconf("SC_CLK_TCK")


def peak_megabytes(site):
    """Of the largest of the site's processes."""
    reports = [(folder / "status").read_text() for folder, _ in _processes(site)]
    return max(int(report.partition("VmHWM:")[2].split()[0]) for report in reports) / 1000


def times_less(what, before, after, unit, target):
    figures = f"{before:.3g} to {after:.3g} {unit}, {before / after:.1f} times less"
    return f"{what}: {figures}, for {target}", before / after >= target


def within_memory(before, after):
    figures = f"{before:.0f} to {after:.0f} MB, {after / before:.2f} times"
    return f"peak memory: {figures}, for {MOST_MEMORY}", after <= MOST_MEMORY * before


def _processes(site):
    """The folder in /proc, and the fields of its `stat` that follow the name. Linux only."""
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            stat = (folder / "stat").read_text().rpartition(")")[2].split()
            if int(stat[2]) == site.process.pid:
                yield folder, stat
