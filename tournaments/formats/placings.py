"""Places in a bracket: the further an entrant went, the higher."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tournaments.formats.plan import Bracket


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


def bracket_placings(entrants: Sequence[str], appearances: Iterable[Appearance]) -> list[Placing]:
    """Best first. Those who went out at the same point share a rank: 1, 2, 3, 3, 5..."""
    reach: dict[str, tuple[int, ...]] = dict.fromkeys(entrants, ())
    for appearance in appearances:
        reach[appearance.entrant] = max(reach[appearance.entrant], _reach(appearance))
    ordered = sorted(entrants, key=reach.__getitem__, reverse=True)
    ranks: dict[tuple[int, ...], int] = {}
    for position, entrant in enumerate(ordered, 1):
        ranks.setdefault(reach[entrant], position)
    return [Placing(entrant, ranks[reach[entrant]]) for entrant in ordered]


def _reach(appearance: Appearance) -> tuple[int, ...]:
    result = {False: 0, None: 1, True: 2}[appearance.won]
    return (appearance.round, appearance.bracket != Bracket.THIRD_PLACE, result)
