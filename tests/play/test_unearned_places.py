"""Forfeits, withdrawals and late entries never hand anyone a place that they have not earned."""

import pytest

from tests.factories import (
    drawn,
    enter,
    entrant,
    favourite_wins,
    finish,
    match_of,
    names,
    play_out,
    playable,
    ranks,
    send,
    step,
    table,
    win,
)
from tests.helpers.tables import final_table
from tournaments.formats.draws import DrawRequest
from tournaments.formats.registry import draw
from tournaments.play.attendance.selectors import next_in_line
from tournaments.play.attendance.services import withdraw
from tournaments.play.draws.check import replay
from tournaments.play.matches.cards import match_cards
from tournaments.play.ranking.champions import champions
from tournaments.play.ranking.rows import prizes_won
from tournaments.play.ranking.ties import open_ties, settle_tie
from tournaments.play.steps import end
from tournaments.ratings.honours import honours_of

pytestmark = pytest.mark.usefixtures("db")


@pytest.mark.parametrize("leaving", [[0], [0, 1, 2, 3], [0, 1, 2, 3, 4]])
def test_the_deals_played_count_for_those_who_then_forfeit(leaving):
    tournament = drawn(5, variant="chiamata", format="tables")
    (match,) = playable(tournament)
    send(match, *[{"caller": 0, "partner": 0, "made": False}] * 4, forfeit=leaving)
    rows = table(step(tournament))
    assert [rows[name]["score"] for name in names(match)] == [-16, 4, 4, 4, 4]
    assert rows[names(match)[0]]["rank"] == 5


def test_leaving_a_table_earns_no_placing_points():
    tournament = drawn(3, variant="three-hand", format="tables", ranking="placings")
    match = send(playable(tournament)[0], {"points": [70, 40, 10]}, forfeit=[0])
    assert [table(tournament)[name]["score"] for name in names(match)] == [0, 3, 2]


@pytest.mark.parametrize(
    "stages",
    [
        [{"format": "knockout"}],
        [{"format": "knockout", "redraw": True}],
        [{"format": "double-knockout"}],
        [{"format": "round-robin", "qualify": 2}, {"format": "knockout"}],
        [{"format": "round-robin", "qualify": 2}, {"format": "round-robin"}],
    ],
)
def test_when_both_finalists_forfeit_there_is_no_champion(stages):
    def play(match):
        is_final = match.bracket == "final" or (match.bracket, match.rounds_to_final) == ("main", 0)
        if is_final or match.stage.number == 2:
            return send(match, forfeit=[0, 1])
        return favourite_wins(match)

    stages = [{"best_of": 1, **stage} for stage in stages]
    details = {"place_prizes": ["Ham", "Wine", "Bread"]}
    tournament = finish(drawn(3, stages=stages, details=details), play)
    assert ranks(tournament) == {"E1": 2, "E2": 2, "E3": 3}
    assert champions(tournament) == honours_of(tournament.club, [tournament])[0].champions == []
    assert open_ties(tournament) == []
    prizes = [prize.covered for prize in prizes_won(tournament).values()]
    assert prizes == [["Wine"], ["Wine"], ["Bread"]]


def test_a_champion_who_goes_home_is_still_the_champion():
    tournament = play_out(drawn(2, best_of=1))
    withdraw(entrant(tournament, "E1"), actor=None)
    assert ranks(step(tournament)) == {"E1": 1, "E2": 2}


def test_a_finalist_who_has_left_does_not_share_an_agreed_first_place():
    tournament = drawn(3, best_of=1)
    withdraw(entrant(tournament, "E1"), actor=None)
    end(tournament, actor=None)
    assert ranks(tournament) == {"E2": 1, "E3": 1, "E1": 3}


def test_the_only_survivor_of_a_heat_who_stays_wins_without_a_final():
    stages = [{"format": "knockout", "stop_at": 2, "best_of": 1}, {"format": "knockout"}]
    tournament = play_out(drawn(4, stages=stages), favourite_wins)
    withdraw(entrant(tournament, "E1"), actor=None)
    assert [card.name for card in champions(step(tournament))] == ["E2"]


def test_the_next_in_the_standings_takes_the_seat_of_a_finalist_who_leaves():
    tournament = final_table()
    leaver, second, third, fourth, *_ = table(tournament, 1)
    withdraw(entrant(tournament, leaver), actor=None)
    assert set(names(playable(tournament)[0])) == {second, third, fourth}
    assert ranks(finish(tournament))[leaver] == 4
    assert all(replay(stage.draws.get()).same for stage in tournament.stages.all())


def test_the_seat_skips_those_who_have_left_and_waits_for_a_tie():
    tournament = final_table(tiebreaks=())
    leaver, second, third, fourth, *level = table(tournament, 1)
    withdraw(entrant(tournament, fourth), actor=None)
    heirs = next_in_line(entrant(tournament, leaver))
    assert sorted(heirs) == sorted(entrant(tournament, name).pk for name in level)
    withdraw(entrant(tournament, leaver), actor=None)
    assert playable(tournament) == []
    settle_tie(tournament, [entrant(tournament, n).pk for n in level], "play-off", actor=None)
    assert set(names(playable(tournament)[0])) == {second, third, level[0]}


def test_no_seat_is_offered_once_the_final_has_begun():
    tournament = final_table()
    (match,) = playable(tournament)
    win(match)
    assert next_in_line(entrant(tournament, names(match)[0])) == []


def test_in_a_bracket_the_seat_is_passed_on_only_if_asked():
    stages = [{"format": "round-robin", "qualify": 2, "best_of": 1}, {"format": "knockout"}]
    tournament = step(play_out(drawn(3, stages=stages), favourite_wins))
    withdraw(entrant(tournament, "E1"), actor=None)
    assert match_of(tournament, "E1", "E2").outcome == "forfeit"
    withdraw(entrant(tournament, "E1"), actor=None, pass_seat_on=True)
    assert names(playable(tournament)[0]) == ["E2", "E3"]


def test_group_winners_who_are_level_are_asked_to_settle_first_place():
    tournament = play_out(drawn(4, format="round-robin", groups=2, best_of=1), favourite_wins)
    (tie,) = open_ties(tournament)
    order = [entrant(tournament, name).pk for name in ("E2", "E1")]
    assert (tie.decides, sorted(tie.entrants)) == ("first-place", sorted(order))
    settle_tie(tournament, order, "play-off", actor=None)
    assert [card.name for card in champions(step(tournament))] == ["E2"]


def test_a_swiss_latecomer_plays_and_the_first_algorithm_still_gives_it_the_bye():
    tournament = play_out(drawn(4, format="swiss", best_of=1))
    enter(tournament, "Late")
    assert match_of(step(tournament), "Late").outcome == ""
    stored = tournament.stages.get().draws.last()
    assert replay(stored).same
    old = draw(DrawRequest.from_json(stored.request | {"algorithm": 1}))
    assert [source.number for source in old.matches[-1].sources] == [5]


def test_a_baraonda_of_four_usually_stops_when_everyone_has_partnered_everyone():
    tournament = finish(drawn(4, variant="pairs", format="baraonda", best_of=1))
    pairs = [frozenset(side) for card in match_cards(tournament) for side in card.lineup]
    assert len(pairs) == len(set(pairs)) == 6
