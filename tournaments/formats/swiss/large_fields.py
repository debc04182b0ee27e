"""Pairing a large field without matching the whole graph, which takes cubic time.

Neighbours in score order make the least squared gaps that any round can have. So the round starts
that way, and only the tables around a rematch are paired again, exactly.
"""

import random
from collections.abc import Iterable
from itertools import chain

from tournaments.formats.swiss.contenders import Field, Pair
from tournaments.formats.swiss.matching import cheapest, price

# Tables on each side of a rematch: the first try, and the most that is searched for smaller gaps.
_FIRST_REACH = 2
_FULL_REACH = 16


def pair_in_windows(field: Field, rng: random.Random) -> Iterable[Pair] | None:
    """A round with no rematch, or None if that would take the whole graph after all."""
    order = list(range(field.phantom))
    bye = []
    if len(order) % 2:
        resting = next(p for p in reversed(order) if not field.repeats(p, field.phantom))
        bye.append((order.pop(resting), field.phantom))
    rng.shuffle(order)
    order.sort(key=field.scores.__getitem__, reverse=True)
    # Two lists and not one of pairs: thousands of new tuples would wake the garbage collector.
    uppers = list(map(min, order[::2], order[1::2]))
    lowers = list(map(max, order[::2], order[1::2]))
    least_gaps = list(map(field.squared_gap, uppers, lowers))

    settled = -1
    for index, pair in enumerate(zip(uppers, lowers, strict=True)):
        # A gap that grew at the edge of one window gets a window of its own.
        widened = index > settled and field.squared_gap(*pair) > least_gaps[index]
        if widened or field.repeats(*pair):
            reach = _mend(field, uppers, lowers, least_gaps, index, rng)
            if reach is None:
                return None
            settled = index + reach // 2
    return chain(zip(uppers, lowers, strict=True), bye)


def _mend(
    field: Field,
    uppers: list[int],
    lowers: list[int],
    least_gaps: list[int],
    centre: int,
    rng: random.Random,
) -> int | None:
    """Pair ever more tables around `centre` again until they are good, and say how far it went."""
    reach = _FIRST_REACH
    while reach <= centre or centre + reach < len(uppers) - 1:
        window = slice(max(centre - reach, 0), centre + reach + 1)
        places = sorted(uppers[window] + lowers[window])
        pairs = cheapest(price(field, places, rng))
        gaps = sum(field.squared_gap(*pair) for pair in pairs)
        close_enough = reach >= _FULL_REACH or gaps <= sum(least_gaps[window])
        if close_enough and not any(field.repeats(*pair) for pair in pairs):
            pairs.sort(key=lambda pair: -field.scores[pair[0]] - field.scores[pair[1]])
            uppers[window], lowers[window] = zip(*pairs, strict=True)
            return reach
        reach *= 2
    return None
