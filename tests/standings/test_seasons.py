from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.standings.seasons import Finish, LeagueRules, league_table


def evening(**places):
    return [Finish(place, [(name,)]) for name, place in places.items()]


def totals(evenings, rules):
    return {row.contender[0]: (row.rank, row.total) for row in league_table(evenings, rules)}


def test_a_shared_place_splits_the_points_of_the_places_it_fills():
    table = totals([evening(a=1, b=2, c=3, d=3, e=5)], LeagueRules([10, 8, 5], 1))
    assert table == {"a": (1, 11), "b": (2, 9), "c": (3, 3.5), "d": (3, 3.5), "e": (5, 1)}


def test_a_missed_evening_is_a_zero_that_is_dropped_first():
    evenings = [evening(a=1, b=2), evening(b=1), evening(a=1, b=2)]
    assert totals(evenings, LeagueRules([10, 6], dropped=1)) == {"a": (1, 20), "b": (2, 16)}


def test_the_best_evening_counts_however_many_are_to_be_dropped():
    evenings = [evening(a=1, b=2), evening(a=2)]
    assert totals(evenings, LeagueRules([10, 6], dropped=3)) == {"a": (1, 10), "b": (2, 6)}


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.integers(0, 4), min_size=1, max_size=12))
def test_ties_never_change_how_many_points_an_evening_gives_out(strengths):
    places = {str(n): 1 + sum(s > own for s in strengths) for n, own in enumerate(strengths)}
    rules = LeagueRules([10, 8, 6, 5, 1])
    given_out = sum(row.total for row in league_table([evening(**places)], rules))
    assert given_out == sum(rules.placing_points[: len(strengths)])
