from collections.abc import Sequence

from tournaments.formats.matches import Bracket, FromSeed, PlannedMatch, Source, loser_of, winner_of


def bracket_order(entrants: int) -> list[int]:
    """Seed numbers from the top of the bracket down. Those above `entrants` are byes.

    >>> bracket_order(8)
    [1, 8, 4, 5, 2, 7, 3, 6]
    """
    order = [1]
    while len(order) < entrants:
        total = 2 * len(order) + 1
        order = [seed for top in order for seed in (top, total - top)]
    return order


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
