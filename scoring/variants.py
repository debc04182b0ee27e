"""The pack, the five ways to play with it, and the house rules."""

from dataclasses import dataclass

# The forty cards in their stored form, rank then suit: Ad, 3c, Rs.
SUITS = "dcsb"
CARDS = tuple(rank + suit for suit in SUITS for rank in "A3RCF76542")
TWOS = frozenset("2" + suit for suit in SUITS)


@dataclass(frozen=True)
class Variant:
    """How many play, on how many sides, for how many tricks. Seats count in playing order.

    >>> VARIANTS["pairs"].side_of(3)
    1
    """

    name: str
    players: int
    sides: int
    tricks: int

    def side_of(self, seat: int) -> int:
        # In chiamata every chair is a side, the sixth too; alliances last for one game.
        return seat if self.is_chiamata else seat % self.sides

    @property
    def is_chiamata(self) -> bool:
        return self.name == "chiamata"

    @property
    def twos_in_play(self) -> int:
        """A pack that does not divide among the players loses 2s until it does."""
        return len(TWOS) - (len(CARDS) - self.players * self.tricks)

    @property
    def cards(self) -> tuple[str, ...]:
        """Every card that may appear. Three-hand lists all four 2s, as any one may be out."""
        return tuple(card for card in CARDS if self.twos_in_play or card not in TWOS)


VARIANTS: dict[str, Variant] = {
    variant.name: variant
    for variant in (
        Variant("singles", players=2, sides=2, tricks=20),
        Variant("three-hand", players=3, sides=3, tricks=13),
        Variant("pairs", players=4, sides=2, tricks=10),
        Variant("chiamata", players=5, sides=5, tricks=8),
        Variant("triples", players=6, sides=2, tricks=6),
    )
}


@dataclass(frozen=True)
class HouseRules:
    """``bid_multipliers`` holds pairs of (from this bid, factor). Multipliers are for chiamata,
    as is ``all_pass``. It says whether a deal on which nobody bids is "redealt", redealt and
    "doubled", or "counted".

    >>> house = HouseRules(bid_multipliers=((71, 2), (81, 3)), cappotto_multiplier=2)
    >>> house.stake(bid=75, cappotto=False), house.stake(bid=81, cappotto=True)
    (2, 6)
    """

    trump_swap: bool = False
    bid_multipliers: tuple[tuple[int, int], ...] = ()
    cappotto_multiplier: int = 1
    all_pass: str = "redealt"
    game: str = "briscola"  # that of a record which names none
    game_name: str = ""  # what "other" is called
    game_target: int | None = None  # the score that ends a game of several deals
    lowest_wins: bool = False
    declarations: bool = True  # in a game that has them
    napola: bool = False

    def stake(self, bid: int, cappotto: bool) -> int:
        """What each opponent of the caller wins or loses."""
        _, factor = max((step for step in self.bid_multipliers if step[0] <= bid), default=(0, 1))
        return factor * (self.cappotto_multiplier if cappotto else 1)


NO_HOUSE_RULES = HouseRules()
