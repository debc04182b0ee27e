"""Mitchell and Danese, as draws alone."""

from collections import Counter
from random import Random

import pytest

from tournaments.formats.draws import Candidate, DrawRequest
from tournaments.formats.registry import draw
from tournaments.formats.rotation.seating import Seating


def rounds_of(fields, format_="mitchell", fixed=None):
    """For each round's seeds: who is at each table, and who rests."""
    past, planned, found = (), (), []
    for number, seeds in enumerate(fields, 1):
        field = tuple(Candidate(str(n), n, fixed_table=(fixed or {}).get(n)) for n in seeds)
        given = {"seeded": len(field), "round": number, "past": past, "planned": planned}
        result = draw(DrawRequest(format_, 1, field, {}, **given))
        seats = [(m.table, tuple(s.number for s in m.sources)) for m in result.matches]
        tables = [(table, own) for table, own in seats if len(own) == 2]
        resting = tuple(own[0] for _, own in seats if len(own) == 1)
        past += (Seating(tuple(own for _, own in tables), resting),)
        planned = result.planned
        assert sorted(past[-1].players) == sorted(seeds)
        found.append((dict(tables) if format_ == "mitchell" else past[-1].tables, resting))
    return found


def test_half_stay_and_the_others_move_up_and_rest_in_turn():
    assert rounds_of([range(1, 8)] * 3) == [
        ({1: (1, 4), 2: (2, 5), 3: (3, 6)}, (7,)),
        ({1: (1, 7), 2: (2, 4), 3: (3, 5)}, (6,)),
        ({1: (1, 6), 2: (2, 7), 3: (3, 4)}, (5,)),
    ]


@pytest.mark.parametrize("size", range(2, 22))
def test_a_whole_circuit_has_no_rematch_and_no_second_rest(size):
    rounds = rounds_of([range(1, size + 1)] * ((size + 1) // 2))
    pairs = [pair for tables, _ in rounds for pair in tables.values()]
    rests = [seed for _, resting in rounds for seed in resting]
    assert (len(set(pairs)), len(set(rests))) == (len(pairs), len(rests))
    assert all(pair[0] == table for tables, _ in rounds for table, pair in tables.items())


def test_a_fixed_table_is_part_of_the_circuit():
    first, second = rounds_of([range(1, 7)] * 2, fixed={6: 9})
    assert first[0] == {1: (1, 4), 2: (2, 5), 9: (6, 3)}
    assert second[0] == {1: (1, 3), 2: (2, 4), 9: (6, 5)}


@pytest.mark.parametrize("seed", range(150))
def test_whoever_comes_and_goes_nobody_meets_or_rests_twice(seed):
    rng = Random(seed)
    entered = rng.randint(14, 24)
    fields = [list(range(1, entered + 1))]
    for _ in range(3):
        late = range(entered + 1, (entered := entered + rng.randint(0, 2)) + 1)
        fields.append([*rng.sample(fields[-1], len(fields[-1]) - rng.randint(0, 2)), *late])
    rounds = rounds_of(fields)
    met = Counter(frozenset(pair) for tables, _ in rounds for pair in tables.values())
    rests = Counter(one for _, resting in rounds for one in resting)
    assert {*met.values(), *rests.values()} == {1}
    assert [len(resting) for _, resting in rounds] == [len(field) % 2 for field in fields]


def test_a_danese_pairs_neighbours_and_rests_the_lowest_who_has_not():
    assert rounds_of([[1, 2, 3, 4, 5], [2, 1, 4, 3, 5]], "danese") == [
        (((1, 2), (3, 4)), (5,)),
        (((2, 1), (4, 5)), (3,)),
    ]
