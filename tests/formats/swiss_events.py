"""Simulated Swiss events, and an exact matching to judge their rounds by."""

import random
from dataclasses import replace
from itertools import combinations

import rustworkx

from tournaments.formats.swiss.contenders import Contender
from tournaments.formats.swiss.pairing import pair_round


def newcomers(size):
    return [Contender(key, 0) for key in range(1, size + 1)]


def after(field, pairing, first_scores):
    """The standings once the round is played; `first_scores(a, b)` is a's share of the point."""
    played = {each.key: each for each in field}
    for a, b in pairing.pairs:
        share = first_scores(a, b)
        for key, other, points in ((a, b, share), (b, a, 1 - share)):
            each = played[key]
            played[key] = replace(
                each, score=each.score + points, opponents=(*each.opponents, other)
            )
    if pairing.bye is not None:
        each = played[pairing.bye]
        played[each.key] = replace(each, score=each.score + 1, byes=each.byes + 1)
    return sorted(played.values(), key=lambda each: (-each.score, each.key))


def play(size, rounds, seed, drawn=0.1):
    """Each round's field and pairing, with even chances and a share of `drawn` matches."""
    rng = random.Random(seed)
    field = newcomers(size)
    for rounds_left in reversed(range(rounds)):
        pairing = pair_round(field, rounds_left, rng)
        yield field, pairing
        field = after(
            field, pairing, lambda a, b: 0.5 if rng.random() < drawn else rng.randrange(2)
        )


def cost(field, pairs):
    """The rematches, and the sum of squared score gaps."""
    by_key = {each.key: each for each in field}
    return (
        sum(b in by_key[a].opponents for a, b in pairs),
        sum((by_key[a].score - by_key[b].score) ** 2 for a, b in pairs),
    )


def exact_cost(field, bye):
    """The least cost on the whole graph of all but `bye`, for scores in half points."""
    playing = [each for each in field if each.key != bye]
    graph = rustworkx.PyGraph()
    graph.add_nodes_from([each.key for each in playing])
    for (i, a), (j, b) in combinations(enumerate(playing), 2):
        penalty = 10**12 * (b.key in a.opponents) + round(2 * (a.score - b.score)) ** 2
        graph.add_edge(i, j, 10**13 - penalty)
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return cost(field, [(graph[i], graph[j]) for i, j in matched])
