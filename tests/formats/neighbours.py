"""Neighbours: the first seed plays the second, the third plays the fourth, and so on."""

from tournaments.formats.draws import DrawResult, lot, with_seeds
from tournaments.formats.format import TWO_SIDED, Format
from tournaments.formats.matches import FromSeed, PlannedMatch
from tournaments.formats.options import COMMON, MATCH_POINTS, STANDINGS


def _draw(request, rng):
    field = with_seeds(request, lot(request, rng))
    matches = [
        PlannedMatch(f"{leg}-{seed}", leg, (FromSeed(seed), FromSeed(seed + 1)))
        for leg in range(1, request.legs + 1)
        for seed in range(1, len(field), 2)
    ]
    return DrawResult(field, matches)


FORMAT = Format(
    name="neighbours",
    variants=TWO_SIDED,
    options=(*COMMON, *STANDINGS, *MATCH_POINTS, "legs"),
    algorithms=(_draw,),
    tiebreaks=("game-difference",),
)
