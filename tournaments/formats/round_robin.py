from collections.abc import Iterator, Mapping, Sequence

from tournaments.formats.matches import FromSeed, PlannedMatch


def circle(seeds: Sequence[int]) -> Iterator[list[tuple[int, int]]]:
    """Each round's pairs by the circle method. In an odd field one seed rests each round.

    >>> list(circle([1, 2, 3, 4]))
    [[(1, 4), (2, 3)], [(3, 1), (4, 2)], [(1, 2), (3, 4)]]
    """
    ring: list[int | None] = [*seeds] if len(seeds) % 2 == 0 else [None, *seeds]
    for index in range(len(ring) - 1):
        pairs = [(ring[i], ring[-1 - i]) for i in range(len(ring) // 2)]
        if index % 2:  # or the seed that never moves would always be side 0
            pairs[0] = pairs[0][::-1]
        yield [(a, b) for a, b in pairs if a is not None and b is not None]
        ring.insert(1, ring.pop())


def round_robin(
    seeds: Sequence[int],
    *,
    group: int | None = None,
    legs: int = 1,
    clubs: Mapping[int, str] | None = None,
) -> list[PlannedMatch]:
    """A second leg repeats the first with the sides exchanged."""
    club = clubs or {}

    def derbies(pairs: list[tuple[int, int]]) -> int:
        return sum(bool(club.get(a)) and club.get(a) == club.get(b) for a, b in pairs)

    rounds = list(circle(seeds))
    rounds.insert(0, rounds.pop(rounds.index(min(rounds, key=derbies))))
    if legs == 2:
        rounds += [[(b, a) for a, b in pairs] for pairs in rounds]
    return [
        PlannedMatch(f"{number}-{a}-{b}", number, (FromSeed(a), FromSeed(b)), group=group)
        for number, pairs in enumerate(rounds, 1)
        for a, b in pairs
    ]
