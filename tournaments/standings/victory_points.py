"""Victory points: two sides share 20, by the difference between their totals.

>>> table = VictoryTable(USUAL_MARGINS[3], deals=3, step=5)
>>> [table.earned(lead) for lead in (50, 55, -55, 1505)], table.rest, table.least_lead(14)
([10, 11, 9, 20], 14, 355)
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

LEVEL, ALL = 10, 20
# Burraco's, by the deals in a match: the largest difference that gives 10, 11 and so on up to 19.
USUAL_MARGINS = {
    2: (40, 120, 200, 300, 400, 500, 620, 740, 870, 1000),
    3: (50, 150, 250, 350, 500, 650, 800, 1000, 1250, 1500),
    4: (100, 300, 500, 700, 900, 1100, 1300, 1500, 1700, 2000),
}


@dataclass(frozen=True)
class VictoryTable:
    margins: Sequence[int]
    deals: int | None = None
    step: int = 1  # every score is a multiple of it

    @property
    def rest(self) -> int:
        """For a rest, or a win by forfeit."""
        return 12 if self.deals == 4 else 14

    def earned(self, lead: int) -> int:
        won = LEVEL + bisect_left(self.margins, abs(lead))
        return won if lead >= 0 else ALL - won

    def least_lead(self, earning: float) -> int:
        """The smallest that is worth so many. A match that is not played is credited with it."""
        if earning <= LEVEL:
            return 0
        return (self.margins[min(ceil(earning), ALL) - LEVEL - 1] // self.step + 1) * self.step

    @property
    def bands(self) -> list[tuple[str, str]]:
        """Each range of differences, and how the points are then shared."""
        ends = [*(f"\N{EN DASH}{margin}" for margin in self.margins), "+"]
        return [
            (f"{self.least_lead(won)}{end}", f"{won}-{ALL - won}")
            for won, end in enumerate(ends, LEVEL)
        ]
