"""Mitchell: half of the field keeps its table, and the others move up one after each round.

Only the first round is drawn by lot, so the next one can be told before it is drawn. Each draw
leaves two things in `planned`: the circuit, and who was to meet whom.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count, islice, zip_longest
from random import Random
from typing import NamedTuple

from scoring.card_games import BURRACO
from tournaments.formats.draws import DrawRequest, DrawResult, field_of_round, matches_of_round
from tournaments.formats.format import TWO_SIDED, Format, Latecomer
from tournaments.formats.options import BY_ROUND, COMMON, MATCH_POINTS, STANDINGS
from tournaments.formats.rotation.seating import Seating
from tournaments.formats.schemes import Length, Options, Scheme, fewest_turns

NOBODY = 0
NEARBY = 100  # tables that are tried for an exchange
Clash = Callable[[int, int], bool]


class Table(NamedTuple):
    """Its number, and the seeds who are due at it."""

    number: int
    stays: int
    moves: int

    @property
    def seeds(self) -> tuple[int, ...]:
        return tuple(filter(None, (self.stays, self.moves)))


def _draw(request: DrawRequest, rng: Random) -> DrawResult:
    field = field_of_round(request, rng)
    seeds = [candidate.seed for candidate in field]
    fixed = {one.seed: one.fixed_table for one in field if one.fixed_table}
    met = {frozenset(table) for seating in request.past for table in seating.tables}
    clubs = {one.seed: one.club for one in field if one.club and not request.as_listed}

    def clash(one: int, other: int) -> bool:
        return frozenset((one, other)) in met or clubs.get(one, one) == clubs.get(other, other)

    if request.round == 1:
        circuit = _first_circuit(seeds, fixed, clash, as_listed=request.as_listed)
    else:
        circuit = _moved_up(_with_latecomers(_last_circuit(request), seeds, fixed))
    tables, resting = _fill_gaps(circuit, set(seeds), request.rests, clash)
    tables = _part(tables, clash)
    seating = Seating(tuple(table.seeds for table in tables), resting)
    numbers = zip_longest(matches_of_round(request, seating), _numbers(tables, fixed))
    matches = [replace(match, table=number) for match, number in numbers]
    return DrawResult(field, matches, (Seating(tuple(map(tuple, circuit)), ()), seating))


def _first_circuit(
    seeds: Sequence[int], fixed: Mapping[int, int], clash: Clash, *, as_listed: bool
) -> list[Table]:
    """The top seeds stay, and so never meet. In an odd field nobody stays at the last table."""
    half = len(seeds) // 2
    if as_listed:
        pairs = [
            sorted(seeds[2 * n : 2 * n + 2], key=lambda s: s not in fixed) for n in range(half)
        ]
        order = [*(pair[0] for pair in pairs), *(pair[1] for pair in pairs), *seeds[2 * half :]]
    else:
        order = sorted(seeds, key=lambda seed: seed not in fixed)
    keepers = {fixed[seed]: seed for seed in order[:half] if seed in fixed}
    free = (number for number in count(1) if number not in fixed.values())
    tables = sorted(
        Table(fixed[stays] if stays in keepers.values() else next(free), stays, moves)
        for stays, moves in zip(order[:half], order[half:], strict=False)
    )
    return _part(tables, clash) + [Table(next(free), NOBODY, seed) for seed in order[2 * half :]]


def _last_circuit(request: DrawRequest) -> list[Table]:
    """Two whom the organiser swapped go on from each other's places."""
    circuit, drawn = request.planned
    seated = dict(zip(drawn.players, request.past[-1].players, strict=False))
    return [
        Table(number, seated.get(stays, stays), seated.get(moves, moves))
        for number, stays, moves in circuit.tables
    ]


def _with_latecomers(
    circuit: Sequence[Table], seeds: Sequence[int], fixed: Mapping[int, int]
) -> list[Table]:
    """They take the empty seats, then those of absentees, and then new tables."""
    seats = [seed for table in circuit for seed in (table.stays, table.moves)]
    present = set(seeds)
    late = iter(sorted(present.difference(seats)))
    vacant = [at for at, seed in enumerate(seats) if seed not in present]
    for at, seed in zip(sorted(vacant, key=lambda at: seats[at] != NOBODY), late, strict=False):
        seats[at] = seed
    seats += late
    numbers = [table.number for table in circuit]
    taken = {*numbers, *fixed.values()}
    free = (number for number in count(1) if number not in taken)
    pairs = zip_longest(seats[::2], seats[1::2], fillvalue=NOBODY)
    return [Table(n, *pair) for n, pair in zip(chain(numbers, free), pairs, strict=False)]


