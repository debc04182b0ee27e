"""One draw in any format. The same request always gives the same result."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from tournaments.formats.double_knockout import double_knockout
from tournaments.formats.knockout import knockout
from tournaments.formats.matches import FromSeed, PlannedMatch
from tournaments.formats.rotation import Seating, plan_rounds, table_sizes
from tournaments.formats.round_robin import round_robin
from tournaments.formats.seeding import deal_groups, separate_clubs, separate_groups
from tournaments.formats.swiss import Contender, pair_round


@dataclass(frozen=True)
class Candidate:
    entrant: str
    seed: int = 0  # given by the stage's first draw
    group: int | None = None
    club: str = ""  # equal ones are kept apart at first
    score: float = 0
    from_group: int | None = None
    from_position: int | None = None  # set for a qualifier


@dataclass(frozen=True)
class DrawRequest:
    format: str
    random_seed: int
    field: tuple[Candidate, ...]  # best first
    seeded: int = 0  # so many keep their place in a first draw; the rest go by lot
    round: int = 1
    rounds: int = 1
    groups: int = 1
    home_and_away: bool = False
    third_place: bool = False
    consolation: bool = False
    second_final: bool = True
    table_size: int = 2
    tables_of_six: bool = False
    past: tuple[Seating, ...] = ()  # by seed number
    planned: tuple[Seating, ...] = ()  # by the draw before, starting with its own round

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        field = tuple(Candidate(**candidate) for candidate in data["field"])
        past, planned = seatings_from_json(data["past"]), seatings_from_json(data["planned"])
        return cls(**{**data, "field": field, "past": past, "planned": planned})


@dataclass(frozen=True)
class DrawResult:
    field: tuple[Candidate, ...]  # each with its seed and group
    matches: list[PlannedMatch]
    planned: tuple[Seating, ...] = ()


def seatings_from_json(data: Sequence[Mapping[str, Any]]) -> tuple[Seating, ...]:
    return tuple(Seating(tuple(map(tuple, one["tables"])), tuple(one["resting"])) for one in data)


def draw(request: DrawRequest) -> DrawResult:
    rng = random.Random(request.random_seed)
    field = _seed(request, rng) if request.round == 1 else request.field
    match request.format:
        case "knockout":
            extras = {"third_place": request.third_place, "consolation": request.consolation}
            return DrawResult(field, knockout(len(field), **extras))
        case "double-knockout":
            return DrawResult(field, double_knockout(len(field), second_final=request.second_final))
        case "round-robin":
            return DrawResult(field, _groups(field, request.home_and_away))
        case "swiss":
            return DrawResult(field, _round(request, _swiss(request, field, rng)))
    planned = _rotation(request, field, rng)
    return DrawResult(field, _round(request, planned[0]), planned)


def _seed(request: DrawRequest, rng: random.Random) -> tuple[Candidate, ...]:
    candidates = {candidate.entrant: candidate for candidate in request.field}
    heads, rest = list(candidates)[: request.seeded], list(candidates)[request.seeded :]
    order = heads + rng.sample(rest, len(rest))
    clubs = {c.entrant: c.club for c in request.field}
    groups: Mapping[str, int] = {}
    if request.groups > 1:
        groups = deal_groups(order, request.groups, clubs)
    elif request.format.endswith("knockout") and request.field[0].from_position:
        places = [(c.entrant, c.from_group, c.from_position or 0) for c in request.field]
        order = separate_groups(places)
    elif request.format.endswith("knockout"):
        order = separate_clubs(order, clubs, protected=min(request.seeded, len(order) // 2))
    return tuple(
        replace(candidates[entrant], seed=seed, group=groups.get(entrant))
        for seed, entrant in enumerate(order, 1)
    )


def _groups(field: Sequence[Candidate], home_and_away: bool) -> list[PlannedMatch]:
    groups = defaultdict(list)
    for candidate in field:
        groups[candidate.group].append(candidate.seed)
    clubs = {candidate.seed: candidate.club for candidate in field}
    return [
        match
        for group in sorted(groups, key=lambda group: group or 0)
        for match in round_robin(groups[group], group=group, legs=1 + home_and_away, clubs=clubs)
    ]


def _swiss(request: DrawRequest, field: Sequence[Candidate], rng: random.Random) -> Seating:
    opponents, byes = defaultdict(list), defaultdict[int, int](int)
    for seating in request.past:
        for first, second in seating.tables:
            opponents[first].append(second)
            opponents[second].append(first)
        for seed in seating.resting:
            byes[seed] += 1
    contenders = [
        Contender(c.seed, c.score, tuple(opponents[c.seed]), byes[c.seed], c.club) for c in field
    ]
    pairing = pair_round(contenders, request.rounds - request.round, rng)
    return Seating(tuple(pairing.pairs), () if pairing.bye is None else (pairing.bye,))


def _rotation(
    request: DrawRequest, field: Sequence[Candidate], rng: random.Random
) -> tuple[Seating, ...]:
    seeds = sorted(candidate.seed for candidate in field)
    sizes = table_sizes(len(seeds), request.table_size, sixes=request.tables_of_six)
    rounds = request.rounds - request.round + 1
    if len(request.planned) == rounds + 1:
        last, following = request.planned[:2]
        as_planned = last.tables == request.past[-1].tables
        seated = [seed for table in following.tables for seed in table]
        same_field = sorted([*seated, *following.resting]) == seeds
        if as_planned and same_field and len(seated) == sum(sizes):
            return request.planned[1:]
    clubs = {candidate.seed: candidate.club for candidate in field if candidate.club}
    partners = request.format == "baraonda"
    return tuple(
        plan_rounds(seeds, sizes, rounds, request.past, rng, partners=partners, clubs=clubs)
    )


def _round(request: DrawRequest, seating: Seating) -> list[PlannedMatch]:
    """Whoever sits out has a match with one slot."""
    return [
        PlannedMatch(
            key=str(table[0]),
            round=request.round,
            sources=tuple(map(FromSeed, table)),
            sides=tuple(n % 2 if request.format == "baraonda" else n for n in range(len(table))),
        )
        for table in [*seating.tables, *((seed,) for seed in seating.resting)]
    ]
