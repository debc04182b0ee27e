"""Exact pairing of a set of places, as a minimum-weight perfect matching."""

import heapq
import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

import rustworkx

from tournaments.formats.swiss.contenders import Field, Pair

Costs = dict[Pair, int]

_LOT_BITS = 24


def price(field: Field, places: Sequence[int], rng: random.Random) -> Costs:
    """The cost of every pair among `places`, which are in ascending order.

    Each unit below outweighs a whole round of those before it. The lot leaves one cheapest round,
    so a seed replays however the library breaks ties.
    """
    tables = len(places) // 2
    repeats = {pair: field.repeats(*pair) for pair in combinations(places, 2)}
    scores = [field.scores[place] for place in places if place != field.phantom]
    most_repeats = max(repeats.values())

    gap = tables << _LOT_BITS
    higher_bye = gap * (tables * (max(scores) - min(scores)) ** 2 + 1)
    further_meeting = higher_bye * len(places)
    further_bye = further_meeting * (tables * most_repeats + 1)
    rematch = further_bye * (most_repeats + 1)

    costs = {}
    for (upper, lower), times in repeats.items():
        if lower == field.phantom:
            cost = times * further_bye + (lower - upper) * higher_bye
        else:
            cost = field.squared_gap(upper, lower) * gap
            if times:
                cost += rematch + (times - 1) * further_meeting
        costs[upper, lower] = cost + rng.getrandbits(_LOT_BITS)
    return costs


def total(costs: Costs, pairs: Iterable[Pair]) -> int:
    return sum(costs[pair] for pair in pairs)


def cheapest(costs: Costs) -> list[Pair]:
    """As many disjoint pairs as `costs` allows, at the least total cost."""
    places = sorted({place for pair in costs for place in pair})
    node = {place: index for index, place in enumerate(places)}
    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(places)
    graph.add_edges_from([(node[a], node[b], ceiling - cost) for (a, b), cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((places[min(edge)], places[max(edge)]) for edge in matched)


def cheapest_first(costs: Costs, tables: int) -> Iterator[list[Pair]]:
    """Every full round that `costs` allows, in order of cost, by Murty's partition."""
    queue: list[tuple[int, list[Pair], list[Pair], Costs]] = []

    def offer(kept: list[Pair], allowed: Costs) -> None:
        rest = cheapest(allowed)
        if len(kept) + len(rest) == tables:
            heapq.heappush(queue, (total(costs, kept + rest), kept, rest, allowed))

    offer([], costs)
    while queue:
        _, kept, rest, allowed = heapq.heappop(queue)
        yield kept + rest
        for index, dropped in enumerate(rest):
            offer(kept + rest[:index], {p: c for p, c in allowed.items() if p != dropped})
            allowed = {p: c for p, c in allowed.items() if set(p).isdisjoint(dropped)}
