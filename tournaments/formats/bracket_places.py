"""Places in a bracket: the further an entrant went, the higher."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from math import inf
from typing import TypeAlias

from tournaments.formats.matches import Bracket

Reach: TypeAlias = tuple[float, ...]

# Whoever can still win is level with the others who can: a bye is no lead.
STILL_IN: Reach = (inf, 1)
LEFT_UNBEATEN: Reach = (inf, 0)
LOST, OPEN, WON = range(3)
SIDE_BRACKETS = (Bracket.THIRD_PLACE, Bracket.CONSOLATION)


@dataclass(frozen=True, slots=True)
class Appearance:
    """An entrant's presence in one match. `won` is None while the match is open."""

    entrant: str
    bracket: str
    round: int
    won: bool | None


@dataclass(frozen=True, slots=True)
class Placing:
    entrant: str
    rank: int


def bracket_placings(
    entrants: Sequence[str], appearances: Sequence[Appearance], gone: Container[str] = ()
) -> list[Placing]:
    """Best first. Those who went out at the same point share a rank: 1, 2, 3, 3, 5...

    Whoever is `gone` comes after the others who are still in. If all have lost, nobody is first.
    """
    title: dict[str, Reach] = dict.fromkeys(entrants, ())  # once each, even after a rientro
    consolation = title.copy()
    main = [one.round for one in appearances if one.bracket == Bracket.MAIN]
    last_round = max(main, default=0)
    for appearance in appearances:
        best = consolation if appearance.bracket == Bracket.CONSOLATION else title
        best[appearance.entrant] = max(best[appearance.entrant], _reach(appearance, last_round))
    title |= {e: LEFT_UNBEATEN for e in title if title[e] == STILL_IN and e in gone}
    # The consolation bracket orders only those who got no further than the first round.
    reach = {
        entrant: (furthest, consolation[entrant] if furthest[:1] == (1,) else ())
        for entrant, furthest in title.items()
    }
    ordered = sorted(reach, key=reach.__getitem__, reverse=True)
    ranks: dict[tuple[Reach, Reach], int] = {}
    for position, entrant in enumerate(ordered, 1):
        has_lost = title[entrant][2:] == (LOST,)
        ranks.setdefault(reach[entrant], max(position, 1 + has_lost))
    return [Placing(entrant, ranks[reach[entrant]]) for entrant in ordered]


def _reach(appearance: Appearance, last_round: int) -> Reach:
    if appearance.won and (appearance.bracket, appearance.round) == (Bracket.MAIN, last_round):
        return STILL_IN  # no later match has been drawn for them
    if appearance.won is None and appearance.bracket not in SIDE_BRACKETS:
        return STILL_IN
    result = {False: LOST, None: OPEN, True: WON}[appearance.won]
    # An upper-bracket match is worth the round of the lower bracket that its loser drops into.
    round_ = 2 * appearance.round - 1 if appearance.bracket == Bracket.UPPER else appearance.round
    return (round_, appearance.bracket != Bracket.THIRD_PLACE, result)
