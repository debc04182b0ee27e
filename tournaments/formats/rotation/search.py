"""Local search over all the remaining rounds, swapping two seats of one round at a time."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from tournaments.formats.rotation.seating import Seating

# The cost of one repeat. A third meeting costs twice the second, and so on.
PARTNER = 10_000
OPPONENT = 10
LARGER_TABLE = 1
# Two who must be kept apart are priced as though they had already met this often.
APART = 50

# How readily a swap for the worse is taken, falling from hot to warm. The best plan is then
# polished cold, which is when the larger tables get shared out.
HOT, WARM, COLD = 0.5 * OPPONENT, 0.18 * OPPONENT, 0.2 * LARGER_TABLE
# Looking at no more seats than this for each swap keeps large fields linear.
CANDIDATES = 48

# For each player, what sitting with each other player once more would cost.
Prices = defaultdict[int, defaultdict[int, int]]


def improve(
    starts: Sequence[Sequence[Seating]],
    past: Sequence[Seating],
    partners: bool,
    steps: int,
    rng: random.Random,
    apart: Sequence[tuple[int, int]] = (),
) -> list[Seating]:
    """The cheapest plan found from any of `starts`. A step is one look at one seat.

    `apart` lists those who should never share a table, each pair in both orders.
    """
    results = []
    for start in starts:
        search = _Search(start, past, partners, apart)
        cost, plan = search.anneal(steps // len(starts), HOT, WARM, rng)
        if cost == search.lower_bound:
            return plan
        results.append(_Search(plan, past, partners, apart).anneal(steps // 10, COLD, COLD, rng))
    return min(results, key=lambda result: result[0])[1]


class _Search:
    """Holds a plan as one line of players for each round, with its cost kept up to date."""

    def __init__(
        self,
        start: Sequence[Seating],
        past: Sequence[Seating],
        partners: bool,
        apart: Sequence[tuple[int, int]],
    ) -> None:
        self.sizes = [len(table) for table in start[0].tables]
        self.lines = [list(seating.players) for seating in start]
        self.partners = partners
        self.prices: dict[int, Prices] = {
            weight: defaultdict(lambda: defaultdict(int)) for weight in (PARTNER, OPPONENT)
        }
        self.table_of = [table for table, size in enumerate(self.sizes) for _ in range(size)]
        self.seats = range(len(self.table_of))
        self.mates = [
            [(other, self.prices[weight], weight) for other, weight in mates]
            for mates in self._mates(self.sizes)
        ]
        smallest = min(self.sizes)
        self.is_larger = [self.sizes[table] > smallest for table in self.table_of]
        self.times_larger: Counter[int] = Counter()

        for seating in past:
            self._record(seating, smallest)
        self.lower_bound = self._lower_bound()
        for weight, prices in self.prices.items():
            for one, other in apart:
                prices[one][other] += APART * weight
        self.cost = sum(self._record(seating, smallest) for seating in start)

    def anneal(
        self, steps: int, first_heat: float, last_heat: float, rng: random.Random
    ) -> tuple[int, list[Seating]]:
        """The lowest cost reached, and its plan."""
        best_cost, best = self.cost, [line[:] for line in self.lines]
        left = steps
        while left > 0 and best_cost > self.lower_bound:
            heat = last_heat + (first_heat - last_heat) * left / steps
            troubled = list(self._troubled())
            rng.shuffle(troubled)
            left -= len(self.lines) * len(self.seats) // 2
            for line, seat in troubled:
                if left <= 0 or self.cost == self.lower_bound:
                    break
                other, change = self._choose(line, seat, heat, rng)
                left -= min(len(self.seats), CANDIDATES)
                if change > 0 and self.cost < best_cost:
                    best_cost, best = self.cost, [line[:] for line in self.lines]
                if other != seat:
                    self.cost += self._swap(line, seat, other)
            if self.cost < best_cost:
                best_cost, best = self.cost, [line[:] for line in self.lines]
        return best_cost, [Seating.from_line(line, self.sizes) for line in best]

    def _mates(self, sizes: Iterable[int]) -> Iterator[list[tuple[int, int]]]:
        """For each seat, the other seats of its table and the cost of repeating them."""
        first = 0
        for size in sizes:
            table = range(first, first + size)
            for seat in table:
                yield [
                    (other, PARTNER if self.partners and abs(seat - other) == 2 else OPPONENT)
                    for other in table
                    if other != seat
                ]
            first += size

    def _record(self, seating: Seating, smallest: int) -> int:
        """Count a round's meetings, and return what they cost."""
        cost = 0
        line = seating.players
        for seat, mates in enumerate(self._mates(map(len, seating.tables))):
            player = line[seat]
            for other, weight in mates:
                prices = self.prices[weight][player]
                cost += prices[line[other]] if seat < other else 0
                prices[line[other]] += weight
            if len(mates) >= smallest:
                cost += LARGER_TABLE * self.times_larger[player]
                self.times_larger[player] += 1
        return cost

    def _lower_bound(self) -> int:
        """The cost if the meetings to come could be spread evenly over all pairs."""
        field, rounds = set(self.lines[0]), len(self.lines)
        ends = Counter(weight for mates in self.mates for _, _, weight in mates)
        times = Counter(self.times_larger[player] for player in field)
        bound = LARGER_TABLE * _spread(rounds * sum(self.is_larger), times)
        for weight, prices in self.prices.items():
            met = Counter(
                price // weight
                for player in field
                for other, price in prices[player].items()
                if player < other and other in field
            )
            met[0] = math.comb(len(field), 2) - met.total()
            bound += weight * _spread(rounds * ends[weight] // 2, met)
        return bound

    def _troubled(self) -> Iterator[tuple[list[int], int]]:
        fewest = min(self.times_larger[player] for player in self.lines[0])
        for line in self.lines:
            for seat, mates in enumerate(self.mates):
                player = line[seat]
                if (self.is_larger[seat] and self.times_larger[player] > fewest + 1) or any(
                    prices[player][line[other]] > weight for other, prices, weight in mates
                ):
                    yield line, seat

    def _choose(
        self, line: list[int], seat: int, heat: float, rng: random.Random
    ) -> tuple[int, int]:
        """The seat to swap with, which may be the same one, and the change in cost."""
        many = len(self.seats) > CANDIDATES
        chosen, lowest = (seat, 0), -rng.expovariate(1 / heat)
        for other in rng.choices(self.seats, k=CANDIDATES) if many else self.seats:
            if self.table_of[other] != self.table_of[seat]:
                change = self._change(line, seat, other)
            elif self.partners and (seat - other) % 2:
                change = self._swap(line, seat, other)
                self._swap(line, seat, other)
            else:
                continue
            if change < 3 * OPPONENT and (score := change - rng.expovariate(1 / heat)) < lowest:
                chosen, lowest = (other, change), score
        return chosen

    def _change(self, line: list[int], here: int, there: int) -> int:
        """What a swap between two tables would cost, without making it."""
        one, two = line[here], line[there]
        change = 0
        for mate, prices, weight in self.mates[here]:
            price = prices[line[mate]]
            change += price[two] - price[one] + weight
        for mate, prices, weight in self.mates[there]:
            price = prices[line[mate]]
            change += price[one] - price[two] + weight
        if step := self.is_larger[here] - self.is_larger[there]:
            change += LARGER_TABLE * (step * (self.times_larger[two] - self.times_larger[one]) + 1)
        return change

    def _swap(self, line: list[int], here: int, there: int) -> int:
        one, two = line[here], line[there]
        return self._replace(line, here, two) + self._replace(line, there, one)

    def _replace(self, line: list[int], seat: int, coming: int) -> int:
        going, line[seat] = line[seat], coming
        change = 0
        for other, prices, weight in self.mates[seat]:
            mate = line[other]
            if mate in (going, coming):
                continue  # Two who swap at one table still meet as they did.
            price = prices[mate]
            prices[going][mate] = price[going] = price[going] - weight
            change += price[coming] - price[going]
            prices[coming][mate] = price[coming] = price[coming] + weight
        if self.is_larger[seat]:
            self.times_larger[going] -= 1
            change += LARGER_TABLE * (self.times_larger[coming] - self.times_larger[going])
            self.times_larger[coming] += 1
        return change


def _spread(items: int, heights: Counter[int]) -> int:
    """Put each item on the lowest pile, at the cost of its height. `heights` counts the piles."""
    cost = height = piles = 0
    while items:
        piles += heights[height]
        placed = min(items, piles)
        cost += placed * height
        items -= placed
        height += 1
    return cost
