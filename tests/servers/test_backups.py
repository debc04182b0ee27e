"""Moving a site between databases and between releases, with the real commands."""

import json
import shutil
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.fixtures.make import BACKUP
from tests.servers.client import Api
from tests.servers.processes import ROOT, Site, wait_until

LATER_MIGRATION = """
from django.db import migrations, models

def mark(apps, editor):
    apps.get_model("tournaments", "Club").objects.update(name="Migrated")

class Migration(migrations.Migration):
    dependencies = [("tournaments", "{last}")]
    operations = [
        migrations.AddField("club", "motto", models.TextField(null=True)),
        migrations.RunPython(mark),
    ]
"""
LATER_MANAGE = f"""
import os, sys
sys.path.append({str(ROOT)!r})
os.environ["DJANGO_SETTINGS_MODULE"] = "later_settings"
from django.core.management import execute_from_command_line
execute_from_command_line()
"""
CLUBS = "SELECT name FROM tournaments_club"
RATINGS_BEHIND = "SELECT club_id FROM tournaments_ratingrun WHERE stamp != wanted"


@pytest.fixture
def machine(tmp_path):
    """A site that has not been started, in a folder of that name."""

    def make(name, **options):
        (tmp_path / name).mkdir(exist_ok=True)
        return Site(tmp_path / name, **options)

    return make


@pytest.fixture
def later_release(tmp_path):
    """The command of a release that has one more migration."""
    module = shutil.copytree(ROOT / "tournaments/migrations", tmp_path / "later/later_migrations")
    last = max(module.glob("0*.py")).stem
    (module / "9999_later.py").write_text(LATER_MIGRATION.format(last=last))
    (module.parent / "later_settings.py").write_text(
        "from briscola_club.settings import *\n"
        "MIGRATION_MODULES = {'tournaments': 'later_migrations'}"
    )
    (module.parent / "manage.py").write_text(LATER_MANAGE)
    return [sys.executable, str(module.parent / "manage.py")]


def rows(file):
    """Without the tables that a restore itself writes to."""
    changed = [f"tournaments.{table}.jsonl" for table in ("lastbackup", "tournament", "club")]
    with ZipFile(file) as archive:
        return {
            name: list(map(json.loads, archive.read(name).splitlines()))
            for name in set(archive.namelist()) - {"manifest.json", *changed}
        }


def test_a_site_moves_to_postgresql_and_back(machine, postgres_server, running, tmp_path):
    laptop, server = machine("laptop"), machine("server", DATABASE_URL=postgres_server.url)
    first, second, third = (str(tmp_path / f"{number}.zip") for number in range(3))
    laptop.run("restore", str(BACKUP))
    token = laptop.token("inventata", "Circolo inventato")
    with laptop:  # or the server would rate the club, and change those rows
        wait_until(lambda: not laptop.query(RATINGS_BEHIND), "the ratings")
    laptop.run("backup", first)

    api = Api(running(server), token)
    server.run("restore", first)
    server.run("backup", second)
    body = {"name": "Nuovo", "stages": [{"format": "knockout"}]}
    assert api.call("POST", "tournaments/", body)[0] == 201  # its audit entry needs a sequence
    assert "before-restore" in server.run("restore", second, "--replace").stdout
    assert len(api.call("GET", "tournaments/")[1]["results"]) == 2

    laptop.run("restore", second, "--replace")
    laptop.run("backup", third)
    assert rows(first) == rows(second) == rows(third)


def test_an_upgrade_is_backed_up_first_and_can_be_undone(machine, later_release, tmp_path):
    today, later = machine("laptop"), machine("laptop", program=later_release)
    today.token(club="Bar Sport")
    with later:
        assert later.query(CLUBS) == [("Migrated",)]
    (automatic,) = (later.data_dir / "backups").iterdir()
    assert automatic.name.startswith("before-upgrade-")

    elsewhere = machine("elsewhere", program=later_release)
    elsewhere.run("restore", str(automatic))
    assert elsewhere.query("SELECT name, motto FROM tournaments_club") == [("Migrated", None)]

    later.run("backup", str(tmp_path / "later.zip"))
    refused = today.run("restore", str(tmp_path / "later.zip"), "--replace", check=False)
    assert "newer release" in refused.stderr
    today.run("restore", str(automatic), "--replace")
    assert today.query(CLUBS) == [("Bar Sport",)]


def test_a_damaged_database_is_kept_and_replaced_and_the_next_start_backs_up(machine):
    site = machine("laptop")
    site.data_dir.mkdir()
    (site.data_dir / "briscola.sqlite3").write_bytes(b"rubbish" * 1000)
    assert "damaged" in site.run("restore", str(BACKUP), check=False).stderr
    kept = Path(site.run("restore", str(BACKUP), "--replace").stdout.split()[-1])
    assert kept.read_bytes() == b"rubbish" * 1000
    with site:
        assert site.query(CLUBS) == [("Circolo inventato",)]
    assert len(list(kept.parent.glob("automatic-*.zip"))) == 1
