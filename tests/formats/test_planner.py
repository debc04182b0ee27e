from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.formats.planner import Evening, propose, remedies
from tournaments.formats.schemes import Length, Scheme

evenings = st.builds(
    Evening,
    variant=st.sampled_from(["singles", "pairs", "triples", "three-hand", "chiamata"]),
    entrants=st.integers(5, 300),
    tables=st.integers(1, 80),
    minutes=st.integers(30, 600),
    alone=st.booleans(),
)


def games_in(winners, best_of):
    needed = best_of // 2 + 1
    return next(n for n in range(1, best_of + 1) if needed in map(winners[:n].count, (0, 1)))


@pytest.mark.parametrize(("best_of", "tables"), [(1, 3), (3, 1), (3, 4), (5, 1), (5, 2)])
def test_the_slowest_table_is_the_average_over_every_way_the_games_can_go(best_of, tables):
    lengths = [games_in(winners, best_of) for winners in product((0, 1), repeat=best_of)]
    slowest = [max(room) for room in product(lengths, repeat=tables)]
    assert Length(best_of).slowest_of(tables) == pytest.approx(sum(slowest) / len(slowest))


def test_the_manuals_knockout_of_23_takes_two_hours_and_three_quarters():
    (knockout,) = [p for p in propose(Evening("pairs", 23, 8, 180)) if p.scheme.kind == "knockout"]
    assert (knockout.stages, knockout.minutes) == ([{"format": "knockout", "best_of": 3}], 165)


@pytest.mark.parametrize(("tables", "minutes"), [(50, 25), (4, 25), (3, 35), (1, 55)])
def test_matches_queue_when_tables_are_short(tables, minutes):
    assert Scheme("knockout", Length(1), [], [4, 0, 1], 1).minutes(tables, 10) == minutes


def test_the_format_in_which_everyone_plays_most_comes_first():
    best = propose(Evening("pairs", 6, 3, 180))[0]
    assert best.stages == [{"format": "round-robin", "best_of": 3}]


@pytest.mark.parametrize(("hours", "best"), [(2, "knockout"), (4, "groups-knockout")])
def test_128_pairs_are_first_offered_what_bars_play(hours, best):
    kinds = [p.scheme.kind for p in propose(Evening("pairs", 128, 64, hours * 60))]
    assert kinds[0] == best
    assert "swiss" in kinds


@given(evenings)
@settings(derandomize=True, deadline=None, max_examples=200)
def test_proposals_finish_in_time_or_else_each_remedy_is_enough(evening):
    if proposals := propose(evening):
        assert all(p.minutes <= evening.minutes and p.scheme.fewest_matches for p in proposals)
        return
    found = remedies(evening)
    assert not propose(replace(evening, minutes=found.minutes - 1))
    for name in ("minutes", "tables", "entrants"):
        if value := getattr(found, name):
            assert propose(replace(evening, **{name: value}))
