"""What a Swiss draw takes and gives, and the field as the searches see it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

# Two places in the field, the better one first.
Pair = tuple[int, int]

_STEPS_IN_A_POINT = 1000
_MOST_STEPS = 1_000_000  # Keeps a matching's weights within rustworkx's 128 bits.


@dataclass(frozen=True, slots=True)
class Contender:
    """An active entrant. `opponents` may repeat, and may name entrants who have left."""

    key: int
    score: float
    opponents: tuple[int, ...] = ()
    byes: int = 0
    club: str = ""


@dataclass(frozen=True, slots=True)
class Pairing:
    """Keys by table, the top table first and the better-placed entrant first at each."""

    pairs: tuple[tuple[int, int], ...]
    bye: int | None


class Field:
    """The contenders by place, from 0, with scores as whole numbers so that sums are exact.

    An odd field has one more place, `phantom`: whoever is paired with it has the bye.
    """

    def __init__(self, contenders: Sequence[Contender]) -> None:
        self.contenders = contenders
        # Plain lists, since a large draw spends its time reading these in random order.
        self.keys = [contender.key for contender in contenders]
        self.opponents = [contender.opponents for contender in contenders]
        self.phantom = len(contenders)
        self.places = range(len(contenders) + len(contenders) % 2)
        self.fewest_byes = min(contender.byes for contender in contenders)
        scores = [contender.score for contender in contenders]
        lowest = min(scores)
        scale = min(_STEPS_IN_A_POINT, _MOST_STEPS / (max(scores) - lowest or 1))
        self.scores = [round((score - lowest) * scale) for score in scores]

    def repeats(self, upper: int, lower: int) -> int:
        """How often two have met; for the phantom, the byes that `upper` has had above others."""
        if lower == self.phantom:
            return self.contenders[upper].byes - self.fewest_byes
        return self.opponents[upper].count(self.keys[lower])

    def squared_gap(self, upper: int, lower: int) -> int:
        return (self.scores[upper] - self.scores[lower]) ** 2

    def pairing(self, pairs: Iterable[Pair]) -> Pairing:
        lower_of = [0] * self.phantom  # Place 0 is never the lower one of a pair.
        for upper, lower in pairs:
            lower_of[upper] = lower
        tables, bye = [], None
        for key, lower in zip(self.keys, lower_of, strict=True):
            if lower == self.phantom:
                bye = key
            elif lower:
                tables.append((key, self.keys[lower]))
        return Pairing(tuple(tables), bye)
