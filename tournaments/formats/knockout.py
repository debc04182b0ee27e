"""Knockout: one defeat is the end. Other brackets are built from its parts."""

from collections.abc import Iterator, Sequence
from random import Random

from tournaments.formats.draws import Candidate, DrawRequest, DrawResult, lot, with_seeds
from tournaments.formats.format import TWO_SIDED, Format, Latecomer
from tournaments.formats.matches import Bracket, FromSeed, PlannedMatch, Source, loser_of, winner_of
from tournaments.formats.options import COMMON, LONGER_FINALS
from tournaments.formats.schemes import LENGTHS, Scheme
from tournaments.formats.seeding import bracket_order, separate_clubs, separate_groups


def bracket_field(request: DrawRequest, rng: Random) -> tuple[Candidate, ...]:
    """Seeds that keep apart those who come from one group, or else from one club."""
    if request.field[0].from_position:
        places = [(c.entrant, c.from_group, c.from_position or 0) for c in request.field]
        return with_seeds(request, separate_groups(places))
    clubs = {candidate.entrant: candidate.club for candidate in request.field}
    protected = min(request.seeded, len(clubs) // 2)
    return with_seeds(request, separate_clubs(lot(request, rng), clubs, protected))


def seeded_lines(seeds: Sequence[Source]) -> list[Source]:
    """The first round's lines, with the byes facing the best seeds."""
    return [seeds[n - 1] if n <= len(seeds) else None for n in bracket_order(len(seeds))]


def elimination(
    lines: Sequence[Source], bracket: Bracket, first_round: int = 1
) -> list[list[PlannedMatch]]:
    """Round by round, the matches that reduce a power of two of lines to one."""
    rounds: list[list[PlannedMatch]] = []
    while len(lines) > 1:
        number = first_round + len(rounds)
        matches = [
            PlannedMatch(
                key=f"{bracket}-{number}-{index}",
                round=number,
                sources=pair,
                bracket=bracket,
                rounds_to_final=len(lines).bit_length() - 2,
            )
            for index, pair in enumerate(zip(lines[::2], lines[1::2], strict=True))
        ]
        rounds.append(matches)
        lines = [winner_of(match.key) for match in matches]
    return rounds


def knockout(
    entrants: int, *, third_place: bool = False, consolation: bool = False
) -> list[PlannedMatch]:
    lines = seeded_lines([FromSeed(number) for number in range(1, entrants + 1)])
    rounds = elimination(lines, Bracket.MAIN)
    matches = [match for matches in rounds for match in matches]
    if third_place and entrants >= 4:
        losers = tuple(loser_of(semi_final.key) for semi_final in rounds[-2])
        matches.append(PlannedMatch("third", len(rounds), losers, bracket=Bracket.THIRD_PLACE))
    # With four entrants, the match for third place is already the first-round losers' own.
    if consolation and entrants >= 4 and not (third_place and entrants == 4):
        matches += _consolation(rounds[0])
    return matches


def _consolation(first_round: Sequence[PlannedMatch]) -> list[PlannedMatch]:
    losers = [loser_of(match.key) for match in first_round if None not in match.sources]
    rounds = elimination(seeded_lines(losers), Bracket.CONSOLATION, first_round=2)
    return [match for matches in rounds for match in matches]


def _draw(request: DrawRequest, rng: Random) -> DrawResult:
    field = bracket_field(request, rng)
    extras = {"third_place": request.third_place, "consolation": request.consolation}
    return DrawResult(field, knockout(len(field), **extras))


def matches_by_round(entrants: int) -> list[int]:
    """Byes are left out.

    >>> matches_by_round(23)
    [7, 8, 4, 2, 1]
    """
    rounds = (entrants - 1).bit_length()
    return [entrants - (1 << rounds - 1), *(1 << n for n in reversed(range(rounds - 1)))]


def _schemes(entrants: int, size: int) -> Iterator[Scheme]:
    for length in LENGTHS:
        yield Scheme("knockout", length, [{"format": "knockout"}], matches_by_round(entrants), 1)


FORMAT = Format(
    name="knockout",
    variants=TWO_SIDED,
    options=(*COMMON, *LONGER_FINALS, "third_place", "consolation"),
    algorithms=(_draw,),
    latecomer=Latecomer.TAKES_A_BYE,
    knocks_out=True,
    allows_reentry=True,
    schemes=_schemes,
)
