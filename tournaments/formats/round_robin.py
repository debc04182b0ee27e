from collections.abc import Iterator, Sequence

from tournaments.formats.plan import FromSeed, PlannedMatch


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


def round_robin(seeds: Sequence[int], *, group: int | None = None) -> list[PlannedMatch]:
    return [
        PlannedMatch(f"{number}-{a}-{b}", number, (FromSeed(a), FromSeed(b)), group=group)
        for number, pairs in enumerate(circle(seeds), 1)
        for a, b in pairs
    ]
