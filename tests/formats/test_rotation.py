import random
from collections import Counter
from itertools import combinations, pairwise

import pytest

from tournaments.formats.rotation.designs import known_design
from tournaments.formats.rotation.planning import plan_rounds
from tournaments.formats.rotation.seating import Seating, table_sizes


def plan(field, size, rounds, *, past=(), seed=0, sixes=False, **options):
    """Plan for a field, or for that many players, and check that each round holds them all."""
    field = range(101, 101 + field) if isinstance(field, int) else field
    sizes = table_sizes(len(field), size, sixes=sixes)
    seatings = plan_rounds(field, sizes, rounds, past, random.Random(seed), **options)
    assert len(seatings) == rounds
    for seating in seatings:
        assert sorted(seating.players) == sorted(field)
        assert [len(table) for table in seating.tables] == sizes
    return seatings


def repeats(seatings, places=None):
    """How often two players meet again, at any places of a table or at the given ones."""
    met = [
        frozenset((table[one], table[two]))
        for seating in seatings
        for table in seating.tables
        for one, two in places or combinations(range(len(table)), 2)
    ]
    return len(met) - len(set(met))


PARTNERS = [(0, 2), (1, 3)]
OPPONENTS = [(0, 1), (1, 2), (2, 3), (3, 0)]


def spread(groups, field):
    counts = Counter(player for group in groups for player in group)
    return max(counts[player] for player in field) - min(counts[player] for player in field)


@pytest.mark.parametrize(
    ("players", "size", "sixes", "sizes"),
    [
        (11, 3, False, [3, 3, 3]),
        (3, 4, False, []),
        (12, 5, False, [5, 5]),
        (16, 5, True, [6, 5, 5]),
        (14, 5, True, [6, 6]),
        (4, 5, True, []),
        (9, 4, True, [4, 4]),
    ],
)
def test_as_few_as_possible_sit_out(players, size, sixes, sizes):
    assert table_sizes(players, size, sixes=sixes) == sizes


@pytest.mark.parametrize("players", [*range(12, 41), 101, 1000])
def test_six_rounds_of_baraonda_repeat_no_partner_from_12_and_no_opponent_from_14(players):
    for seed in range(3):
        seatings = plan(players, 4, 6, seed=seed, partners=True)
        assert repeats(seatings, PARTNERS) == 0
        assert players < 14 or repeats(seatings, OPPONENTS) == 0


@pytest.mark.parametrize(("players", "rounds"), [(4, 3), (5, 5), (8, 7)])
def test_in_a_small_baraonda_everyone_partners_everyone_once(players, rounds):
    assert repeats(plan(players, 4, rounds, partners=True), PARTNERS) == 0


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [(25, 5, 5), (25, 5, 6), (9, 3, 4), (15, 3, 7), (16, 4, 5), (30, 5, 6), (1003, 5, 6)],
)
def test_nobody_meets_twice_at_tables(players, size, rounds):
    for seed in range(3):
        assert repeats(plan(players, size, rounds, seed=seed)) == 0


@pytest.mark.parametrize(
    ("tables", "size", "rounds"),
    [(5, 3, 7), (6, 4, 7), (6, 5, 6), (4, 4, 5), (7, 5, 7), (8, 5, 8), (9, 5, 9), (16, 5, 16)],
)
def test_a_known_design_seats_everyone_and_repeats_nothing(tables, size, rounds):
    design = [Seating(seating, ()) for seating in known_design(tables, size, 20)]
    assert len(design) == rounds
    assert all(sorted(seating.players) == list(range(tables * size)) for seating in design)
    assert repeats(design) == 0


@pytest.mark.parametrize(("players", "size"), [(4, 3), (5, 4), (7, 4), (9, 5), (23, 3), (39, 5)])
def test_sitting_out_is_even_after_every_round_and_never_twice_running(players, size):
    seatings = plan(players, size, 7)
    rests = [seating.resting for seating in seatings]
    assert all(spread(rests[:played], seatings[0].players) <= 1 for played in range(1, 8))
    assert all(set(before).isdisjoint(after) for before, after in pairwise(rests))


@pytest.mark.parametrize("players", [63, 104])
def test_seats_at_tables_of_six_are_shared_evenly_in_a_roomy_field(players):
    seatings = plan(players, 5, 5, sixes=True)
    sixes = [table for seating in seatings for table in seating.tables if len(table) == 6]
    assert spread(sixes, seatings[0].players) <= 1


@pytest.mark.parametrize("played", range(1, 7))
def test_a_late_entrant_sits_out_only_when_the_others_have(played):
    past = plan(range(5), 4, played)
    seatings = plan([*range(5), 99], 4, 4, past=past, seed=played)
    turn = next(number for number, seating in enumerate(seatings) if 99 in seating.resting)
    rested = {player for seating in past + seatings[: turn + 1] for player in seating.resting}
    assert turn > 0
    assert rested >= set(range(5))
    assert spread([seating.resting for seating in past + seatings], range(5)) <= 1


def test_after_one_leaves_and_one_joins_the_rounds_played_are_not_repeated():
    past = plan(range(21), 4, 6, partners=True)[:3]
    seatings = past + plan(range(1, 22), 4, 3, past=past, partners=True)
    assert repeats(seatings, PARTNERS) == repeats(seatings, OPPONENTS) == 0


@pytest.mark.parametrize(("players", "size", "partners"), [(25, 5, False), (18, 4, True)])
def test_planning_again_before_each_round_loses_nothing(players, size, partners):
    past = []
    for left in range(6, 0, -1):
        past.append(plan(players, size, left, past=past, seed=left, partners=partners)[0])
    assert repeats(past, OPPONENTS if partners else None) == 0
    assert spread([seating.resting for seating in past], past[0].players) <= 1


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("players", [25, 37])
def test_clubmates_start_apart_at_no_cost(players, seed):
    clubs = {player: "ABCD"[player % 4] for player in range(players // 5 * 4)}
    seatings = plan(range(players), 5, 4, seed=seed, sixes=True, clubs=clubs)
    for table in seatings[0].tables:
        present = [clubs[player] for player in table if player in clubs]
        assert len(present) == len(set(present))
    assert repeats(seatings) == repeats(plan(players, 5, 4, sixes=True))


@pytest.mark.parametrize("past", [[], [Seating(((1, 2, 3, 4),), (5,))]])
def test_a_seed_replays_whatever_the_order_of_entry(past):
    first = plan(range(22), 4, 4, past=past, seed=1)
    assert first == plan(range(21, -1, -1), 4, 4, past=past, seed=1)
    assert first != plan(range(22), 4, 4, past=past, seed=2)


def test_with_too_few_for_a_table_everyone_sits_out():
    assert plan([2, 1], 4, 2) == [Seating((), (1, 2))] * 2


@pytest.mark.parametrize(
    ("field", "sizes", "message"),
    [([1, 1, 2, 3], [4], "twice"), ([1, 2, 3], [4], "cannot fill"), ([1, 2, 3], [3], "of four")],
)
def test_an_impossible_request_is_refused(field, sizes, message):
    with pytest.raises(ValueError, match=message):
        plan_rounds(field, sizes, 1, [], random.Random(0), partners=True)
