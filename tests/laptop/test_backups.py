import hashlib
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection
from django.urls import reverse
from django.utils import timezone

from tests import factories as f
from tests.helpers.backups import rewrite
from tournaments.club.status import status_for
from tournaments.laptop.backups import contents, finding, format, making, restoring
from tournaments.models import Club, LastBackup, Player, Standings, Tournament
from tournaments.play import job
from tournaments.web import jobs


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    (settings.DATA_DIR / "backups").mkdir(parents=True)
    return settings.DATA_DIR / "backups"


@pytest.fixture
def tournament(club, organiser):
    return f.play_out(f.drawn(["Niccolò", "D'Amico", "=1+1"], club=club, format="swiss"))


@pytest.fixture
def file(tournament, tmp_path):
    call_command("backup", str(tmp_path / "club.zip"))
    return tmp_path / "club.zip"


def everything():
    models = set(apps.get_app_config("tournaments").get_models()) - {LastBackup}
    rows = {model: list(model.objects.order_by("pk").values()) for model in models}
    for row in rows[Tournament]:
        del row["synced_at"], row["edition"]
    for row in rows[Club]:
        del row["edition"]
    return rows


def test_every_row_comes_back_and_what_it_replaces_is_kept(tournament, file, folder):
    before = everything()
    f.finish(tournament)
    later = everything()
    call_command("restore", str(file), "--replace")
    assert everything() == before
    (kept,) = folder.glob("before-restore-*")
    call_command("restore", str(kept), "--replace")
    assert everything() == later


def test_a_backup_is_private_and_its_time_is_noted(club, tmp_path):
    assert status_for(club).last_backup_at is None
    start = timezone.now()
    call_command("backup", str(tmp_path / "club.zip"))
    assert (tmp_path / "club.zip").stat().st_mode & 0o777 == 0o600
    assert start < status_for(club).last_backup_at < timezone.now()


def test_a_backup_replaces_only_another_backup(file):
    call_command("backup", str(file))
    file.write_text("Verbale")
    for path in (file, file.parent):
        with pytest.raises(CommandError, match="is not a backup"):
            call_command("backup", str(path))
    assert file.read_text() == "Verbale"
    with pytest.raises(CommandError, match="No such file"):
        call_command("backup", str(file.parent / "missing" / "club.zip"))


def test_a_backup_that_fails_leaves_the_last_one(file, monkeypatch):
    def full_disk(*arguments):
        raise OSError(28, "No space left on device")

    before = file.read_bytes()
    monkeypatch.setattr(format, "_write_table", full_disk)
    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", str(file))
    assert file.read_bytes() == before
    assert not list(file.parent.glob("*.partial"))


def test_a_write_during_a_backup_neither_waits_nor_shows_in_it(tournament, tmp_path, monkeypatch):
    def add_a_club():
        f.make_tournament(2)
        connection.close()

    def write_after_a_change(archive, table):
        with ThreadPoolExecutor() as other:
            other.submit(add_a_club).result()
        return write_table(archive, table)

    before, write_table = everything(), format._write_table
    with monkeypatch.context() as patch:
        patch.setattr(format, "_write_table", write_after_a_change)
        call_command("backup", str(tmp_path / "club.zip"))
    assert Club.objects.count() > 10
    call_command("restore", str(tmp_path / "club.zip"), "--replace")
    assert everything() == before


def test_data_is_not_overwritten_without_the_flag(file, folder):
    f.make_club("Nuovo")
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", str(file))
    assert Club.objects.count() == 2
    assert not list(folder.iterdir())


def lose_the_players(manifest, members):
    members["tournaments.player.jsonl"] = b""
    manifest["tables"]["tournaments.player"]["sha256"] = hashlib.sha256().hexdigest()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda manifest, _: manifest.update(version=2), "newer release"),
        (lambda manifest, _: manifest["migrations"].append("9999_later"), "newer release"),
        (lambda manifest, _: manifest.update(format="other"), "not a Briscola Club backup"),
        (lambda manifest, _: manifest["tables"].pop("tournaments.slot"), "tournaments.slot"),
        (lambda _, members: members.pop("tournaments.slot.jsonl"), "damaged"),
        (lambda _, members: members.update({"tournaments.slot.jsonl": b""}), "checksum"),
        (lose_the_players, "damaged.*player"),
    ],
)
def test_a_bad_file_changes_nothing(file, folder, change, words):
    before = everything()
    rewrite(file, change)
    with pytest.raises(CommandError, match=words):
        call_command("restore", str(file), "--replace")
    assert everything() == before
    assert not list(folder.iterdir())


def test_a_file_cut_short_or_missing_is_refused(file):
    file.write_bytes(file.read_bytes()[:-200])
    with pytest.raises(CommandError, match="cut short"):
        call_command("restore", str(file), "--replace")
    with pytest.raises(CommandError, match="No such file"):
        call_command("restore", f"{file}x", "--replace")


