"""Danese: first meets second, third meets fourth, and so on, even if they have met."""

from random import Random

from tournaments.formats.draws import DrawRequest, DrawResult, field_of_round, matches_of_round
from tournaments.formats.format import TWO_SIDED, Format, Latecomer
from tournaments.formats.options import BY_ROUND, MATCH, MATCH_POINTS, STANDINGS
from tournaments.formats.rotation.seating import Seating


def _draw(request: DrawRequest, rng: Random) -> DrawResult:
    field = field_of_round(request, rng)
    order, rests = [candidate.seed for candidate in field], request.rests
    if len(order) % 2:
        resting = min(reversed(order), key=rests.__getitem__)
        order.sort(key=resting.__eq__)
    seating = Seating.from_line(order, [2] * (len(order) // 2))
    return DrawResult(field, matches_of_round(request, seating))


FORMAT = Format(
    name="danese",
    variants=TWO_SIDED,
    options=("seeding", *MATCH, *STANDINGS, *MATCH_POINTS, *BY_ROUND),
    algorithms=(_draw,),
    tiebreaks=("point-difference", "head-to-head"),
    lineups=((0, 1), (0,)),
    latecomer=Latecomer.JOINS_NEXT_ROUND,
    round_by_round=True,
    pairs_by_score=True,
)
