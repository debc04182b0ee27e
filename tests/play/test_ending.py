"""Ending by agreement."""

import pytest
from django.urls import reverse

from tests import factories as f
from tests.helpers.archives import exported, imported
from tests.helpers.reading import words_on
from tournaments.phones.own_page import situation_of

SHARED = {"E1": 1, "E2": 1, "E3": 1, "E4": 1, "E5": 5, "E6": 5}


@pytest.fixture
def semi_finals(club):
    """One of the two has had a game."""
    tournament = f.drawn(6, club=club)
    f.beat(tournament, "E3", "E6")
    f.beat(tournament, "E4", "E5")
    f.send(f.match_of(tournament, "E1", "E4"), 70)
    return tournament


def end(api, tournament):
    return api.expect(200, "POST", f"tournaments/{tournament.pk}/end/", {"confirm": True})


def test_those_still_in_share_first_place_also_after_an_import(api, semi_finals):
    api.expect(400, "POST", f"tournaments/{semi_finals.pk}/end/", {})
    assert end(api, semi_finals)["step"] == end(api, semi_finals)["step"]
    for tournament in (f.fresh(semi_finals), imported(exported(semi_finals))):
        assert (tournament.state, f.ranks(tournament)) == ("finished", SHARED)
        assert not f.playable(tournament)
    assert "Joint first place" in words_on("screen", semi_finals)
    assert words_on("matches", semi_finals).count("Not played out") == 3
    assert situation_of(f.entrant(f.fresh(semi_finals), "E1")).status == "finished"
    assert len(api.list(f"tournaments/{semi_finals.pk}/matches/")) == 7


def test_resuming_brings_back_the_matches_and_their_games(desk, semi_finals):
    page = reverse("organiser:end", args=[semi_finals.pk])
    assert "3 matches are not over" in desk.get(page).text
    desk.post(page)
    assert "Resume play" in desk.get(reverse("organiser:room", args=[semi_finals.pk])).text
    desk.post(page, {"resume": ""})
    assert sorted(match.state for match in f.playable(semi_finals)) == ["playing", "ready"]
    assert f.ranks(f.finish(semi_finals, f.favourite_wins))["E2"] == 2


def test_a_correction_that_changes_who_is_still_in_resumes_play(api, semi_finals):
    end(api, semi_finals)
    f.beat(semi_finals, "E3", "E6", points=80)
    assert f.fresh(semi_finals).state == "finished"
    f.beat(semi_finals, "E6", "E3")
    assert (f.fresh(semi_finals).state, len(f.playable(semi_finals))) == ("running", 2)


def test_a_swiss_keeps_its_table_and_draws_no_more(api, club):
    stages = [{"format": "swiss"}, {"format": "knockout"}]
    tournament = f.play_out(f.drawn(4, club=club, stages=stages))
    before = f.ranks(tournament, 1)
    assert end(api, tournament)["next_step"] is None
    assert f.ranks(tournament) == before
    resumed = api.expect(200, "POST", f"tournaments/{tournament.pk}/resume/")
    assert resumed["next_step"]["kind"] == "round"


def test_only_what_is_in_play_can_end_and_only_what_ended_early_can_resume(api, club):
    tournament = f.make_tournament(2, club=club, details={"pace": "review"})
    path = f"tournaments/{tournament.pk}/"
    assert api.codes(409, "POST", path + "end/", {"confirm": True}) == ["not-drawn"]
    f.step(tournament)
    assert api.codes(409, "POST", path + "end/", {"confirm": True}) == ["not-ready"]
    f.finish(tournament)
    assert api.codes(409, "POST", path + "resume/") == ["not-ended"]
