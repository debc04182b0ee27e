"""Where a rating's line and its band of uncertainty fall in a 340 by 190 drawing."""

from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.selectors.club.ratings import Estimate
from tournaments.standings.ratings import NEWCOMER_DEVIATION, NEWCOMER_MEAN

LEFT, RIGHT, TOP, BOTTOM = 46, 332, 10, 180
GRID = 200
MOST_STEPS = 100


@dataclass(frozen=True)
class RatingChart:
    levels: list[tuple[int, int]]  # a rating and its height
    line: str
    band: str


def rating_chart(history: Sequence[Estimate]) -> RatingChart:
    """From where every newcomer starts, then a step for each tournament, or for every few."""
    stride = -(-len(history) // MOST_STEPS)
    history = history[::-stride][::-1]  # counted from the end, so that today's rating is drawn
    steps = [Estimate(NEWCOMER_MEAN, NEWCOMER_DEVIATION), *history]
    lowest = min(step.low for step in steps) // GRID * GRID
    highest = -(-max(step.high for step in steps) // GRID) * GRID

    def height(rating: int) -> int:
        return round(BOTTOM - (rating - lowest) * (BOTTOM - TOP) / (highest - lowest))

    def points(ratings: list[int]) -> list[str]:
        pace = (RIGHT - LEFT) / len(history)
        return [f"{LEFT + n * pace:.1f},{height(rating)}" for n, rating in enumerate(ratings)]

    upper, lower = points([step.high for step in steps]), points([step.low for step in steps])
    return RatingChart(
        [(rating, height(rating)) for rating in range(lowest, highest + 1, GRID)],
        " ".join(points([step.value for step in steps])),
        " ".join([*upper, *reversed(lower)]),
    )
