"""Round robin: everyone meets everyone in their group, and all rounds are made at the draw."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from tournaments.formats import knockout
from tournaments.formats.draws import DrawRequest, DrawResult, lot, with_seeds
from tournaments.formats.format import TWO_SIDED, Format, Latecomer
from tournaments.formats.matches import FromSeed, PlannedMatch
from tournaments.formats.options import COMMON, MATCH_POINTS, STANDINGS
from tournaments.formats.schemes import LENGTHS, SHORT_LENGTHS, Scheme
from tournaments.formats.seeding import deal_groups

LARGEST_GROUP = 128
LARGEST_PROPOSED = 20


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
    always_apart: bool = False,
    as_listed: bool = False,
) -> list[PlannedMatch]:
    """A second leg repeats the first with the sides exchanged.

    Clubmates who are always kept apart do not play each other, unless they are the whole group.
    """
    club = clubs or {}

    def is_derby(pair: tuple[int, int]) -> bool:
        return bool(club.get(pair[0])) and club.get(pair[0]) == club.get(pair[1])

    rounds = list(circle(_neighbours_facing(seeds) if as_listed else seeds))
    if not as_listed:
        opening = min(rounds, key=lambda pairs: sum(map(is_derby, pairs)))
        rounds.insert(0, rounds.pop(rounds.index(opening)))
    if always_apart:
        kept = ([pair for pair in pairs if not is_derby(pair)] for pairs in rounds)
        rounds = list(filter(None, kept)) or rounds
    if legs == 2:
        rounds += [[(b, a) for a, b in pairs] for pairs in rounds]
    return [
        PlannedMatch(f"{number}-{a}-{b}", number, (FromSeed(a), FromSeed(b)), group=group)
        for number, pairs in enumerate(rounds, 1)
        for a, b in pairs
    ]


def _neighbours_facing(seeds: Sequence[int]) -> list[int]:
    """The order in which `circle` opens with neighbours, and any odd one out rests.

    >>> next(circle(_neighbours_facing([1, 2, 3, 4, 5])))
    [(1, 2), (3, 4)]
    """
    paired = len(seeds) - len(seeds) % 2
    return [*seeds[:paired:2], *seeds[1::2][::-1], *seeds[paired:]]


def _groups(request: DrawRequest, order: Sequence[str]) -> dict[str, int]:
    """Each entrant's group. As listed, the first group is filled before the second."""
    if request.groups == 1:
        return {}
    if request.as_listed:
        return {e: place * request.groups // len(order) + 1 for place, e in enumerate(order)}
    return deal_groups(order, request.groups, {c.entrant: c.club for c in request.field})


def _draw(request: DrawRequest, rng: Random) -> DrawResult:
    order = lot(request, rng)
    dealt = _groups(request, order)
    field = tuple(replace(c, group=dealt.get(c.entrant)) for c in with_seeds(request, order))
    groups = defaultdict(list)
    for candidate in field:
        groups[candidate.group].append(candidate.seed)
    clubs, legs = {c.seed: c.club for c in field}, 1 + request.home_and_away
    rules = {"always_apart": request.always_apart, "as_listed": request.as_listed}
    matches = [
        match
        for group in sorted(groups, key=lambda group: group or 0)
        for match in round_robin(groups[group], group=group, legs=legs, clubs=clubs, **rules)
    ]
    return DrawResult(field, matches)


def _schemes(entrants: int, size: int) -> Iterator[Scheme]:
    for length in LENGTHS if 3 <= entrants <= LARGEST_PROPOSED else ():
        rounds = _matches_by_round(entrants, 1)
        yield Scheme("round-robin", length, [{"format": "round-robin"}], rounds, entrants - 1)
    for length in SHORT_LENGTHS:
        for groups in sorted({entrants // members for members in range(3, 7)} - {0, 1}):
            yield Scheme(
                "groups-knockout",
                length,
                [{"format": "round-robin", "groups": groups, "qualify": 2}, {"format": "knockout"}],
                _matches_by_round(entrants, groups) + knockout.matches_by_round(2 * groups),
                entrants // groups - 1,
            )


def _matches_by_round(entrants: int, groups: int) -> list[int]:
    small, larger = divmod(entrants, groups)
    sizes = {small: groups - larger, small + 1: larger}
    return [
        sum(count * (size // 2) for size, count in sizes.items() if number < size - 1 + size % 2)
        for number in range(small + 1)
    ]


FORMAT = Format(
    name="round-robin",
    variants=TWO_SIDED,
    options=(
        *COMMON,
        *STANDINGS,
        *MATCH_POINTS,
        "groups",
        "home_and_away",
        "qualify_extra",
        "extra_from",
    ),
    algorithms=(_draw,),
    tiebreaks=("head-to-head", "game-difference", "games-won", "point-difference"),
    latecomer=Latecomer.JOINS_A_GROUP,
    all_play_all=True,
    schemes=_schemes,
)
