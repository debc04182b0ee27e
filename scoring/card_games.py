"""The card games. Each is one value, and the checks and the replay read their rules from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from scoring.variants import CARDS, VARIANTS


@dataclass(frozen=True, kw_only=True)
class CardGame:
    name: str
    variants: tuple[str, ...]  # who can play it
    ranks: str  # strongest first
    values: Mapping[str, int]  # by rank; any other is worth nothing
    hand: int  # the cards that a player holds, and so the tricks left once the stock is gone
    follows_suit: bool = False  # a player must, once the stock is gone

    @cached_property
    def total(self) -> int:
        """The points that the sides of a deal share."""
        return self.points_of(CARDS)

    @cached_property
    def possible_points(self) -> frozenset[int]:
        """Every figure that one side can take in a deal."""
        figures = {0}
        for card in CARDS:
            figures |= {figure + self.points_of([card]) for figure in figures}
        return frozenset(figures)

    def points_of(self, cards: Iterable[str]) -> int:
        """
        >>> BRISCOLA.points_of(["Ad", "Rs", "7b"])
        15
        """
        return sum(self.values.get(card[0], 0) for card in cards)

    def winning_position(self, trick: Sequence[str], trumps: str) -> int:
        """Which card, from 0, takes the trick: the best trump, or else the best of the suit led.

        >>> BRISCOLA.winning_position(["Rd", "Ac", "3d"], trumps="b")
        2
        >>> BRISCOLA.winning_position(["Ad", "2b"], trumps="b")
        1
        """
        led, order = trick[0][1], self.ranks.index
        best = max(trick, key=lambda card: (card[1] == trumps, card[1] == led, -order(card[0])))
        return trick.index(best)


BRISCOLA = CardGame(
    name="briscola",
    variants=tuple(VARIANTS),
    ranks="A3RCF76542",
    values={"A": 11, "3": 10, "R": 4, "C": 3, "F": 2},
    hand=3,
)
CARD_GAMES = {game.name: game for game in (BRISCOLA,)}
