"""Scores that add up games, card points, or points for each score line."""

from dataclasses import replace

import pytest

from tests.standings.meetings import by_entrant, bye, forfeit, match, order
from tournaments.standings.ranking import TableRules, rank, rank_across
from tournaments.standings.score_lines import by_line, can_end, sweep

GAMES = TableRules((), ranking="games-won", sweep=3, bye=3)
CARDS = TableRules((), ranking="card-points", sweep=2)
LINES = TableRules((), score_points=by_line({"3-0": 3, "2-3": 1, "0-3": 0.5}), sweep=3, bye=3)


def scores(rows):
    return {row.entrant: row.score for row in rows}


def test_every_game_won_scores_even_in_a_lost_match():
    meetings = [match("AB", (3, 2)), match("CB", (3, 2)), match("AC", (0, 3))]
    assert scores(rank("ABC", meetings, GAMES)) == {"C": 6, "B": 4, "A": 3}


def test_a_line_without_points_of_its_own_gets_those_of_its_result():
    meetings = [match("AB", (3, 0)), match("CD", (3, 2)), match("EF", (1, 3)), match("GH", (2, 2))]
    assert scores(rank("ABCDEFGH", meetings, LINES)) == {
        "A": 3,
        "B": 0.5,
        "C": 2,
        "D": 1,
        "E": 0,
        "F": 2,
        "G": 1,
        "H": 1,
    }


@pytest.mark.parametrize("rules", [GAMES, LINES])
def test_where_games_count_a_forfeit_or_a_bye_is_the_widest_win(rules):
    rows = rank("ABCDE", [forfeit("AB"), bye("C"), forfeit("DE", (None, None))], rules)
    lines = {row.entrant: (row.score, row.wins, row.games_won, row.games_lost) for row in rows}
    assert lines == dict.fromkeys("AC", (3, 1, 3, 0)) | dict.fromkeys("BDE", (0, 0, 0, 3))


def test_under_card_points_a_round_not_played_is_an_average_and_a_forfeit_nothing():
    meetings = [match("AB", points=(150, 90)), forfeit("AB", round=2), bye("C")]
    rows = rank("ABC", meetings, CARDS)
    assert (
        scores(rows)
        == {row.entrant: row.points_for for row in rows}
        == {"A": 300, "C": 120, "B": 90}
    )


def test_card_points_give_way_to_games_while_a_match_lacks_them():
    meetings = [match("AB", (2, 1), (150, 210)), match("CD", (2, 0)), bye("E")]
    rows = rank("ABCDE", meetings, replace(CARDS, bye=100))
    assert scores(rows) == {"A": 2, "B": 1, "C": 2, "D": 0, "E": 1.25}
    assert {row.ranking for row in rows} == {"games-won"}


def test_groups_are_compared_on_games_if_one_of_them_lacks_card_points():
    _, with_points = rank("AB", [match("AB", (2, 0), (122, 118))], CARDS)
    _, without = rank("CD", [match("CD", (2, 1))], CARDS)
    assert scores(rank_across([with_points, without], CARDS)) == {"D": 1, "B": 0}


def test_matches_won_settle_a_tie_on_games():
    meetings = [match("AX", (3, 0)), match("AY", (0, 3)), match("BX", (2, 3)), match("BY", (1, 3))]
    rules = replace(GAMES, tiebreaks=("wins",))
    rows = by_entrant(rank("ABXY", meetings, rules))
    assert (rows["B"].rank, rows["B"].values) == (4, {"wins": 0})
    across = rank_across([rows["B"], rows["A"]], rules)
    assert (order(across), across[0].tie.values) == ("AB", (0.5, 0))


@pytest.mark.parametrize(
    ("length", "games"), [((5, None, None), 3), ((None, 4, None), 4), ((None, None, 121), 2)]
)
def test_the_widest_win_follows_the_length_of_a_match(length, games):
    assert sweep(*length) == games


def test_a_line_may_stop_short_of_the_end_but_not_run_past_it():
    lines = [(3, 2), (1, 1), (4, 0), (3, 3)]
    assert [can_end(line, 5, None) for line in lines] == [True, True, False, False]
    assert [can_end(line, None, 4) for line in lines] == [False, True, True, False]
