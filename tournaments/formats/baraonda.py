"""Baraonda: people enter alone, and change partner each round."""

from collections.abc import Iterator
from functools import partial

from tournaments.formats.draws import draw_rotation
from tournaments.formats.format import Format, Latecomer
from tournaments.formats.options import BY_ROUND, COMMON, MATCH_POINTS, STANDINGS
from tournaments.formats.schemes import MOST_ROUNDS, SHORT_LENGTHS, Options, Scheme, fewest_turns


def _schemes(people: int, size: int) -> Iterator[Scheme]:
    for length in SHORT_LENGTHS:
        for rounds in range(3, min(people - 1, MOST_ROUNDS) + 1):
            stage: Options = {"format": "baraonda", "rounds": rounds}
            fewest = fewest_turns(people, size, rounds)
            yield Scheme("baraonda", length, [stage], [people // size] * rounds, fewest)


FORMAT = Format(
    name="baraonda",
    variants=("pairs",),
    options=(*COMMON, *STANDINGS, *MATCH_POINTS, *BY_ROUND),
    algorithms=(partial(draw_rotation, partners=True),),
    tiebreaks=("game-difference", "point-difference"),
    lineups=((0, 1, 0, 1), (0,)),
    latecomer=Latecomer.JOINS_NEXT_ROUND,
    round_by_round=True,
    rotates=True,
    changes_partners=True,
    usual_rounds=lambda people, size: min(people - 1, 4),  # more would repeat a partner
    schemes=_schemes,
)
