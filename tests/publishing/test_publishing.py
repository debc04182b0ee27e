"""The publishing job and its pages, with a folder as the place."""

import shutil
import time
from datetime import timedelta
from functools import partial
from types import SimpleNamespace

import pytest
from django.utils import timezone, translation

from tests.factories import (
    beat,
    drawn,
    enter,
    entrant,
    favourite_wins,
    finish,
    make_club,
    make_tournament,
    playable,
    send,
    step,
    win,
)
from tests.helpers.api_client import Api
from tests.helpers.sites import assert_current, choose_folder, pages_in, publish
from tournaments.accounts.clubs import update_club
from tournaments.models import Publication, Season
from tournaments.play.attendance.services import withdraw
from tournaments.publishing import job, turns
from tournaments.publishing.services import choose_place, stop_publishing
from tournaments.publishing.upload import Upload
from tournaments.results import rounds
from tournaments.seasons.services import set_season
from tournaments.web import presence
from tournaments.web.refusals import Refusal

PAIR = ["Mario Rossi", "Anna Verdi"]


@pytest.fixture
def folder(club, tmp_path):
    choose_folder(club, tmp_path / "sito")
    return tmp_path / "sito"


def text_in(folder):
    return "".join(path.read_text(errors="replace") for path in folder.rglob("*") if path.is_file())


def test_the_folder_equals_a_fresh_export_after_every_kind_of_change(
    club, organiser, folder, monkeypatch
):
    monkeypatch.setattr(rounds, "MATCHES_ON_A_PAGE", 0)  # so that rounds have pages too
    api, season = Api(organiser), Season.objects.create(club=club, name="Inverno")
    old = finish(drawn(PAIR, club=club), favourite_wins)
    stages = [{"format": "round-robin", "qualify": 2, "best_of": 3}, {"format": "knockout"}]
    new = make_tournament(["Ugo Neri", "Ada Bo"], club=club, stages=stages)
    rossi, date = club.players.get(name=PAIR[0]), {"starts_at": "2030-06-21T21:00:00+02:00"}

    def change(subject, **body):
        api.expect(200, "PATCH", f"{subject._meta.model_name}s/{subject.pk}/", body)

    changes = {
        "nothing": lambda: None,
        "a season's evening": lambda: set_season(old, season.pk, actor=None),
        "an entry": lambda: enter(new, "Pina Gialli", "Lia Blu"),
        "a draw": lambda: step(new),
        "a date": lambda: change(playable(new)[0].round, **date),
        "an announcement": lambda: change(new, announcement="Si cena alle dieci"),
        "a game": lambda: send(playable(new)[0], 70),
        "a result": lambda: win(playable(new)[0]),
        "a withdrawal": lambda: withdraw(entrant(new, "Lia Blu"), actor=None),
        "the end": lambda: finish(new, favourite_wins),
        "a correction": lambda: beat(old, *PAIR[::-1], confirm=True),
        "its end": lambda: finish(old),
        "a new name": lambda: change(rossi, name="Mario Russo"),
        "a new title": lambda: change(old, name="Vecchio torneo"),
        "a season's rules": lambda: change(season, name="Estate", attendance_points=5),
        "short names": lambda: update_club(
            club, name=club.name, time_zone=club.time_zone, short_names=True, actor=None
        ),
        "unlisting": lambda: change(old, visibility="unlisted"),
        "listing": lambda: change(old, visibility="public"),
        "the bin": lambda: api.expect(204, "POST", f"tournaments/{new.pk}/delete/"),
    }
    for name, make in changes.items():
        print("after", name)
        make()
        assert publish() == ""
        assert_current(folder, club)
        assert job.due_jobs() == []


def test_a_result_sends_only_the_files_that_show_it(club, folder):
    finish(drawn(PAIR, club=club))
    tournament = drawn(4, club=club, format="round-robin")
    win(playable(tournament)[0])
    publish()
    for path in folder.rglob("*.*"):
        path.write_text("as it was")
    match = playable(tournament)[0]
    send(match, 70)
    publish()
    sent = {name for name, content in pages_in(folder).items() if content != b"as it was"}
    own = f"t/{tournament.pk}"
    assert sent == {f"m/{match.pk}.html", f"{own}.html", f"{own}/matches.html"}


def test_what_is_hidden_later_leaves_no_trace_and_other_files_stay(club, organiser, folder):
    api = Api(organiser)
    finish(drawn(PAIR, club=club))
    secret = finish(drawn(["Ugo Neri", "Ada Bo"], club=club))
    publish()
    theirs = [folder / "menu.html", folder / "m" / "foto.html"]
    for path in theirs:
        path.write_text("theirs")
    rossi = club.players.get(name=PAIR[0])
    assert all(word in text_in(folder) for word in ("Rossi", "Neri", secret.pk))
    api.expect(200, "POST", f"players/{rossi.pk}/anonymise/", {"confirm": True})
    api.expect(200, "PATCH", f"tournaments/{secret.pk}/", {"visibility": "private"})
    publish()
    assert not any(word in text_in(folder) for word in ("Rossi", "Neri", secret.pk))
    assert not list(folder.rglob(f"*{secret.pk}*"))

    stop_publishing(club, take_down=True, actor=None)
    publish()
    assert set(folder.rglob("*")) == {*theirs, folder / "m"}
    assert not Publication.objects.exists()


