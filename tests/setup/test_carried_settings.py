"""Saving the settings of a tournament whose table runs on through two stages."""

import pytest
from django.urls import reverse

from tests import factories as f
from tests.helpers.settings import submit

OWN = list(range(100, 1100, 100))
DANESE = {"format": "danese", "carry_over": True}


@pytest.fixture
def save(desk):
    def save(tournament, changes=None):
        url = reverse("organiser:settings", args=[tournament.pk])
        assert submit(desk, url, changes or {}).status_code == 302
        return f.fresh(tournament)

    return save


def burraco(club, first, then):
    stages = [{"format": "mitchell"} | first, DANESE | then]
    return f.make_tournament(club=club, variant="pairs", stages=stages, details={"game": "burraco"})


def test_a_carried_stage_keeps_its_own_ranking_and_follows_in_the_rest(club, save):
    own = {"win_points": 5, "tiebreaks": ["head-to-head"]}
    tournament = f.make_tournament(club=club, stages=[{"format": "mitchell"}, DANESE | own])
    last = save(tournament, {"stage-draw_points": "0"}).stages.last()
    assert (last.win_points, last.tiebreaks, last.draw_points) == (5, ["head-to-head"], 0)


def test_a_corrected_table_of_victory_points_reaches_the_carried_stage(club, save):
    corrected = [50, *OWN[1:]]
    tournament = burraco(club, {"victory_points": OWN}, {})
    save(tournament, {"stage-victory_points": " ".join(map(str, corrected))})
    assert [stage.victory_points for stage in tournament.stages.all()] == [corrected] * 2


def test_a_carried_stage_keeps_the_usual_table_after_a_stage_with_its_own(club, save):
    usual = [50, 150, 250, 350, 500, 650, 800, 1000, 1250, 1500]
    tournament = save(burraco(club, {"victory_points": OWN}, {"victory_points": usual}))
    assert [stage.victory_points for stage in tournament.stages.all()] == [OWN, usual]


def test_talk_and_direction_follow_the_game_unless_they_were_chosen(club, save):
    tournament = burraco(club, {}, {})
    assert (tournament.signals, tournament.direction) == ("banned", "clockwise")
    changed = save(
        f.make_tournament(club=club, variant="pairs"), {"game": "burraco", "signals": "limited"}
    )
    assert (changed.signals, changed.direction) == ("limited", "clockwise")