def test_a_restore_that_fails_at_the_very_end_leaves_the_old_data(tournament, file, monkeypatch):
    def fail(made_at):
        raise IntegrityError("the last statement")

    f.finish(tournament)
    before = everything()
    monkeypatch.setattr(restoring, "note_backup", fail)
    with pytest.raises(CommandError, match="the last statement"):
        call_command("restore", str(file), "--replace")
    assert everything() == before


def test_cached_pages_are_stale_after_a_restore_to_the_same_version(tournament, file, client):
    urls = [
        reverse("public:standings", args=[tournament.pk]),
        reverse("public:club", args=[tournament.club_id]),
    ]
    Player.objects.update(name="Provvisorio")
    Club.objects.update(name="Provvisorio")
    etags = {url: client.get(url)["ETag"] for url in urls}
    call_command("restore", str(file), "--replace")
    for url, etag in etags.items():
        response = client.get(url, headers={"If-None-Match": etag})
        assert response.status_code == 200
        assert "Provvisorio" not in response.text


def test_automatic_backups_are_daily_and_prune_only_their_own(club, folder):
    days = [timezone.now() - timedelta(days=n) for n in range(2, 12)]
    old = [f"automatic-{day:{making.STAMP}}.zip" for day in days]
    others = {"automatic-finale.zip", old[-1].replace("automatic", "before-upgrade"), "mine.zip"}
    for name in [*old, *others]:
        (folder / name).touch()
    making.back_up_if_due()
    making.back_up_if_due()
    names = {path.name for path in folder.iterdir()}
    assert len(names - others - set(old)) == 1
    assert names & {*old, *others} == {*old[:6], *others}


def test_backups_keep_their_order_when_the_clock_is_put_back(club, folder, monkeypatch):
    tournament = f.drawn(4, club=club)
    made = [making.back_up_and_prune(finding.QUITTING) for _ in range(making.KEPT)]
    last_year = timezone.now() - timedelta(days=365)
    for minutes in (1, 2):
        monkeypatch.setattr(timezone, "now", lambda m=minutes: last_year + timedelta(minutes=m))
        f.finish(tournament)
        made.append(making.back_up_and_prune(finding.QUITTING))
    assert [one.path for one in finding.backups_found()] == made[:1:-1]
    newest = contents.summary(contents.newest_good_backup())
    assert (newest.results, newest.last_result.tournament) == (3, tournament.name)
    assert "holds 3 results" in newest.as_the_newest()


def test_the_newest_backup_after_a_restore_is_of_the_restored_data(tournament, file):
    f.make_club("Sbagliato")
    making.back_up_and_prune(finding.QUITTING)
    call_command("restore", str(file), "--replace")
    assert contents.summary(contents.newest_good_backup()).clubs == [tournament.club.name]


@pytest.mark.parametrize("fails", [False, True])
def test_a_job_that_began_before_a_restore_stores_nothing(club, tmp_path, monkeypatch, fails):
    tournament = f.drawn(4, club=club, format="round-robin")
    call_command("backup", str(tmp_path / "club.zip"))
    before, rank = everything(), job.rank_tournament
    f.finish(tournament)

    def rank_during_a_restore(tournament):
        standings = rank(tournament)
        call_command("restore", str(tmp_path / "club.zip"), "--replace")
        if fails:  # at the very version that it read
            Tournament.objects.update(ranking_version=tournament.ranking_version)
            raise KeyError
        return standings

    with monkeypatch.context() as patch:
        patch.setattr(job, "rank_tournament", rank_during_a_restore)
        job.retry(tournament)
    tournament.refresh_from_db()
    assert everything()[Standings] == before[Standings]
    assert (tournament.job_problems, tournament.held) == ([], False)
    assert fails or tournament.synced_version <= tournament.version


def test_a_new_name_during_a_job_does_not_leave_the_table_behind(tournament, monkeypatch):
    def rank_during_a_renaming(tournament):
        monkeypatch.undo()
        Tournament.objects.update(edition="renamed")
        return job.rank_tournament(tournament)

    monkeypatch.setattr(job, "rank_tournament", rank_during_a_renaming)
    job.retry(tournament)
    assert not Tournament.objects.pending()


@pytest.mark.parametrize(("hours", "overdue"), [(-1, True), (0, False), (1, True)])
def test_lost_work_is_taken_up_whichever_way_the_clock_moved(tournament, settings, hours, overdue):
    settings.REDIS_URL = "redis://127.0.0.1:1/0"
    since = timezone.now() + timedelta(hours=hours)
    Tournament.objects.update(synced_version=0, pending_since=since)
    assert ((jobs.SYNC_TASK, tournament.pk) in jobs.overdue_jobs()) == overdue
