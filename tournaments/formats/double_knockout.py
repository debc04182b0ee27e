"""Double knockout: a first defeat drops an entrant into the lower bracket, a second is the end."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from tournaments.formats.draws import DrawRequest, DrawResult
from tournaments.formats.format import TWO_SIDED, Format, Latecomer
from tournaments.formats.knockout import (
    SEEDINGS,
    Seeding,
    elimination,
    first_lines,
    matches_by_round,
)
from tournaments.formats.matches import Bracket, PlannedMatch, Source, loser_of, winner_of
from tournaments.formats.options import COMMON, LONGER_FINALS
from tournaments.formats.schemes import LENGTHS, Options, Scheme


def double_knockout(
    entrants: int, *, second_final: bool = True, as_listed: bool = False
) -> list[PlannedMatch]:
    """Every match, byes included: the loser of a bye is a bye in the lower bracket."""
    upper = elimination(first_lines(entrants, as_listed=as_listed), Bracket.UPPER)
    lower = _lower_bracket(upper)
    upper_final = upper[-1][0].key
    challenger = winner_of(lower[-1].key) if lower else loser_of(upper_final)
    final = PlannedMatch(
        key="final",
        round=2 * len(upper),
        sources=(winner_of(upper_final), challenger),
        bracket=Bracket.FINAL,
        rounds_to_final=0,
    )
    matches = [*(match for matches in upper for match in matches), *lower, final]
    if second_final:
        # It is played only if the upper side lost the final, so each keeps its side.
        again = (loser_of(final.key), winner_of(final.key))
        matches.append(
            PlannedMatch(
                "second", final.round + 1, again, bracket=Bracket.SECOND_FINAL, rounds_to_final=0
            )
        )
    return matches


def _lower_bracket(upper: Sequence[Sequence[PlannedMatch]]) -> list[PlannedMatch]:
    """By turns, the survivors play each other and then those who have just dropped."""
    matches: list[PlannedMatch] = []
    last_round = 2 * len(upper) - 1

    def play(number: int, home: Sequence[Source], away: Sequence[Source]) -> list[Source]:
        played = [
            PlannedMatch(
                key=f"{Bracket.LOWER}-{number}-{index}",
                round=number,
                sources=pair,
                bracket=Bracket.LOWER,
                rounds_to_final=last_round - number,
            )
            for index, pair in enumerate(zip(home, away, strict=True))
        ]
        matches.extend(played)
        return [winner_of(match.key) for match in played]

    survivors: list[Source] = [loser_of(match.key) for match in upper[0]]
    for drop, feeders in enumerate(upper[1:], 1):
        survivors = play(2 * drop, survivors[::2], survivors[1::2])
        survivors = play(2 * drop + 1, _crossed(feeders, drop), survivors)
    return matches


def _crossed(feeders: Sequence[PlannedMatch], drop: int) -> list[Source]:
    """A round's losers, each sent to a quarter that those they have beaten were not sent to."""
    last, half = len(feeders) - 1, len(feeders) // 2
    # Unchanged, upside down, each half upside down, the halves exchanged.
    flip = (0, last, last ^ half, half)[drop % 4]
    return [loser_of(feeders[index ^ flip].key) for index in range(len(feeders))]


def _draw(seeding: Seeding, request: DrawRequest, rng: Random) -> DrawResult:
    field = seeding(request, rng, 1)
    options = {"second_final": request.second_final, "as_listed": request.as_listed}
    return DrawResult(field, double_knockout(len(field), **options))


def _schemes(entrants: int, size: int) -> Iterator[Scheme]:
    """The lower bracket runs a round behind the upper, and both finals are allowed for."""
    if entrants < 4:
        return
    first, second, *later = upper = matches_by_round(entrants)
    lower = [0, max(first - second, 0), min(first, second), *(n for n in later for _ in range(2))]
    upper += [0] * (len(lower) - len(upper))
    rounds = [*(above + below for above, below in zip(upper, lower, strict=True)), 1, 1]
    for length in LENGTHS:
        stages: list[Options] = [{"format": "double-knockout"}]
        yield Scheme("double-knockout", length, stages, rounds, 2, familiar=False)


FORMAT = Format(
    name="double-knockout",
    variants=TWO_SIDED,
    options=(*COMMON, *LONGER_FINALS, "second_final"),
    algorithms=tuple(partial(_draw, seeding) for seeding in SEEDINGS),
    latecomer=Latecomer.TAKES_A_BYE,
    knocks_out=True,
    schemes=_schemes,
)
