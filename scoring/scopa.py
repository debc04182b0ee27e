"""Scoring a deal of Scopa or Scopone from the cards that one side took."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import takewhile

from scoring.variants import CARDS, SUITS

DENARI, SETTEBELLO = "d", "7d"
PRIMIERA = {
    "7": 21,
    "6": 18,
    "A": 16,
    "5": 15,
    "4": 14,
    "3": 13,
    "2": 12,
    "R": 10,
    "C": 10,
    "F": 10,
}
RUN, SHORTEST_NAPOLA = "A234567FCR", 3


@dataclass(frozen=True)
class Pile:
    cards: int
    denari: int
    settebello: bool
    best: tuple[str, ...]  # for the primiera: its best card in each suit that it has
    napola: int  # what its run of denari is worth, where that counts

    @property
    def primiera(self) -> int:
        return sum(PRIMIERA[card[0]] for card in self.best)

    @property
    def claims(self) -> dict[str, tuple[int, ...]]:
        """What is compared for each point. A pile that lacks a suit loses to one with all four."""
        return {
            "cards": (self.cards,),
            "denari": (self.denari,),
            "settebello": (self.settebello,),
            "primiera": (len(self.best) == len(SUITS), self.primiera),
        }


@dataclass(frozen=True)
class Count:
    piles: tuple[Pile, Pile]
    takers: dict[str, int | None]  # the side that has each of the four points; None for a tie
    sweeps: tuple[int, ...]

    @property
    def points(self) -> tuple[int, ...]:
        won = list(self.takers.values())
        return tuple(
            won.count(side) + pile.napola + self.sweeps[side]
            for side, pile in enumerate(self.piles)
        )


def count_piles(
    taken: Collection[str], sweeps: tuple[int, ...] = (0, 0), *, napola: bool = False
) -> Count:
    """``taken`` is the pile of side 0. The other side has the rest.

    >>> count = count_piles(["7d", "7c", "7s", "7b", "Ad"], sweeps=(0, 1))
    >>> count.takers, count.points
    ({'cards': 1, 'denari': 1, 'settebello': 0, 'primiera': 0}, (2, 3))
    """
    first, second = _pile(set(taken), napola), _pile(set(CARDS).difference(taken), napola)
    theirs = second.claims
    takers = {
        name: None if ours == theirs[name] else int(ours < theirs[name])
        for name, ours in first.claims.items()
    }
    return Count((first, second), takers, sweeps)


def _pile(cards: set[str], napola: bool) -> Pile:
    best = (
        next((rank + suit for rank in PRIMIERA if rank + suit in cards), None) for suit in SUITS
    )
    run = len(list(takewhile(lambda rank: rank + DENARI in cards, RUN))) if napola else 0
    return Pile(
        cards=len(cards),
        denari=sum(card[1] == DENARI for card in cards),
        settebello=SETTEBELLO in cards,
        best=tuple(filter(None, best)),
        napola=run if run >= SHORTEST_NAPOLA else 0,
    )
