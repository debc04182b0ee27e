import json
from dataclasses import asdict, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.standings.meetings import by_entrant, bye, chiamata, forfeit, match, order
from tournaments.standings.ranking import (
    TIEBREAKS,
    Decision,
    Meeting,
    TableRules,
    rank,
    rank_across,
)

POINTS = TableRules(("point-difference",), bye=2)


def test_before_any_match_everyone_is_level_and_nothing_is_explained():
    rows = rank("ABCD", [], TableRules(tuple(TIEBREAKS)))
    assert [(row.rank, row.tie, row.decided_by) for row in rows] == [(1, None, None)] * 4


def test_a_round_missed_is_an_absence_worth_nothing():
    meetings = [match("AB", points=(140, 100)), match("AC", points=(130, 110), round=3)]
    present = [*meetings, match("BC", points=(125, 115), round=2)]
    row = by_entrant(rank("ABC", present, POINTS, rounds=3))["A"]
    assert (row.score, row.played, row.byes, row.losses) == (4, 2, 0, 0)
    assert (row.games_won, row.points_for, row.credited) == (4, 270, False)


@pytest.mark.parametrize("unplayed", [bye("A", round=2), forfeit("AC", round=2)])
def test_a_bye_or_a_walkover_is_credited_at_the_entrants_average(unplayed):
    row = rank("ABC", [match("AB", (2, 1), (200, 160)), unplayed], POINTS)[0]
    assert (row.entrant, row.score, row.wins, row.credited) == ("A", 4, 2, True)
    assert (row.games_won, row.games_lost, row.points_for, row.points_against) == (4, 2, 400, 320)


def test_a_side_that_forfeits_neither_gains_by_it_nor_loses_120_to_0():
    meetings = [match("AB", (1, 0), (70, 50)), forfeit("CA", round=2), forfeit("CB", round=3)]
    rows = by_entrant(rank("ABC", meetings, POINTS))
    assert (rows["A"].points_for, rows["A"].points_against, rows["A"].losses) == (120, 120, 1)
    assert (rows["B"].points_for, rows["B"].points_against) == (100, 140)
    assert rows["A"].credited


def test_a_bye_in_round_one_is_credited_at_everyones_average():
    row = by_entrant(rank("ABC", [match("AB", (1, 0), (70, 50)), bye("C")], POINTS))["C"]
    assert (row.points_for, row.points_against, row.games_won) == (60, 60, 0.5)


def test_two_sides_that_both_forfeit_both_lose():
    rows = rank("AB", [forfeit("AB", (None, None))], POINTS)
    assert [(row.rank, row.score, row.losses) for row in rows] == [(1, 0, 1)] * 2


def test_a_bye_worth_less_than_a_win_is_not_counted_as_one():
    (row,) = rank("A", [bye("A")], TableRules((), bye=1))
    assert (row.score, row.wins, row.byes) == (1, 0, 1)


def test_fractional_points_are_compared_exactly():
    meetings = [match("AX"), *(match("BY", (1, 1), round=n) for n in (1, 2, 3))]
    rows = rank("AB", meetings, TableRules((), win=0.3, draw=0.1))
    assert [(row.rank, row.score) for row in rows] == [(1, 0.3)] * 2


def test_partners_each_get_the_result_and_sitting_out_costs_nothing():
    meetings = [
        Meeting(1, (("A", "B"), ("C", "D")), "played", (1, 2), (1, 0), (70, 50)),
        bye("E"),
        Meeting(2, (("B", "C"), ("D", "E")), "played", (1, 2), (1, 0), (80, 40)),
        bye("A", round=2),
    ]
    rows = rank("ABCDE", meetings, TableRules(("points-scored",)))
    assert order(rows) == "BACDE"
    assert [row.score for row in rows] == [4, 4, 2, 0, 0]
    assert [row.points_for for row in rows] == [150, 140, 130, 90, 80]


def test_at_a_table_of_several_a_shared_first_is_a_draw_and_the_rest_lose():
    rows = by_entrant(rank("ABCDE", [chiamata("ABCDE", (3, 3, 0, -2, -4))], TableRules(())))
    assert [(rows[e].wins, rows[e].draws, rows[e].losses) for e in "ABC"] == [
        (0, 1, 0),
        (0, 1, 0),
        (0, 0, 1),
    ]


def test_chiamata_scores_are_summed_and_one_left_over_gets_their_own_average():
    meetings = [
        chiamata("ABCDE", (4, -1, -1, -1, -1)),
        bye("F"),
        chiamata("BCDEF", (2, 1, -1, -1, -1), round=2),
        bye("A", round=2),
    ]
    rows = rank("ABCDEF", meetings, TableRules((), ranking="scores"))
    assert [(row.score, row.rank) for row in rows] == [(8, 1), (1, 2), (0, 3)] + [(-2, 4)] * 3