def test_another_sites_folder_is_not_touched(club, tmp_path):
    (tmp_path / "Index.html").write_text("theirs")
    with pytest.raises(Refusal, match="another site's pages"):
        choose_folder(club, tmp_path)
    assert publish() == "occupied"
    assert [path.name for path in tmp_path.iterdir()] == ["Index.html"]


def test_a_missing_folder_is_waited_for_and_an_emptied_one_is_filled(club, folder, desk):
    tournament = drawn(4, club=club)
    publish()
    assert "is up to date" in desk.get(f"/desk/t/{tournament.pk}/").text
    shutil.rmtree(folder)
    win(playable(tournament)[0])
    assert publish() == "no-folder"
    assert job.due_jobs() == []  # not at once
    assert "The folder is not there" in desk.get(f"/desk/t/{tournament.pk}/").text
    folder.mkdir()
    assert publish() == ""
    assert_current(folder, club)


def test_a_new_computer_takes_over_what_the_old_one_wrote(club, organiser, folder):
    tournament = drawn(PAIR, club=club)
    publish()
    Publication.objects.all().delete()
    with next(folder.glob("*.txt")).open("a") as written:
        written.write("\n../outside.html\nm/../../outside.html")
    (outside := folder.parent / "outside.html").write_text("theirs")
    Api(organiser).expect(200, "PATCH", f"tournaments/{tournament.pk}/", {"visibility": "private"})
    choose_folder(club, folder)
    publish()
    assert_current(folder, club)
    assert outside.exists()


def test_a_new_language_rewrites_the_pages(club, folder):
    drawn(2, club=club)
    publish()
    choose_folder(club, folder, language="en")
    publish()
    assert_current(folder, club, "en")


