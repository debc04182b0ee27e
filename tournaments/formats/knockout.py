"""Knockout: one defeat is the end. Other brackets are built from its parts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from random import Random

from tournaments.formats.draws import Candidate, DrawRequest, DrawResult, lot, with_seeds
from tournaments.formats.format import TWO_SIDED, Format, Latecomer
from tournaments.formats.matches import Bracket, FromSeed, PlannedMatch, Source, loser_of, winner_of
from tournaments.formats.options import COMMON, LONGER_FINALS
from tournaments.formats.schemes import LENGTHS, Scheme
from tournaments.formats.seeding import (
    bracket_order,
    separate_after_byes,
    separate_clubs,
    separate_groups,
)


def bracket_field(request: DrawRequest, rng: Random, left: int = 1) -> tuple[Candidate, ...]:
    """Seeds that keep apart those who come from one group, or else from one club."""
    clubs = {candidate.entrant: candidate.club for candidate in request.field}
    if request.as_listed:
        return with_seeds(request, list(clubs))
    if request.field[0].from_position:
        places = [
            (c.entrant, c.club or c.entrant if request.always_apart else c.from_group, position)
            for c in request.field
            if (position := c.from_position)
        ]
        return with_seeds(request, separate_groups(places, left))
    order, protected = lot(request, rng), min(request.seeded, len(clubs) // 2)
    if request.always_apart:
        order = _spread_clubs(order, clubs, protected, left)
    return with_seeds(request, separate_clubs(order, clubs, protected, left))


def field_apart_after_byes(
    request: DrawRequest, rng: Random, left: int = 1
) -> tuple[Candidate, ...]:
    """As `bracket_field`, and nobody opens against a clubmate after a bye either."""
    field = bracket_field(request, rng, left)
    has_qualifiers = bool(field[0].from_position)
    if request.as_listed or request.redraw or (has_qualifiers and not request.always_apart):
        return field
    byes = len(bracket_order(len(field), left)) - len(field)
    clubs = {candidate.entrant: candidate.club for candidate in field}
    tiers = [(one.from_position, one.seed > byes) for one in field if has_qualifiers]
    protected = min(request.seeded, len(field) // 2)
    return with_seeds(request, separate_after_byes(list(clubs), clubs, protected, left, tiers))


Seeding = Callable[[DrawRequest, Random, int], tuple[Candidate, ...]]
SEEDINGS: tuple[Seeding, ...] = (bracket_field, field_apart_after_byes)  # oldest first


def _spread_clubs(
    order: Sequence[str], clubs: Mapping[str, str], protected: int, left: int
) -> list[str]:
    """Clubmates meet as late as they can. A protected seed is alone in its tier, so it stays."""
    places = [(e, clubs[e] or e, min(seed, protected + 1)) for seed, e in enumerate(order, 1)]
    return separate_groups(places, left)


def seeded_lines(seeds: Sequence[Source], left: int = 1) -> list[Source]:
    """The first round's lines, with the byes facing the best seeds."""
    return [seeds[n - 1] if n <= len(seeds) else None for n in bracket_order(len(seeds), left)]


def first_lines(entrants: int, left: int = 1, *, as_listed: bool = False) -> list[Source]:
    """As listed, the seeds fill the lines in order, and the last of them have the byes."""
    seeds: list[Source] = [FromSeed(number) for number in range(1, entrants + 1)]
    lines = seeded_lines(seeds, left)
    if not as_listed:
        return lines
    playing = entrants - lines.count(None)
    return seeds[:playing] + [line for seed in seeds[playing:] for line in (seed, None)]


def rounds_needed(entrants: int, left: int = 1) -> int:
    """
    >>> rounds_needed(16), rounds_needed(40, left=32), rounds_needed(13, left=3)
    (4, 1, 3)
    """
    return ((entrants - 1) // left).bit_length()


def elimination(
    lines: Sequence[Source], bracket: Bracket, first_round: int = 1, left: int = 1
) -> list[list[PlannedMatch]]:
    """Round by round, the matches that halve the lines until so many are `left`."""
    rounds: list[list[PlannedMatch]] = []
    while len(lines) > left:
        number = first_round + len(rounds)
        matches = [
            PlannedMatch(
                key=f"{bracket}-{number}-{index}",
                round=number,
                sources=pair,
                bracket=bracket,
                rounds_to_final=rounds_needed(len(lines), left) - 1,
            )
            for index, pair in enumerate(zip(lines[::2], lines[1::2], strict=True))
        ]
        rounds.append(matches)
        lines = [winner_of(match.key) for match in matches]
    return rounds


def knockout(
    entrants: int,
    *,
    third_place: bool = False,
    consolation: bool = False,
    left: int = 1,
    as_listed: bool = False,
) -> list[PlannedMatch]:
    rounds = elimination(first_lines(entrants, left, as_listed=as_listed), Bracket.MAIN, left=left)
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


def _draw(seeding: Seeding, request: DrawRequest, rng: Random) -> DrawResult:
    left = request.stop_at or 1
    if request.round > 1:
        return DrawResult(request.field, _round_drawn_afresh(request, left, rng))
    field = seeding(request, rng, left)
    matches = knockout(
        len(field),
        third_place=request.third_place,
        consolation=request.consolation,
        left=left,
        as_listed=request.as_listed,
    )
    return DrawResult(field, [m for m in matches if m.round == 1] if request.redraw else matches)


def _round_drawn_afresh(request: DrawRequest, left: int, rng: Random) -> list[PlannedMatch]:
    """The survivors meet by lot. A match that both sides forfeited leaves a bye."""
    candidates = {candidate.entrant: candidate for candidate in request.field}
    order, size = rng.sample(list(candidates), len(candidates)), left << request.later_rounds
    order = separate_clubs(order, {e: c.club for e, c in candidates.items()}, 0, size)
    seeds = [FromSeed(candidates[entrant].seed) for entrant in order]
    lines = [seeds[n - 1] if n <= len(seeds) else None for n in bracket_order(2 * size, size)]
    return elimination(lines, Bracket.MAIN, request.round, left)[0]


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
    options=(*COMMON, *LONGER_FINALS, "third_place", "consolation", "stop_at", "redraw"),
    algorithms=tuple(partial(_draw, seeding) for seeding in SEEDINGS),
    latecomer=Latecomer.TAKES_A_BYE,
    knocks_out=True,
    allows_reentry=True,
    schemes=_schemes,
)