def test_tables_of_five_and_six_give_the_same_range_of_placing_points():
    meetings = [chiamata("ABCDE", (3, 3, 0, -2, -4)), chiamata("UVWXYZ", (5, 3, 1, -1, -3, -5))]
    rows = by_entrant(rank("ABCDEUVWXYZ", meetings, TableRules((), ranking="placings")))
    assert [rows[e].score for e in "ABCDE"] == [4.5, 4.5, 3, 2, 1]
    assert [rows[e].score for e in "UVWXYZ"] == [5, 4.2, 3.4, 2.6, 1.8, 1]


@pytest.mark.parametrize(
    ("points", "ranking", "scores"),
    [((50, 40, 30), "scores", [50, 40, 30]), (None, "placings", [3, 2, 1])],
)
def test_three_hand_sums_card_points_or_else_falls_back_to_placings(points, ranking, scores):
    table = Meeting(1, (("A",), ("B",), ("C",)), "played", (1, 2, 3), (1, 0, 0), points)
    rows = rank("ABC", [table], TableRules((), ranking="scores"))
    assert ([row.score for row in rows], rows[0].ranking) == (scores, ranking)


def test_a_table_played_out_without_one_side_counts_for_all():
    table = Meeting(1, (("A",), ("B",), ("C",)), "forfeit", (1, 2, None), (1, 0, 0), (70, 50, 0))
    rows = rank("ABC", [table], TableRules((), ranking="scores"))
    assert [(row.score, row.credited) for row in rows] == [(70, False), (50, False), (0, False)]


def test_across_groups_two_wins_of_two_beat_three_of_four():
    rules = TableRules(("head-to-head", "buchholz", "game-difference"), bye=2)
    small = rank("A", [match("AB"), match("AC"), bye("A")], rules)
    large = rank("V", [match("VW"), match("VX"), match("VY"), match("ZV")], rules)
    rows = rank_across([*large, *small], rules)
    assert [(row.entrant, row.rank, row.score) for row in rows] == [("A", 1, 2), ("V", 2, 1.5)]
    assert rows[0].values == {"game-difference": 2}


def test_across_groups_equal_averages_are_level_until_the_organiser_decides():
    rules = TableRules(("head-to-head", "game-difference"))
    three = [match("AX"), match("XA", (2, 1)), match("XA", (2, 1))]
    six = [match("BX"), match("XB", (2, 1)), match("XB", (2, 1))] * 2
    thirds = [*rank("A", [*three, bye("A")], rules), *rank("B", six, rules)]
    assert [row.rank for row in rank_across(thirds, rules)] == [1, 1]
    rows = rank_across(thirds, rules, [Decision(("B", "A"), "play-off")])
    assert (order(rows), rows[0].decided_by, rows[0].tie.per_match) == ("BA", "play-off", True)


def test_across_groups_card_points_are_never_compared_with_placing_points():
    rules = TableRules((), ranking="scores")
    counted = rank("B", [match("AB", (1, 0), (70, 50))], rules)
    uncounted = rank("C", [match("CD", (1, 0))], rules)
    rows = rank_across([*counted, *uncounted], rules)
    assert [(row.entrant, row.score) for row in rows] == [("C", 2), ("B", 1)]


@pytest.mark.parametrize("rules", [TableRules(("height",)), TableRules((), ranking="height")])
def test_an_unknown_rule_is_refused_by_name(rules):
    with pytest.raises(ValueError, match="height"):
        rank("AB", [], rules)


@st.composite
def any_meeting(draw):
    entrants, round = draw(st.permutations("ABCDEF")), draw(st.integers(1, 4))
    games = draw(st.sampled_from([(2, 0), (2, 1), (1, 1)]))
    points = draw(st.sampled_from([None, (130, 110), (120, 120)]))
    partners = (tuple(entrants[:2]), tuple(entrants[2:4]))
    choices = [
        match(entrants, games, points, round),
        forfeit(entrants, round=round),
        bye(entrants[0], round),
        chiamata(entrants[:5], (2, 1, -1, -1, -1), round),
        Meeting(round, partners, "played", (1, 2), (2, 1), points),
    ]
    return draw(st.sampled_from(choices))


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    meetings=st.lists(any_meeting(), max_size=10),
    rules=st.builds(
        TableRules,
        tiebreaks=st.lists(st.sampled_from(list(TIEBREAKS)), unique=True).map(tuple),
        draw=st.sampled_from([1, 0.5]),
        bye=st.sampled_from([None, 1, 2]),
        ranking=st.sampled_from(["results", "scores", "placings"]),
    ),
    data=st.data(),
)
def test_the_order_of_entrants_and_of_meetings_is_irrelevant(meetings, rules, data):
    rows = rank("ABCDEF", meetings, rules, rounds=4)
    shuffled = data.draw(st.permutations("ABCDEF")), data.draw(st.permutations(meetings))
    assert rank(*shuffled, rules, rounds=4) == rows
    assert rank_across(rows[::-1], rules) == rank_across(rows, rules)
    stored = json.loads(
        json.dumps([asdict(replace(row, totals={}, summary=None, score_by=None)) for row in rows])
    )
    assert [row["score"] for row in stored] == sorted((row.score for row in rows), reverse=True)
