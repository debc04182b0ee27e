"""The card games. Each is one value, and the checks and the replay read their rules from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from scoring.variants import CARDS, VARIANTS

ANY_FIGURE = range(-999_999, 1_000_000)


@dataclass(frozen=True, kw_only=True, eq=False)
class CardGame:
    name: str
    variants: tuple[str, ...] = ("pairs",)  # who can play it

    silent: bool = False  # partners usually may neither talk nor signal
    clockwise: bool = False

    # A game of tricks. Its deals have a fixed sum, which follows from these.
    ranks: str = ""  # strongest first
    values: Mapping[str, int] = field(default_factory=dict)  # by rank; any other is worth nothing
    parts: int = 1  # values are in so many parts of a point, and each side drops its fraction
    last_trick: int = 0  # in parts
    trumps: Literal["card", "suit", "none"] = "card"  # what a record gives to set them
    hand: int = 10  # the cards that a player holds, and so the tricks left once the stock is gone
    follows_suit: bool = False  # a player must, once the stock is gone
    french_pack: str = "french"  # how its cards are read in a pack with French suits

    # Any other game.
    figures: range = ANY_FIGURE  # what one side can score in a deal
    captures: bool = False  # a deal is scored from the piles, as in Scopa

    declarations: Sequence[int] = (0,)  # what one side can declare in a deal, in all

    # Where a game is several deals.
    usual_target: int | None = None
    # From so many points, a deal gives so many marks towards the target. Else it gives its points.
    marks: tuple[tuple[int, int], ...] = ()
    marks_for_all_tricks: int = 0

    # The usual match: so many deals that are added up, or else the best of so many games.
    usual_deals: int | None = None
    usual_best_of: int = 3
    minutes: int = 10  # for one of those deals, or one game to the usual target
    by_victory_points: bool = False  # its standings usually go by the margin of each match

    @cached_property
    def total(self) -> int:
        """The points that the sides of a deal share, or 0 if there is no fixed sum."""
        return (self.parts_of(CARDS) + self.last_trick) // self.parts

    @cached_property
    def possible_points(self) -> frozenset[int]:
        """Every figure that one side can take in a deal of tricks."""
        figures = {0, self.last_trick}
        for card in CARDS:
            figures |= {figure + self.parts_of([card]) for figure in figures}
        return frozenset(figure // self.parts for figure in figures)

    @property
    def goes_below_zero(self) -> bool:
        return not self.total and self.figures[0] < 0

    @property
    def takes_declarations(self) -> bool:
        """On top of a fixed sum. Where there is none, they are part of the score."""
        return bool(self.total and self.declarations[-1])

    def parts_of(self, cards: Iterable[str]) -> int:
        """
        >>> BRISCOLA.parts_of(["Ad", "Rs", "7b"]), TRESSETTE.parts_of(["Ad", "Rs", "7b"])
        (15, 4)
        """
        return sum(self.values.get(card[0], 0) for card in cards)

    def most_in_a_deal(self, *, declaring: bool) -> int:
        """The most that one deal can bring a side towards the target."""
        declared = self.declarations[-1] if declaring else 0
        return self.marks_for_all_tricks or (self.total or self.figures[-1]) + declared

    def marks_for(self, points: int, *, all_tricks: bool) -> int:
        """
        >>> [SUECA.marks_for(points, all_tricks=False) for points in (60, 61, 91, 120)]
        [0, 1, 2, 2]
        """
        if all_tricks and points:
            return self.marks_for_all_tricks
        return max((marks for least, marks in self.marks if points >= least), default=0)

    def pack(self, name: str) -> str:
        """The pack, as the notation knows it, of a table that plays this game with those cards."""
        return self.french_pack if name == "french" else name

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
TRESSETTE = CardGame(
    name="tressette",
    ranks="32ARCF7654",
    values={"A": 3, "3": 1, "2": 1, "R": 1, "C": 1, "F": 1},
    parts=3,
    last_trick=3,
    trumps="none",
    follows_suit=True,
    declarations=(0, 3, 4, *range(6, 25)),  # sums of 3s and 4s
    usual_target=21,
    minutes=25,
)
MARAFONE = replace(
    TRESSETTE,
    name="marafone",
    trumps="suit",
    declarations=(0, 3),
    usual_target=41,
    usual_best_of=1,
    minutes=45,
)
SUECA = CardGame(
    name="sueca",
    ranks="A7RCF65432",
    values={"A": 11, "7": 10, "R": 4, "C": 3, "F": 2},
    trumps="suit",
    follows_suit=True,
    french_pack="portuguese",
    usual_target=4,
    marks=((61, 1), (91, 2)),
    marks_for_all_tricks=4,
    usual_best_of=1,
    minutes=30,
)
SCOPA = CardGame(
    name="scopa",
    variants=("singles", "pairs"),
    figures=range(34),  # four points, the longest napola and a sweep with every capture but one
    captures=True,
    usual_target=11,
    minutes=15,
)
SCOPONE = replace(
    SCOPA, name="scopone", variants=("pairs",), usual_target=21, usual_best_of=1, minutes=35
)
BURRACO = CardGame(
    name="burraco",
    silent=True,
    clockwise=True,
    figures=range(-9995, 10_000, 5),
    usual_deals=3,
    by_victory_points=True,
    minutes=15,
)
OTHER = CardGame(
    name="other",
    variants=("singles", "pairs", "triples"),
    declarations=range(ANY_FIGURE.stop),
    usual_best_of=1,
    minutes=30,
)
CARD_GAMES = {
    game.name: game
    for game in (BRISCOLA, TRESSETTE, MARAFONE, SCOPA, SCOPONE, SUECA, BURRACO, OTHER)
}
