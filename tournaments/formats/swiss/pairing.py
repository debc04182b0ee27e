"""Swiss pairing. Each aim gives way to those before it:

1. the fewest rematches;
2. no second bye while somebody has had none;
3. the announced rounds stay playable;
4. the bye goes to the lowest entrant;
5. the least sum of squared score gaps.

A lot decides between rounds that are equally good.
"""

import random
from collections.abc import Iterable, Sequence

from tournaments.formats.swiss.contenders import Contender, Field, Pair, Pairing
from tournaments.formats.swiss.large_fields import pair_in_windows
from tournaments.formats.swiss.lookahead import look_ahead
from tournaments.formats.swiss.matching import cheapest, price

_LARGEST_MATCHED_WHOLE = 64
_LARGEST_LOOKED_AHEAD = 32


def pair_round(field: Sequence[Contender], rounds_left: int, rng: random.Random) -> Pairing:
    """Pair the active entrants, given best first, with `rounds_left` announced after this one.

    >>> pair_round([Contender(key, 0) for key in (1, 2, 3, 4, 5)], 2, random.Random(0))
    Pairing(pairs=((1, 3), (2, 4)), bye=5)
    """
    if len(field) < 2:
        raise ValueError("A round needs at least two entrants.")
    by_place = Field(field)
    return by_place.pairing(_pair_places(by_place, rounds_left, rng))


def _pair_places(field: Field, rounds_left: int, rng: random.Random) -> Iterable[Pair]:
    if not any(field.scores) and not any(each.opponents or each.byes for each in field.contenders):
        return pair_opening(field)
    if len(field.places) > _LARGEST_MATCHED_WHOLE and (pairs := pair_in_windows(field, rng)):
        return pairs
    costs = price(field, field.places, rng)
    best = cheapest(costs)
    if len(field.places) > _LARGEST_LOOKED_AHEAD or any(field.repeats(*pair) for pair in best):
        return best
    fresh = {pair: cost for pair, cost in costs.items() if not field.repeats(*pair)}
    return look_ahead(best, fresh, rounds_left, rng)


def pair_opening(field: Field) -> list[Pair]:
    """The top half meets the bottom half, and the last seed has any bye.

    Clubmates change opponents with the nearest table that has nobody of their club. If there is
    none, the club has more than half the field and no round could do better.
    """
    clubs = [contender.club for contender in field.contenders]
    half = len(clubs) // 2
    opponents = list(range(half, 2 * half))
    at_every_table = set()
    for table, club in enumerate(clubs[:half]):
        if not club or club != clubs[opponents[table]] or club in at_every_table:
            continue
        nearby = (table + side * distance for distance in range(1, half) for side in (1, -1))
        for other in nearby:
            if 0 <= other < half and club not in (clubs[other], clubs[opponents[other]]):
                opponents[table], opponents[other] = opponents[other], opponents[table]
                break
        else:
            at_every_table.add(club)
    bye = [(2 * half, field.phantom)] if len(clubs) % 2 else []
    return [*enumerate(opponents), *bye]
