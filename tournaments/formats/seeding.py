"""Who goes where in a draw: dealing groups, and keeping apart those who know each other."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations


def bracket_order(entrants: int, left: int = 1) -> list[int]:
    """Seed numbers from the top of the bracket down. Those above `entrants` are byes.

    A bracket that stops when several are `left` has a branch for each of them.

    >>> bracket_order(8), bracket_order(5, left=3)
    ([1, 8, 4, 5, 2, 7, 3, 6], [1, 6, 2, 5, 3, 4])
    """
    order = [seed for seed in bracket_order(left) if seed <= left] if left > 1 else [1]
    while len(order) < entrants:
        total = 2 * len(order) + 1
        order = [seed for top in order for seed in (top, total - top)]
    return order


def deal_groups(order: Sequence[str], groups: int, clubs: Mapping[str, str]) -> dict[str, int]:
    """Each entrant's group, dealt in a snake. Swaps within a pot keep clubmates apart.

    >>> deal_groups("ABCDE", 2, {})
    {'A': 1, 'B': 2, 'C': 2, 'D': 1, 'E': 1}
    """
    pots: list[list[str]] = []
    for start in range(0, len(order), groups):
        pot = list(order[start : start + groups])
        pot += [""] * (groups - len(pot))
        pots.append(pot[::-1] if len(pots) % 2 else pot)
    _spread_clubs(pots, clubs)
    dealt = {entrant: group for pot in pots for group, entrant in enumerate(pot, 1)}
    return {entrant: dealt[entrant] for entrant in order}


def _spread_clubs(pots: list[list[str]], clubs: Mapping[str, str]) -> None:
    """Make exchanges, the weakest pot first, while one leaves fewer clubmates together."""
    present = Counter((clubs.get(e), group) for pot in pots for group, e in enumerate(pot))

    def relief(club: str | None, leaving: int, joining: int) -> int:
        return present[club, leaving] - 1 - present[club, joining] if club else 0

    improved = any(clubs.values())
    while improved:
        improved = False
        for pot in pots[:0:-1]:
            for a, b in combinations(range(len(pot)), 2):
                one, other = clubs.get(pot[a]), clubs.get(pot[b])
                if one != other and relief(one, a, b) + relief(other, b, a) > 0:
                    present.subtract([(one, a), (other, b)])
                    present.update([(one, b), (other, a)])
                    pot[a], pot[b] = pot[b], pot[a]
                    improved = True


def separate_clubs(
    order: Sequence[str], clubs: Mapping[str, str], protected: int, left: int = 1
) -> list[str]:
    """A seed order in which no clubmates are drawn to open against each other, if there is one.

    The first `protected` keep their seeds unless nothing else will do.
    """
    seeds = list(order)
    opponent = _first_opponents(len(seeds), left)
    byes = len(bracket_order(len(seeds), left)) - len(seeds)

    def club(seed: int | None) -> str:
        return "" if seed is None else clubs.get(seeds[seed], "")

    def clashes(seed: int) -> bool:
        return bool(club(seed)) and club(seed) == club(opponent.get(seed))

    def upset(exchange: tuple[int, int]) -> tuple[int, ...]:
        a, b = exchange
        moved_heads = (a < protected) + (b < protected)
        return (moved_heads, not clashes(b), (a < byes) != (b < byes), abs(a - b), -a)

    # The club with most clashes goes first, so that one exchange can mend another club's too.
    troubled = Counter(club(seed) for seed in opponent if clashes(seed))
    for seed in sorted(opponent, key=lambda seed: (-troubled[club(seed)], -seed)):
        if clashes(seed):
            exchanges = [
                (mate, other)
                for other in range(len(seeds))
                if club(seed) not in (club(other), club(opponent.get(other)))
                for mate in (seed, opponent[seed])
            ]
            if exchanges:
                a, b = min(exchanges, key=upset)
                seeds[a], seeds[b] = seeds[b], seeds[a]
    return seeds


def separate_after_byes(
    order: Sequence[str],
    clubs: Mapping[str, str],
    protected: int,
    left: int = 1,
    tiers: Sequence[Hashable] = (),
) -> list[str]:
    """Also keep one who has a bye from both of those who may be their first opponent.

    No exchange brings other clubmates together. With `tiers`, only seeds of one are exchanged.
    """
    seeds, circles = list(order), _opening_circles(len(order), left)
    byes = len(bracket_order(len(seeds), left)) - len(seeds)

    def club(seed: int) -> str:
        return clubs.get(seeds[seed], "")

    def fits(seed: int, place: int) -> bool:
        return not club(seed) or all(club(n) != club(seed) for n in circles[place] if n != place)

    def upset(exchange: tuple[int, int]) -> tuple[int, ...]:
        a, b = exchange
        return ((a < protected) + (b < protected), (a < byes) != (b < byes), abs(a - b), -a)

    for seed in reversed(range(len(seeds))):
        if fits(seed, seed):
            continue
        mates = [mate for mate in circles[seed] if club(mate) == club(seed)]
        exchanges = [
            (mate, other)
            for other in range(len(seeds))
            if club(other) != club(seed) and fits(seed, other)
            for mate in mates
            if fits(other, mate) and (not tiers or tiers[mate] == tiers[other])
        ]
        if exchanges:
            a, b = min(exchanges, key=upset)
            seeds[a], seeds[b] = seeds[b], seeds[a]
    return seeds


def _opening_circles(entrants: int, left: int) -> dict[int, list[int]]:
    """For each seed, from 0, those among whom somebody's first match may fall."""
    lines = [seed - 1 for seed in bracket_order(entrants, left)]
    size = 4 if len(lines) > 2 * left else 2
    circles = []
    for start in range(0, len(lines), size):
        present = [seed for seed in lines[start : start + size] if seed < entrants]
        circles += [present[:2], present[2:]] if len(present) == 4 else [present]
    return {seed: circle for circle in circles for seed in circle}