def _moved_up(circuit: Sequence[Table]) -> list[Table]:
    return [table._replace(moves=circuit[at - 1].moves) for at, table in enumerate(circuit)]


def _fill_gaps(
    circuit: Sequence[Table], present: Collection[int], rests: Counter[int], clash: Clash
) -> tuple[list[Table], tuple[int, ...]]:
    """Those left without an opponent meet each other. At most one rests, and nobody out of turn."""
    tables = [
        Table(number, *(seed if seed in present else NOBODY for seed in seeds))
        for number, *seeds in circuit
    ]
    resting: tuple[int, ...] = ()
    if len(present) % 2:
        alone = [table.seeds[0] for table in tables if len(table.seeds) == 1]

        def turn(seat: tuple[Table, int]) -> tuple[int, bool, bool, bool]:
            table, seed = seat
            others = [other for other in table.seeds if other != seed]
            awkward = any(clash(other, alone[0]) for other in others)
            return rests[seed], bool(others), awkward, seed == table.stays

        _, seed = min(((table, seed) for table in tables[::-1] for seed in table.seeds), key=turn)
        resting = (seed,)
        tables = [Table(n, *(NOBODY if s == seed else s for s in seeds)) for n, *seeds in tables]
    # Those who keep a table are the hosts, as far as there are any.
    lone = sorted((t for t in tables if len(t.seeds) == 1), key=lambda table: not table.stays)
    hosts, guests = lone[: len(lone) // 2], lone[len(lone) // 2 :]
    joined = [Table(a.number, *a.seeds, *b.seeds) for a, b in zip(hosts, guests, strict=True)]
    return sorted([table for table in tables if len(table.seeds) == 2] + joined), resting


def _part(tables: Sequence[Table], clash: Clash) -> list[Table]:
    """Where two should not meet, the visitor changes places with another table's."""
    tables = list(tables)
    for at, table in enumerate(tables):
        if not clash(table.stays, table.moves):
            continue
        for near in islice(chain(range(at + 1, len(tables)), range(at)), NEARBY):
            other = tables[near]
            if not clash(table.stays, other.moves) and not clash(other.stays, table.moves):
                tables[at] = table._replace(moves=other.moves)
                tables[near] = other._replace(moves=table.moves)
                break
    return tables


def _numbers(tables: Sequence[Table], fixed: Mapping[int, int]) -> list[int | None]:
    """A fixed table that the circuit did not foresee changes places with the one that was due."""
    numbers: list[int | None] = [table.number for table in tables]
    claimed: set[int] = set()
    for at, table in enumerate(tables):
        if not (own := [fixed[seed] for seed in table.seeds if seed in fixed]):
            continue
        number = next((number for number in own if number not in claimed), None)
        if number:
            claimed.add(number)
            if number in numbers:
                numbers[numbers.index(number)] = numbers[at]
        numbers[at] = number
    return numbers


def _most_rounds(entrants: int, size: int) -> int:
    """By then those who move have been round every table."""
    return (entrants + 1) // 2


def _schemes(entrants: int, size: int) -> Iterator[Scheme]:
    for first, last in ((2, 1), (3, 1), (3, 2)):
        if first <= _most_rounds(entrants, size):
            stages: list[Options] = [
                {"format": "mitchell", "rounds": first},
                {"format": "danese", "rounds": last, "carry_over": True},
            ]
            matches = [entrants // 2] * (first + last)
            fewest = fewest_turns(entrants, size, first + last)
            yield Scheme("mitchell-danese", Length(1), stages, matches, fewest, game=BURRACO.name)


FORMAT = Format(
    name="mitchell",
    variants=TWO_SIDED,
    options=(*COMMON, *STANDINGS, *MATCH_POINTS, *BY_ROUND),
    algorithms=(_draw,),
    tiebreaks=("point-difference", "head-to-head"),
    lineups=((0, 1), (0,)),
    latecomer=Latecomer.JOINS_NEXT_ROUND,
    round_by_round=True,
    avoids_rematches=True,
    sets_tables=True,
    usual_rounds=lambda entrants, size: min(_most_rounds(entrants, size), 3),
    most_rounds=_most_rounds,
    schemes=_schemes,
)
