"""Plans the remaining rounds.

A new stage is planned for numbered places, and the draw decides only who takes each place. So
the number of repeats depends on the size of the field, and never on the luck of a seed.
"""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import permutations
from types import MappingProxyType

from tournaments.formats.rotation.designs import known_design
from tournaments.formats.rotation.search import improve
from tournaments.formats.rotation.seating import Seating, share_rests

STEPS = 400_000
STEPS_PER_SEAT = 10
LARGEST_CLUB = 128  # so many of a club are kept apart, since the search prices each two of them


def plan_rounds(
    field: Sequence[int],
    sizes: Sequence[int],
    rounds: int,
    past: Sequence[Seating],
    rng: random.Random,
    *,
    partners: bool = False,
    clubs: Mapping[int, str] = MappingProxyType({}),
    always_apart: bool = False,
) -> list[Seating]:
    """The next `rounds` rounds for `field`, at tables of `sizes`, with the fewest repeats found.

    `past` may name players who have left, and lack late entrants. `partners` is for baraonda.
    `clubs` keeps clubmates apart in the stage's first round, or with `always_apart` in all.
    """
    if len(set(field)) < len(field):
        raise ValueError("A player is in the field twice.")
    if sum(sizes) > len(field):
        raise ValueError(f"{len(field)} players cannot fill {sum(sizes)} seats.")
    if partners and any(size != 4 for size in sizes):
        raise ValueError("Partners need tables of four.")
    field = sorted(field)
    if not sizes or rounds < 1:
        return [Seating((), tuple(field))] * rounds

    apart = _clubmates(clubs) if always_apart else []
    if not apart and all(sorted(seating.players) == field for seating in past):
        pattern = _pattern(len(field), tuple(sizes), len(past) + rounds, partners)
        names = _recognise(pattern, past) if past else _draw(pattern[0], field, clubs, rng)
        if names:
            return [seating.renamed(names) for seating in pattern[len(past) :]]

    start = _at_random(field, sizes, rounds, past, rng)
    plan = improve([start], past, partners, _steps(sizes, rounds), rng, apart)
    return [Seating(seating.tables, tuple(sorted(seating.resting))) for seating in plan]


def _clubmates(clubs: Mapping[int, str]) -> list[tuple[int, int]]:
    members = defaultdict(list)
    for player, club in clubs.items():
        members[club].append(player)
    return [pair for own in members.values() for pair in permutations(own[:LARGEST_CLUB], 2)]


@lru_cache(maxsize=32)
def _pattern(
    players: int, sizes: tuple[int, ...], rounds: int, partners: bool
) -> tuple[Seating, ...]:
    """A whole stage for the places 0, 1, 2..."""
    rng = random.Random(0)
    start = _at_random(range(players), sizes, rounds, [], rng)
    starts = [start]
    if design := known_design(len(sizes), min(sizes), rounds):
        # Shuffled, so that the larger tables do not always fall to the same players.
        design = [rng.sample(tables, len(tables)) for tables in design]
        starts.insert(0, [*map(_fitted, design, start), *start[len(design) :]])
    return tuple(improve(starts, [], partners, _steps(sizes, rounds), rng))


def _steps(sizes: Sequence[int], rounds: int) -> int:
    # One table offers few choices, and they are soon tried.
    return STEPS // (1 if len(sizes) > 1 else 20) + STEPS_PER_SEAT * sum(sizes) * rounds


def _at_random(
    field: Sequence[int],
    sizes: Sequence[int],
    rounds: int,
    past: Sequence[Seating],
    rng: random.Random,
) -> list[Seating]:
    plan = []
    for resting in share_rests(field, sum(sizes), rounds, past, rng):
        playing = sorted(set(field).difference(resting))
        rng.shuffle(playing)
        plan.append(Seating.from_line(playing + resting, sizes))
    return plan


def _fitted(tables: Sequence[Sequence[int]], shape: Seating) -> Seating:
    """A design's round with the sizes and rests of `shape`. Those it leaves out fill the gaps."""
    resting = set(shape.resting)
    placed = resting.union(*tables)
    spare = [player for player in shape.players if player not in placed]
    line = []
    for table, wanted in zip(tables, shape.tables, strict=True):
        line += [spare.pop() if player in resting else player for player in table]
        line += [spare.pop() for _ in wanted[len(table) :]]
    return Seating.from_line([*line, *shape.resting], [len(table) for table in shape.tables])


def _draw(
    first: Seating, field: Sequence[int], clubs: Mapping[int, str], rng: random.Random
) -> dict[int, int]:
    """Who takes each place. Those who rest are drawn first, so a club has no bearing on it."""
    drawn = rng.sample(field, len(field))
    names = {place: drawn.pop() for place in first.resting}
    members = defaultdict(list)
    for player in drawn:
        members[clubs.get(player) or player].append(player)

    # Dealing each club around the tables in turn spreads it as thinly as can be. The largest
    # goes last, because only the larger tables take part in the last time round.
    tables = [rng.sample(table, len(table)) for table in first.tables]
    rng.shuffle(tables)
    tables.sort(key=len, reverse=True)
    places = [table[turn] for turn in range(len(tables[0])) for table in tables if table[turn:]]
    players = [player for club in sorted(members.values(), key=len) for player in club]
    return names | dict(zip(places, players, strict=True))


def _recognise(pattern: Sequence[Seating], past: Sequence[Seating]) -> dict[int, int] | None:
    """Who holds each place, if the rounds so far have followed the pattern."""
    names: dict[int, int] = {}
    for planned, played in zip(pattern, past, strict=False):
        if list(map(len, planned.tables)) != list(map(len, played.tables)):
            return None
        for places, players in zip(planned.tables, played.tables, strict=True):
            for place, player in zip(places, players, strict=True):
                if names.setdefault(place, player) != player:
                    return None
    taken = set(names.values())
    if len(taken) < len(names):
        return None
    yet_to_play = (player for player in past[0].resting if player not in taken)
    return names | {place: next(yet_to_play) for place in pattern[0].resting if place not in names}
