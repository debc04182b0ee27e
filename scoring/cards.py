"""The forty cards in their stored form, rank then suit: ``Ad``, ``3c``, ``Rs``."""

from collections.abc import Iterable, Sequence

RANKS = "A3RCF76542"  # strongest first
SUITS = "dcsb"
CARDS = tuple(rank + suit for suit in SUITS for rank in RANKS)
TWOS = frozenset("2" + suit for suit in SUITS)

_VALUES = {"A": 11, "3": 10, "R": 4, "C": 3, "F": 2}


def points_of(cards: Iterable[str]) -> int:
    """
    >>> points_of(["Ad", "Rs", "7b"])
    15
    """
    return sum(_VALUES.get(card[0], 0) for card in cards)


def winning_position(trick: Sequence[str], trumps: str) -> int:
    """Which card, from 0, takes the trick: the best trump, or else the best of the suit led.

    >>> winning_position(["Rd", "Ac", "3d"], trumps="b")
    2
    >>> winning_position(["Ad", "2b"], trumps="b")
    1
    """
    led = trick[0][1]
    best = max(trick, key=lambda card: (card[1] == trumps, card[1] == led, -RANKS.index(card[0])))
    return trick.index(best)


def _possible_totals() -> frozenset[int]:
    totals = {0}
    for card in CARDS:
        totals |= {total + points_of([card]) for total in totals}
    return frozenset(totals)


GAME_POINTS = points_of(CARDS)
POSSIBLE_TOTALS = _possible_totals()
