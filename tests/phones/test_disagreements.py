"""Two phones at one table, and the desk between them."""

from datetime import timedelta

import pytest
from django.db.models import F

from tests.factories import drawn, fresh, playable
from tests.helpers.desk import enter, games, post
from tests.helpers.phone import Phone
from tournaments.archives.services import export_tournament, import_tournament
from tournaments.phones.reports import waiting_reports

pytestmark = pytest.mark.usefixtures("db")
CHIAMATA = {"variant": "chiamata", "format": "tables"}
DEAL = {"caller": 0, "partner": 1}


def table(entrants=2, *, details=None, **options):
    tournament = drawn(entrants, details={"reporting": "trusted", **(details or {})}, **options)
    return playable(tournament)[0], Phone(tournament, "E1"), Phone(tournament, "E2")


@pytest.mark.parametrize(
    ("options", "first", "second"),
    [
        ({}, {"points0": 74}, {"points1": 46}),
        ({}, {"points0": 74}, {"points0": 46}),
        ({}, {"points0": 74}, {"record": '{"points": [74, 46]}'}),
        ({}, {"points0": 74}, {"verdict": "winner:0"}),
        ({}, {"verdict": "winner:0"}, {"verdict": "winner:0"}),
        (
            {"details": {"hands_in": "free-scores"}},
            {"points0": 41, "points1": 33},
            {"points0": 33, "points1": 41},
        ),
        ({"entrants": 5, **CHIAMATA}, DEAL | {"caller_points": 75}, DEAL | {"caller_points": 45}),
        ({"entrants": 5, **CHIAMATA}, {"thrown_in": "passed"}, {"thrown_in": "passed"}),
        (
            {"entrants": 6, "tables_of_six": True, **CHIAMATA},
            {"caller": 2, "partner": 3, "made": "yes"},
            {"caller": 2, "partner": 3, "made": "yes"},
        ),
    ],
)
def test_a_game_that_repeats_the_one_just_stored_is_asked_about(options, first, second):
    match, ours, theirs = table(**options)
    ours.send(match, **first)
    question = theirs.send(match, 2, **second)
    assert "Game 1 is already entered" in str(question.context["refusal"])
    assert "data-question" in question.text
    assert len(games(match)) == 1
    theirs.send(match, 2, sure=True, **second)
    assert len(games(match)) == 2


def test_a_game_that_is_plainly_another_is_not_asked_about():
    match, ours, theirs = table(best_of=9)
    ours.send(match, points0=74)
    theirs.send(match, 2, points0=75)
    theirs.send(match, 3, verdict="winner:0")
    match.revisions.update(created_at=F("created_at") - timedelta(minutes=5))
    ours.send(match, 4, verdict="winner:0")
    assert len(games(match)) == 4


def test_chiamata_reports_of_75_and_78_are_a_dispute_that_shows_both():
    match, ours, theirs = table(5, details={"reporting": "confirmed"}, **CHIAMATA)
    ours.send(match, caller_points=75, **DEAL)
    page = theirs.send(match, caller_points=78, **DEAL).text
    assert games(match) == []
    assert waiting_reports(fresh(match.stage.tournament))[0].disputed
    assert "made (75-45)" in page
    assert "made (78-42)" in page


def test_a_deal_without_points_confirms_one_with_them_and_the_points_are_kept():
    match, ours, theirs = table(5, details={"reporting": "confirmed"}, **CHIAMATA)
    ours.send(match, made="yes", **DEAL)
    theirs.send(match, caller_points=78, **DEAL)
    assert games(match)[0]["caller_points"] == 78


def test_cancelling_a_game_takes_back_only_that_game():
    match, ours, _theirs = table()
    ours.send(match, points0=74, token="partner")
    ours.send(match, undo=1, cancels="unsent")
    assert len(games(match)) == 1
    ours.send(match, 2, points0=50, token="unsent")  # it was only slow
    assert len(games(match)) == 1
    ours.send(match, undo=1, cancels="partner")
    assert games(match) == []


def test_the_phone_whose_game_the_desk_discards_is_told(desk, club):
    match, ours, theirs = table(club=club, details={"reporting": "confirmed"})
    ours.send(match, points0=74)
    post(desk, "entry", match, dismiss=1)
    copy = import_tournament(club, export_tournament(match.stage.tournament)[1], actor=None)
    assert ["has discarded" in Phone(copy, who).get().text for who in ("E1", "E2")] == [True, False]
    club.audit.all().delete()  # the history decides nothing
    assert "has discarded" in ours.get().text
    assert "has discarded" not in theirs.get().text
    assert "has discarded" not in ours.send(match, points0=70).text
    theirs.send(match, points0=70)
    assert "has discarded" not in ours.get().text
    enter(desk, match, undo=1)
    assert "has discarded" in ours.get().text
