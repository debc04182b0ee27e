"""Drawn opponents: each entrant meets so many others, by lot. All rounds are made at the draw."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, product
from random import Random

from tournaments.formats import knockout
from tournaments.formats.calendar import planned_matches
from tournaments.formats.draws import DrawRequest, DrawResult, lot, with_seeds
from tournaments.formats.fixture_list import Pair, part_clubmates
from tournaments.formats.format import TWO_SIDED, Format
from tournaments.formats.matches import FromSeed, PlannedMatch
from tournaments.formats.options import MATCH, MATCH_POINTS, STANDINGS
from tournaments.formats.schemes import SHORT_LENGTHS, Options, Scheme

LARGEST_FINAL = 32


def some_rounds(entrants: int, each: int, rng: Random) -> list[list[Pair]]:
    """Rounds of a round robin between the seeds, chosen at random, that give `each` matches.

    The seeds stand in a ring of odd length. A round has one seed for its pivot, and pairs those at
    the same distance on either side of it. In an even field the last seed stands outside the ring
    and plays the pivot. In an odd field the pivot rests, and the pivots meet in one more round.
    """
    ring = entrants - 1 + entrants % 2

    def facing(pivot: int, distance: int) -> Pair:
        return (pivot + distance) % ring + 1, (pivot - distance) % ring + 1

    def around(pivot: int) -> list[Pair]:
        return [facing(pivot, distance) for distance in range(1, ring // 2 + 1)]

    if ring < entrants:
        return [[(pivot + 1, entrants), *around(pivot)] for pivot in rng.sample(range(ring), each)]
    # Pivots on opposite sides of 0 have not met, because 0 is the pivot of no round.
    distances = rng.sample(range(1, ring // 2 + 1), (each + 1) // 2)
    pivots = [side * distance for distance in distances for side in (1, -1)][:each]
    return [*map(around, pivots), [facing(0, distance) for distance in distances[: each // 2]]]


def _draw(request: DrawRequest, rng: Random) -> DrawResult:
    field = with_seeds(request, lot(replace(request, seeded=0), rng))  # nobody is seeded
    each = request.matches_each
    rounds = [pairs for pairs in some_rounds(len(field), each, rng) if pairs]
    apart = len(rounds) if request.always_apart else 1
    rounds = part_clubmates(rounds, {c.seed: c.club for c in field}, apart, rng)
    matches = planned_matches((n, a, b) for n, pairs in enumerate(rounds, 1) for a, b in pairs)
    played = Counter(seed for pairs in rounds for pair in pairs for seed in pair)
    matches += [_bye(c.seed, matches) for c in field if played[c.seed] < each]
    return DrawResult(field, matches)


def _bye(seed: int, matches: list[PlannedMatch]) -> PlannedMatch:
    """In the first round that the seed has free."""
    busy = {match.round for match in matches if FromSeed(seed) in match.sources}
    return PlannedMatch("bye", next(n for n in count(1) if n not in busy), (FromSeed(seed),), (0,))


def _schemes(entrants: int, size: int) -> Iterator[Scheme]:
    """Only those in which nobody needs a bye, and fewer than half the field is met."""
    through = min(1 << (entrants // 2).bit_length() - 1, LARGEST_FINAL)
    for each, length in product(range(3, 6), SHORT_LENGTHS):
        if 2 * each >= entrants or each * entrants % 2:
            continue
        stage: Options = {"format": "drawn", "matches_each": each}
        matches = [entrants // 2] * each + [each // 2] * (entrants % 2)
        if entrants <= 1 << each:  # or several would finish unbeaten
            yield Scheme("drawn", length, [stage], matches, each, familiar=False)
        stages: list[Options] = [stage | {"qualify": through}, {"format": "knockout"}]
        matches = matches + knockout.matches_by_round(through)
        yield Scheme("drawn-knockout", length, stages, matches, each, familiar=False)


FORMAT = Format(
    name="drawn",
    variants=TWO_SIDED,
    options=("keep_apart", *MATCH, *STANDINGS, *MATCH_POINTS, "matches_each", "bye_points"),
    algorithms=(_draw,),
    tiebreaks=("games-won", "game-difference", "point-difference"),
    lineups=((0, 1), (0,)),
    schemes=_schemes,
)
