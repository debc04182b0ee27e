"""Rearranging rounds that are all drawn at once, so that clubmates do not meet in them.

The matches between clubmates are struck out. A hill climb then finds matches for whoever is short
of one: each step adds a match and removes at most one that is in its way.
"""

from collections.abc import Callable, Mapping, Sequence
from random import Random

Pair = tuple[int, int]

PATIENCE = 20_000  # steps without one more match, before a climb gives up


def part_clubmates(
    rounds: list[list[Pair]], clubs: Mapping[int, str], apart: int, rng: Random
) -> list[list[Pair]]:
    """As many matches for each seed, with no clubmates together in the first `apart` rounds.

    Where the field does not allow that, as few meet as the search can manage.
    """

    def allowed(a: int, b: int, number: int) -> bool:
        return number >= apart or not clubs[a] or clubs[a] != clubs[b]

    derbies = [(a, n) for n, pairs in enumerate(rounds) for a, b in pairs if not allowed(a, b, n)]
    if not derbies:
        return rounds
    fixtures = _Fixtures(rounds, list(clubs))
    for seed, number in derbies:
        fixtures.remove(seed, number)

    def as_a_last_resort(a: int, b: int, number: int) -> bool:
        return allowed(a, b, number) or b in fixtures.short

    if fixtures.climb(allowed, rng) or fixtures.climb(as_a_last_resort, rng):
        return fixtures.by_round()
    return rounds


class _Fixtures:
    """Each seed's opponent in each round, and the seeds that have too few."""

    def __init__(self, rounds: Sequence[Sequence[Pair]], seeds: list[int]) -> None:
        self.seeds, self.rounds = seeds, range(len(rounds))
        self.opponents: dict[int, dict[int, int]] = {seed: {} for seed in seeds}
        for number, pairs in enumerate(rounds):
            for a, b in pairs:
                self.opponents[a][number], self.opponents[b][number] = b, a
        self.each = max(map(len, self.opponents.values()))
        self.short = [seed for seed in seeds if len(self.opponents[seed]) < self.each]
        self.missing = 0

    def add(self, a: int, b: int, number: int) -> None:
        self.missing -= 1
        for seed, other in ((a, b), (b, a)):
            self.opponents[seed][number] = other
            if len(self.opponents[seed]) == self.each:
                self.short.remove(seed)

    def remove(self, a: int, number: int) -> None:
        self.missing += 1
        for seed in (a, self.opponents[a][number]):
            if len(self.opponents[seed]) == self.each:
                self.short.append(seed)
            del self.opponents[seed][number]

    def climb(self, allowed: Callable[[int, int, int], bool], rng: Random) -> bool:
        """Whether every missing match was found."""
        idle = 0
        while self.missing and idle < PATIENCE:
            before = self.missing
            a = rng.choice(self.short)
            b = rng.choice(rng.choice((self.short, self.seeds)))
            number = rng.choice([n for n in self.rounds if n not in self.opponents[a]])
            if a != b and allowed(a, b, number):
                self._make_room_and_add(a, b, number, rng)
            idle = idle + 1 if self.missing == before else 0
        return not self.missing

    def _make_room_and_add(self, a: int, b: int, number: int, rng: Random) -> None:
        theirs = self.opponents[b]
        in_the_way = [n for n, opponent in theirs.items() if n == number or opponent == a]
        if not in_the_way and len(theirs) == self.each:
            in_the_way = [rng.choice(list(theirs))]
        if len(in_the_way) == 1:
            self.remove(b, in_the_way[0])
        if len(in_the_way) <= 1:
            self.add(a, b, number)

    def by_round(self) -> list[list[Pair]]:
        return [
            [
                (seed, own[number])
                for seed, own in self.opponents.items()
                if own.get(number, 0) > seed
            ]
            for number in self.rounds
        ]
