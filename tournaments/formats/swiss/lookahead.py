"""Keeping the announced rounds playable when few opponents are left to meet.

The searches are bounded by steps and not by the clock, so that a seed replays.
"""

import random
from collections.abc import Iterable, Iterator
from itertools import islice

from tournaments.formats.swiss.contenders import Pair
from tournaments.formats.swiss.matching import Costs, cheapest_first, total

# For each place, a bit for every place that it has yet to meet.
Unmet = tuple[int, ...]

_MOST_CANDIDATES = 60
_STEPS_IN_A_TRY = 1500
_TRIES_FOR_A_CANDIDATE = 2
_TRIES_FOR_A_SCHEDULE = 12
_STEPS_IN_A_DRAW = 50_000


def look_ahead(best: list[Pair], fresh: Costs, rounds_left: int, rng: random.Random) -> list[Pair]:
    """The cheapest round of `fresh` pairs after which the others can be played, trying `best`
    first. When they cannot all be played without a rematch, as many as are found."""
    size = 2 * len(best)
    unmet = _toggled((0,) * size, fresh)
    choices = min(row.bit_count() for row in unmet)
    # Dirac's theorem: there is a round for as long as everyone has half the field left to meet.
    if 2 * (choices - rounds_left) >= size:
        return best

    search = _Search(rng)
    for ahead in range(min(rounds_left, choices - 1), 0, -1):
        if search.schedule(_toggled(unmet, best), ahead, _TRIES_FOR_A_CANDIDATE):
            return best
        if schedule := search.schedule(unmet, ahead + 1, _TRIES_FOR_A_SCHEDULE):
            for candidate in islice(cheapest_first(fresh, len(best)), _MOST_CANDIDATES):
                if search.schedule(_toggled(unmet, candidate), ahead, _TRIES_FOR_A_CANDIDATE):
                    return candidate
            return min(schedule, key=lambda pairs: total(fresh, pairs))
    return best


class _Search:
    """Depth-first search for rounds that share no pair, started afresh when it gets stuck."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.budget = _STEPS_IN_A_DRAW
        self.steps_left = 0
        self.dead_ends: set[tuple[Unmet, int]] = set()

    def schedule(self, unmet: Unmet, rounds: int, tries: int) -> list[list[Pair]] | None:
        for _ in range(tries):
            self.steps_left = allowed = min(_STEPS_IN_A_TRY, self.budget)
            found = self._rounds(unmet, rounds)
            self.budget -= allowed - self.steps_left
            if found:
                return found
        return None

    def _rounds(self, unmet: Unmet, rounds: int) -> list[list[Pair]] | None:
        if (unmet, rounds) in self.dead_ends or _overbooked(unmet, rounds) or _odd_island(unmet):
            return None
        everyone = (1 << len(unmet)) - 1
        for pairs in self._pairings(_with_one_pair_fixed(unmet, rounds), everyone):
            if rounds == 1:
                return [pairs]
            if later := self._rounds(_toggled(unmet, pairs), rounds - 1):
                return [pairs, *later]
        if self.steps_left > 0:
            self.dead_ends.add((unmet, rounds))
        return None

    def _pairings(self, unmet: Unmet, waiting: int) -> Iterator[list[Pair]]:
        if not waiting:
            yield []
            return
        self.steps_left -= 1
        place = min(_members(waiting), key=lambda p: (unmet[p] & waiting).bit_count())
        opponents = _members(unmet[place] & waiting)
        self.rng.shuffle(opponents)
        for opponent in opponents:
            if self.steps_left <= 0:
                return
            for pairs in self._pairings(unmet, waiting ^ (1 << place | 1 << opponent)):
                yield [(min(place, opponent), max(place, opponent)), *pairs]


def _with_one_pair_fixed(unmet: Unmet, rounds: int) -> Unmet:
    """Rounds can go in any order, so whoever needs every opponent may as well meet one now."""
    for place, row in enumerate(unmet):
        if row.bit_count() == rounds:
            return _toggled(unmet, [(place, opponent) for opponent in _members(row)[1:]])
    return unmet


def _overbooked(unmet: Unmet, rounds: int) -> bool:
    """Whether somebody is needed by more opponents than there are rounds."""
    needy = sum(1 << place for place, row in enumerate(unmet) if row.bit_count() == rounds)
    return any((row & needy).bit_count() > rounds for row in unmet)


def _odd_island(unmet: Unmet) -> bool:
    """Whether an odd number of places have only each other left to meet."""
    unseen = (1 << len(unmet)) - 1
    while unseen:
        island = shore = unseen & -unseen
        while shore:
            reached = 0
            for place in _members(shore):
                reached |= unmet[place]
            shore = reached & ~island
            island |= reached
        if island.bit_count() % 2:
            return True
        unseen ^= island
    return False


def _toggled(unmet: Unmet, pairs: Iterable[Pair]) -> Unmet:
    rows = list(unmet)
    for upper, lower in pairs:
        rows[upper] ^= 1 << lower
        rows[lower] ^= 1 << upper
    return tuple(rows)


def _members(bits: int) -> list[int]:
    return [place for place in range(bits.bit_length()) if bits >> place & 1]