def _first_opponents(entrants: int, left: int) -> dict[int, int]:
    """Each seed's first opponent, from 0. Two neighbours with byes meet in round two."""
    lines = [seed - 1 for seed in bracket_order(entrants, left)]
    first_round = list(zip(lines[::2], lines[1::2], strict=False))
    pairs = [(top, bottom) for top, bottom in first_round if bottom < entrants]
    pairs += [
        (one[0], other[0])
        for one, other in zip(first_round[::2], first_round[1::2], strict=False)
        if min(one[1], other[1]) >= entrants and len(first_round) > left
    ]
    return dict(pairs) | {b: a for a, b in pairs}


@dataclass(slots=True)
class _Line:
    """A line of the bracket. Those of one `tier` deserve the same, and so may be exchanged."""

    tier: tuple[int, bool]  # the position in the group, and whether the first round is played
    entrant: str
    group: Hashable

    def exchange(self, other: "_Line") -> None:
        self.entrant, other.entrant = other.entrant, self.entrant
        self.group, other.group = other.group, self.group


def separate_groups(qualifiers: Sequence[tuple[str, Hashable, int]], left: int = 1) -> list[str]:
    """A seed order for (entrant, group, position), given best first, that parts group mates.

    Each group is shared evenly between the halves, then between their halves, and so on.
    """
    order = _in_equal_halves(bracket_order(len(qualifiers), left), left)
    byes = max(order) - len(qualifiers)
    lines = {
        seed: _Line((position, seed > byes), entrant, group)
        for seed, (entrant, group, position) in enumerate(qualifiers, 1)
    }
    half = len(order) // 2
    while half > 1:
        for start in range(0, len(order), 2 * half):
            top, bottom = (
                [lines[seed] for seed in sorted(order[first : first + half]) if seed in lines]
                for first in (start, start + half)
            )
            # Group winners move only when moving the others is not enough.
            for best_moved in (2, 1):
                while _even_out(top, bottom, best_moved) or _even_out(bottom, top, best_moved):
                    pass
        half //= 2
    _part_opponents([lines.get(seed) for seed in order])
    return [line.entrant for line in lines.values()]


def _in_equal_halves(order: Sequence[int], left: int) -> list[int]:
    """The lines of `left` branches, among empty branches of zeros that make a power of two."""
    size = len(order) // left
    branches = {order[start]: order[start : start + size] for start in range(0, len(order), size)}
    return [seed for top in bracket_order(left) for seed in branches.get(top, [0] * size)]


def _part_opponents(bracket: Sequence[_Line | None]) -> None:
    """Where even halves have left group mates face to face, make the nearest exchange instead."""
    facing = {
        place: (line, opponent)
        for place, line in enumerate(bracket)
        if line and (opponent := bracket[place ^ 1])
    }
    for place, (line, opponent) in reversed(facing.items()):
        if line.group == opponent.group:
            exchanges = [
                other
                for other, (rival, its_opponent) in facing.items()
                if rival.tier == line.tier and line.group not in (rival.group, its_opponent.group)
            ]
            if exchanges:
                line.exchange(facing[min(exchanges, key=place.__xor__)][0])


def _even_out(here: Sequence[_Line], there: Sequence[_Line], best_moved: int) -> bool:
    """Send one of a group that crowds `here` over `there`, by the shortest chain of exchanges."""
    excess = Counter(line.group for line in here)
    excess.subtract(line.group for line in there)
    members: dict[Hashable, list[_Line]] = defaultdict(list)
    for line in reversed(here):
        if line.tier[0] >= best_moved:
            members[line.group].append(line)
    for crowded in (group for group in excess if excess[group] > 1):
        tiers = defaultdict(list)
        for line in reversed(there):
            tiers[line.tier].append(line)
        chains: dict[Hashable, list[tuple[_Line, _Line]]] = {crowded: []}
        queue = deque([crowded])
        while queue:
            group = queue.popleft()
            if excess[crowded] - excess[group] > 2:
                for a, b in chains[group]:
                    a.exchange(b)
                return True
            for leaving in members[group]:
                for coming in tiers.pop(leaving.tier, []):
                    if coming.group not in chains:
                        chains[coming.group] = [*chains[group], (leaving, coming)]
                        queue.append(coming.group)
    return False
