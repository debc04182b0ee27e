from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests import factories as f
from tests.helpers.seasons import evening, totals
from tournaments.entrants.services import Entry, add_entrants
from tournaments.play.entrant_cards import entrant_cards
from tournaments.players.services import PlayerChoice
from tournaments.seasons.selectors import season_table
from tournaments.seasons.services import create_next_week, set_season
from tournaments.web.refusals import Refusal


@pytest.fixture
def season(club):
    return club.seasons.create(name="2030", placing_points=[10, 6])


def test_the_table_counts_finished_evenings_and_follows_a_correction(season):
    tournament = f.play_out(f.step(evening(season)))
    assert totals(season) == {}
    f.step(tournament)
    assert totals(season) == {"E1": 11, "E2": 7}
    f.beat(tournament, "E2", "E1")
    assert totals(season) == {"E2": 11, "E1": 7}


def test_a_pair_is_the_same_in_either_order_and_another_with_a_new_partner(season):
    for teams in (["AB", "CD"], ["BA", "CE"]):
        tournament = evening(season, 0, variant="pairs")
        add_entrants(tournament, [Entry(list(map(PlayerChoice, t))) for t in teams], actor=None)
        f.finish(f.step(tournament))
    assert totals(season) == {"A": 22, "B": 22, "C": 14, "D": 7, "E": 7}
    season.ranked_by = "pair"
    assert totals(season) == {"AB": 22, "CD": 7, "CE": 7}


def test_someone_who_never_came_earns_nothing(season):
    f.finish(f.step(evening(season)), lambda match: f.send(match, forfeit=[1]))
    assert totals(season) == {"E1": 11}


def test_an_unlisted_evening_counts_without_its_name_and_a_private_one_does_not_count(season):
    for visibility in ("unlisted", "private"):
        f.finish(f.step(evening(season, details={"visibility": visibility})))
    assert (season_table(season).evenings, totals(season)) == ([None], {"E1": 11, "E2": 7})


def test_another_clubs_season_is_refused(season):
    with pytest.raises(Refusal, match="no such season"):
        set_season(f.make_tournament(), season.pk, actor=None)


def test_next_week_keeps_the_hour_across_a_change_of_the_clocks(season):
    rome = ZoneInfo("Europe/Rome")
    source = evening(season, details={"starts_at": datetime(2030, 3, 28, 21, tzinfo=rome)})
    source.entrants.update(paid=True)
    made = f.fresh(create_next_week(source, with_entrants=True, actor=None))
    assert made.starts_at == datetime(2030, 4, 4, 21, tzinfo=rome)
    assert made.evening.season == season
    cards = entrant_cards(made).values()
    assert [(card.name, card.paid) for card in cards] == [("E1", False), ("E2", False)]
    assert season.club.players.count() == 2


@pytest.mark.parametrize("chosen", [{"rounds": None, "qualify": None}, {"rounds": 1, "qualify": 3}])
def test_next_week_keeps_what_was_chosen_and_not_what_the_draw_filled_in(club, chosen):
    stages = [
        {"format": "swiss", "best_of": 1, "tiebreaks": ["lot"], **chosen},
        {"format": "knockout"},
    ]
    source = f.finish(f.drawn(4, club=club, stages=stages))
    made = create_next_week(source, actor=None)
    stage = made.stages.first()
    assert {"rounds": stage.rounds, "qualify": stage.qualify} == chosen
    assert not made.entrants.exists()
