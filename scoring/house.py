"""The house rules that change how a game is checked or scored."""

from dataclasses import dataclass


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

    def stake(self, bid: int, cappotto: bool) -> int:
        """What each opponent of the caller wins or loses."""
        _, factor = max((step for step in self.bid_multipliers if step[0] <= bid), default=(0, 1))
        return factor * (self.cappotto_multiplier if cappotto else 1)


NO_HOUSE_RULES = HouseRules()
