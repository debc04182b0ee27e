"""Swiss: nobody is knocked out, and each round pairs those with similar scores."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import ceil
from random import Random

from tournaments.formats import knockout
from tournaments.formats.draws import (
    Candidate,
    DrawRequest,
    DrawResult,
    field_of_round,
    matches_of_round,
)
from tournaments.formats.format import TWO_SIDED, Format, Latecomer
from tournaments.formats.options import BY_ROUND, COMMON, MATCH_POINTS, STANDINGS
from tournaments.formats.rotation.seating import Seating
from tournaments.formats.schemes import MOST_ROUNDS, SHORT_LENGTHS, Options, Scheme
from tournaments.formats.swiss.contenders import Contender
from tournaments.formats.swiss.pairing import pair_round


def _draw(
    request: DrawRequest, rng: Random, count_byes: Callable[[DrawRequest], Counter[int]]
) -> DrawResult:
    field = field_of_round(request, rng)
    if request.as_listed:
        return DrawResult(field, matches_of_round(request, _neighbours(len(field))))
    byes = count_byes(request)
    opponents = defaultdict(list)
    for seating in request.past:
        for first, second in seating.tables:
            opponents[first].append(second)
            opponents[second].append(first)
    if request.always_apart and request.round > 1:
        _count_clubmates_as_met(field, opponents)
    contenders = [
        Contender(c.seed, c.score, tuple(opponents[c.seed]), byes[c.seed], c.club) for c in field
    ]
    pairing = pair_round(contenders, request.later_rounds, rng)
    seating = Seating(tuple(pairing.pairs), () if pairing.bye is None else (pairing.bye,))
    return DrawResult(field, matches_of_round(request, seating))


def _byes_had(request: DrawRequest) -> Counter[int]:
    return request.rests


def _byes_and_absences(request: DrawRequest) -> Counter[int]:
    """Coming late, or missing a round, counts as half a bye: it must not earn a free win."""
    byes = _byes_had(request)
    rounds = Counter(seed for seating in request.past for seed in seating.players)
    seeds = (candidate.seed for candidate in request.field)
    return Counter({seed: 2 * byes[seed] + (rounds[seed] < len(request.past)) for seed in seeds})


def _neighbours(entrants: int) -> Seating:
    pairs = tuple((seed, seed + 1) for seed in range(1, entrants, 2))
    return Seating(pairs, (entrants,) if entrants % 2 else ())


def _count_clubmates_as_met(field: Sequence[Candidate], opponents: Mapping[int, list[int]]) -> None:
    """The pairing then avoids them as it avoids a rematch."""
    members = defaultdict(list)
    for candidate in field:
        members[candidate.club].append(candidate.seed)
    for candidate in field:
        opponents[candidate.seed].extend(members[candidate.club] if candidate.club else ())


def _most_rounds(entrants: int, size: int) -> int:
    """Beyond this, two entrants would have to meet again."""
    return entrants - 1 + entrants % 2


def _usual_rounds(entrants: int, size: int) -> int:
    """Enough to leave one entrant unbeaten."""
    return min(max((entrants - 1).bit_length(), 3), _most_rounds(entrants, size))


def _schemes(entrants: int, size: int) -> Iterator[Scheme]:
    for length in SHORT_LENGTHS:
        for rounds in range(3, min(entrants // 2, MOST_ROUNDS + 4) + 1):
            swiss: Options = {"format": "swiss", "rounds": rounds}
            matches, fewest = [entrants // 2] * rounds, rounds - entrants % 2
            if 1 << rounds >= entrants:  # or several would finish unbeaten
                yield Scheme("swiss", length, [swiss], matches, fewest, familiar=False)
            qualify = max(4, 2 * ceil(entrants / (1 << rounds)))  # twice the unbeaten
            qualify = 1 << (qualify - 1).bit_length()
            if 2 * qualify <= entrants:
                stages: list[Options] = [swiss | {"qualify": qualify}, {"format": "knockout"}]
                matches = matches + knockout.matches_by_round(qualify)
                yield Scheme("swiss-knockout", length, stages, matches, fewest, familiar=False)


FORMAT = Format(
    name="swiss",
    variants=TWO_SIDED,
    options=(*COMMON, *STANDINGS, *MATCH_POINTS, *BY_ROUND),
    algorithms=(
        partial(_draw, count_byes=_byes_had),
        partial(_draw, count_byes=_byes_and_absences),
    ),
    tiebreaks=("buchholz-cut-1", "buchholz", "game-difference", "point-difference"),
    lineups=((0, 1), (0,)),
    latecomer=Latecomer.JOINS_NEXT_ROUND,
    round_by_round=True,
    pairs_by_score=True,
    avoids_rematches=True,
    usual_rounds=_usual_rounds,
    most_rounds=_most_rounds,
    schemes=_schemes,
)