def test_a_long_upload_goes_on_in_later_turns(club, folder, monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_SECONDS", 0)
    old, tonight = finish(drawn(2, club=club)), drawn(2, club=club)
    for _ in ("styles", "tonight"):
        publish()
    assert [(folder / f"t/{one.pk}.html").exists() for one in (tonight, old)] == [True, False]
    assert Publication.objects.get().succeeded_at is None
    for _ in ("the club", "the past", "done"):
        publish()
    assert_current(folder, club)
    assert Publication.objects.get().succeeded_at


def test_one_job_works_at_a_time_until_it_is_taken_for_dead(folder, monkeypatch):
    slow = turns.Turn(Publication.objects.get().pk)
    job.publish(slow.publication.pk)
    assert pages_in(folder) == {}
    monkeypatch.setattr(turns, "LEASE_SECONDS", 0)
    publish()
    assert "index.html" in pages_in(folder)
    with pytest.raises(turns.TurnLost):
        slow.save(stamp="late")


@pytest.mark.parametrize("hours", [-48, 48])
def test_rests_and_turns_are_timed_whatever_the_date(club, folder, monkeypatch, hours):
    def due_after(seconds):
        later = time.monotonic() + seconds
        monkeypatch.setattr(turns, "time", SimpleNamespace(monotonic=lambda: later))
        return bool(job.due_jobs())

    folder.rmdir()
    assert publish() == "no-folder"
    wrong = timezone.now() + timedelta(hours=hours)
    monkeypatch.setattr(timezone, "now", lambda: wrong)
    assert [due_after(seconds) for seconds in (0, 25, 31)] == [False, False, True]
    alive = turns.Turn(Publication.objects.get().pk)
    assert not due_after(100)
    alive.save()
    assert [due_after(seconds) for seconds in (200, 300, 321)] == [False, False, True]


def test_the_desk_says_whether_the_site_is_behind_even_if_its_tournament_is_private(
    club, organiser, desk, folder
):
    tournament, api = drawn(4, club=club), Api(organiser)

    def is_up_to_date():
        says = api.expect(200, "GET", f"clubs/{club.pk}/publication/")["up_to_date"]
        for page in (f"/desk/t/{tournament.pk}/", f"/desk/club/{club.pk}/web-site/status/"):
            assert ("is up to date" if says else "is behind") in desk.get(page).text
        return says

    publish()
    assert is_up_to_date()
    win(playable(tournament)[0])
    assert not is_up_to_date()
    publish()
    assert is_up_to_date()
    folder.rename(folder.with_name("unplugged"))
    api.expect(200, "PATCH", f"tournaments/{tournament.pk}/", {"visibility": "private"})
    assert publish() == "no-folder"
    assert not is_up_to_date()
    for page in ("", f"t/{tournament.pk}/", f"t/{tournament.pk}/settings/"):
        assert "stays in sight there" in desk.get(f"/desk/{page}").text


def test_a_tournament_that_was_listed_only_during_an_upload_leaves_no_trace(
    club, organiser, folder, monkeypatch
):
    tournament = drawn(PAIR, club=club, details={"visibility": "private"})
    change = partial(Api(organiser).expect, 200, "PATCH", f"tournaments/{tournament.pk}/")
    show = Upload.show

    def show_while_listed(*arguments):
        change({"visibility": "public"})
        with translation.override("it"):  # the request has left its own language active
            show(*arguments)
        change({"visibility": "private"})

    with monkeypatch.context() as patch:
        patch.setattr(Upload, "show", show_while_listed)
        publish()
    assert tournament.name in text_in(folder)
    publish()
    assert_current(folder, club)


@pytest.mark.parametrize(
    ("place", "allowed"),
    [
        ({"kind": "folder", "folder": "TOP/sites/bar"}, True),
        ({"kind": "folder", "folder": "TOP/sites/../data"}, False),
        ({"kind": "folder", "folder": "TOP/sites/link/bar"}, False),
        ({"kind": "folder", "folder": "TOP/sites-of-others"}, False),
        ({"kind": "sftp", "host": "LocalHost"}, True),
        ({"kind": "sftp", "host": "localhost", "port": 2222}, False),
        ({"kind": "ftps", "host": "localhost"}, False),
        ({"kind": "ftps", "host": "127.0.0.1", "port": 2121}, True),
    ],
)
def test_a_hosted_site_takes_only_the_places_that_it_allows(
    club, organiser, settings, tmp_path, place, allowed
):
    """Choosing a place does not connect to it."""
    (tmp_path / "sites").mkdir()
    (tmp_path / "sites/link").symlink_to(tmp_path)
    settings.PUBLISH_TO = [f"{tmp_path}/sites", "sftp://localhost", "ftps://127.0.0.1:2121"]
    body = {"username": "bar", "password": "segreta", **place}
    body["folder"] = place.get("folder", "").replace("TOP", str(tmp_path))
    answer = Api(organiser).send("PUT", f"clubs/{club.pk}/publication/", body)
    assert ("not-allowed" not in answer.text, Publication.objects.exists()) == (allowed, allowed)
    assert "segreta" not in answer.text


def test_a_place_that_is_no_longer_allowed_is_left_alone(club, settings, tmp_path):
    settings.PUBLISH_TO = [str(tmp_path)]
    choose_place(club, kind="folder", folder=str(tmp_path), at_computer=False, actor=None)
    settings.PUBLISH_TO = []
    assert publish() == "not-allowed"
    assert list(tmp_path.iterdir()) == []


def test_two_clubs_cannot_share_a_folder(folder):
    with pytest.raises(Refusal, match="Another club publishes there"):
        choose_folder(make_club(), folder / "m")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("host", "sftp://localhost/sito"),
        ("port", 70_000),
        ("username", ""),
        ("username", "bar\r\nDELE index.html"),
        ("password", ""),
        ("address", "http://192.168.1.20/"),
        ("address", "ftp://example.org/"),
    ],
)
def test_a_refusal_names_its_field(club, field, value):
    choices = {"kind": "ftps", "host": "localhost", "username": "bar", "password": "segreta"}
    with pytest.raises(Refusal) as refused:
        choose_place(club, **choices | {field: value}, at_computer=True, actor=None)
    assert [reason.details["field"] for reason in refused.value.reasons] == [field]


def test_the_page_needs_the_computer_and_the_codes_then_point_outside(club, desk, tmp_path):
    tournament, page = drawn(2, club=club), f"/desk/club/{club.pk}/web-site/"
    typed = {"kind": "folder", "folder": f'"{tmp_path}"', "language": "it", "in_codes": "on"}
    typed["address"] = "www.example.org/briscola/index.html"
    assert "BRISCOLA_PUBLISH_TO" in desk.post(page, typed).text
    presence.make_secret()
    desk.get(f"/computer/enter/{presence.entry_pass()}/")
    assert "It works" in desk.post(page, typed, follow=True).text
    publish()
    assert (tmp_path / f"t/{tournament.pk}.html").exists()
    unlisted = drawn(2, club=club, details={"visibility": "unlisted"})
    for sheet in ("screen", "print/poster", "print/advert"):
        link = f"https://www.example.org/briscola/t/{tournament.pk}.html"
        assert link in desk.get(f"/t/{tournament.pk}/{sheet}/").text
        assert "example.org" not in desk.get(f"/t/{unlisted.pk}/{sheet}/").text
    desk.post(f"{page}stop/")
    assert "example.org" not in desk.get(f"/t/{tournament.pk}/screen/").text
    assert (tmp_path / "index.html").exists()
