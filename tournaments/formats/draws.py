"""What goes into a draw and what comes out, and the steps that several formats share."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from random import Random
from typing import Any, Self

from tournaments.formats.matches import FromSeed, PlannedMatch
from tournaments.formats.options import OPTIONS, HasOptions
from tournaments.formats.rotation.planning import plan_rounds
from tournaments.formats.rotation.seating import Seating, table_sizes


@dataclass(frozen=True)
class Candidate:
    entrant: str
    seed: int = 0  # given by the stage's first draw
    group: int | None = None
    club: str = ""  # those with the same one are kept apart
    score: float = 0
    from_group: int | None = None
    from_position: int | None = None  # set for a qualifier
    fixed_table: int | None = None


@dataclass(frozen=True)
class DrawRequest(HasOptions):
    format: str
    random_seed: int
    field: tuple[Candidate, ...]  # best first
    options: Mapping[str, Any]
    algorithm: int = 1  # the version of the format's draw
    seeded: int = 0  # so many keep their place in a first draw; the rest go by lot
    round: int = 1
    table_size: int = 2
    past: tuple[Seating, ...] = ()  # by seed number, with the rounds of a table carried over
    planned: tuple[Seating, ...] = ()  # by the draw before, starting with its own round
    calendar: Sequence[tuple[int, int, int]] = ()  # a round, and two places in the field from 1

    @property
    def later_rounds(self) -> int:
        return (self.rounds or 1) - self.round

    @property
    def rests(self) -> Counter[int]:
        return Counter(seed for seating in self.past for seed in seating.resting)

    @property
    def as_listed(self) -> bool:
        """Whether neighbours in the field meet. Qualifiers and later rounds have no list."""
        return self.seeding == "as-listed" and self.round == 1 and not self.field[0].from_position

    def to_json(self) -> dict[str, Any]:
        data = asdict(self)
        return {**data.pop("options"), **data}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        own = {name: value for name, value in data.items() if name not in OPTIONS}
        own["field"] = tuple(Candidate(**candidate) for candidate in data["field"])
        own |= {name: seatings_from_json(data[name]) for name in ("past", "planned")}
        return cls(**own, options={name: data[name] for name in OPTIONS if name in data})


@dataclass(frozen=True)
class DrawResult:
    field: tuple[Candidate, ...]  # each with its seed and group
    matches: list[PlannedMatch]
    planned: tuple[Seating, ...] = ()


def seatings_from_json(data: Sequence[Mapping[str, Any]]) -> tuple[Seating, ...]:
    return tuple(Seating(tuple(map(tuple, one["tables"])), tuple(one["resting"])) for one in data)


def lot(request: DrawRequest, rng: Random) -> list[str]:
    """The seeded entrants in their order, then the rest at random."""
    entrants = [candidate.entrant for candidate in request.field]
    heads, rest = entrants[: request.seeded], entrants[request.seeded :]
    return heads + rng.sample(rest, len(rest))


def with_seeds(request: DrawRequest, order: Sequence[str]) -> tuple[Candidate, ...]:
    """The field, numbered in this order."""
    candidates = {candidate.entrant: candidate for candidate in request.field}
    return tuple(replace(candidates[entrant], seed=seed) for seed, entrant in enumerate(order, 1))


def field_of_round(request: DrawRequest, rng: Random) -> tuple[Candidate, ...]:
    """Seeds are drawn for the first round, and kept after it."""
    return with_seeds(request, lot(request, rng)) if request.round == 1 else request.field


def matches_of_round(
    request: DrawRequest, seating: Seating, side_of: Callable[[int], int] = lambda seat: seat
) -> list[PlannedMatch]:
    """Whoever sits out has a match with one slot."""
    return [
        PlannedMatch(
            key=str(table[0]),
            round=request.round,
            sources=tuple(map(FromSeed, table)),
            sides=tuple(map(side_of, range(len(table)))),
        )
        for table in [*seating.tables, *((seed,) for seed in seating.resting)]
    ]


def draw_rotation(request: DrawRequest, rng: Random, *, partners: bool = False) -> DrawResult:
    """Plan every remaining round. The last plan is kept while the same people follow it."""
    field = field_of_round(request, rng)
    seeds = sorted(candidate.seed for candidate in field)
    sizes = table_sizes(len(seeds), request.table_size, sixes=request.tables_of_six)
    planned = request.planned[1:]
    if not _plan_holds(request, seeds, sum(sizes)):
        clubs = {candidate.seed: candidate.club for candidate in field if candidate.club}
        rounds = request.later_rounds + 1
        rules = {"partners": partners, "always_apart": request.always_apart}
        planned = tuple(plan_rounds(seeds, sizes, rounds, request.past, rng, clubs=clubs, **rules))
    matches = matches_of_round(request, planned[0], lambda seat: seat % 2 if partners else seat)
    return DrawResult(field, matches, planned)


def _plan_holds(request: DrawRequest, seeds: list[int], seats: int) -> bool:
    if len(request.planned) != request.later_rounds + 2:
        return False
    last, following = request.planned[:2]
    return (
        last.tables == request.past[-1].tables
        and sorted(following.players) == seeds
        and sum(map(len, following.tables)) == seats
    )
