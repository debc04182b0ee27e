"""Which formats fit an evening, and how long each takes. docs/planner.md gives the method."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from math import ceil, comb

GAME_MINUTES = 10
CHANGEOVER_MINUTES = 5
MOST_ROUNDS = 10
LARGEST_ROUND_ROBIN = 20
TABLE_SIZES = {"three-hand": 3, "chiamata": 5}

Options = dict[str, int | str]


class Kind(StrEnum):
    KNOCKOUT = "knockout"
    DOUBLE_KNOCKOUT = "double-knockout"
    ROUND_ROBIN = "round-robin"
    GROUPS_KNOCKOUT = "groups-knockout"
    SWISS = "swiss"
    SWISS_KNOCKOUT = "swiss-knockout"
    BARAONDA = "baraonda"
    TABLES = "tables"
    TABLES_FINAL = "tables-final"


@dataclass(frozen=True, slots=True)
class Evening:
    variant: str
    entrants: int
    tables: int
    minutes: int
    alone: bool = False  # in pairs: the entrants are people, who change partner each round

    @property
    def entrants_at_a_table(self) -> int:
        return 4 if self.alone and self.variant == "pairs" else TABLE_SIZES.get(self.variant, 2)


@dataclass(frozen=True, slots=True)
class Length:
    games: int
    fixed: bool = False  # otherwise a best of, which stops once it is won

    def options(self) -> dict[str, int]:
        return {"games" if self.fixed else "best_of": self.games}

    def slowest_of(self, matches: int) -> float:
        """The games to expect in the longest of these matches, between even sides.

        >>> Length(3).slowest_of(1), Length(3).slowest_of(2)
        (2.5, 2.75)
        """
        if self.fixed:
            return self.games if matches else 0
        return sum(1 - self._over_within(games) ** matches for games in range(self.games))

    def _over_within(self, games: int) -> float:
        ways = sum(comb(games, wins) for wins in range(self.games // 2 + 1, games + 1))
        return 2 * ways / (1 << games)


@dataclass(frozen=True, slots=True)
class Scheme:
    kind: Kind
    length: Length
    stages: list[Options]  # each one's options, but for the length
    matches_by_round: list[int]  # byes left out
    fewest_matches: int

    def minutes(self, tables: int) -> int:
        rounds = [matches for matches in self.matches_by_round if matches]
        games = sum(
            matches // tables * self.length.slowest_of(tables)
            + self.length.slowest_of(matches % tables)
            for matches in rounds
        )
        minutes = games * GAME_MINUTES + (len(rounds) - 1) * CHANGEOVER_MINUTES
        return 5 * ceil(minutes / 5)


@dataclass(frozen=True, slots=True)
class Proposal:
    scheme: Scheme
    minutes: int

    @property
    def stages(self) -> list[Options]:
        return [{**stage, **self.scheme.length.options()} for stage in self.scheme.stages]


@dataclass(frozen=True, slots=True)
class Remedies:
    """Each of these changes is enough by itself. None where no number would do."""

    minutes: int
    tables: int | None
    entrants: int | None


def propose(evening: Evening) -> list[Proposal]:
    """The best scheme of each kind that fits: most games for whoever plays least, then soonest."""
    fitting = [found for found in _timed(evening) if found.minutes <= evening.minutes]
    fitting.sort(key=lambda found: (-_games_for_the_idlest(found.scheme), found.minutes))
    best: dict[Kind, Proposal] = {}
    for proposal in fitting:
        best.setdefault(proposal.scheme.kind, proposal)
    return list(best.values())


def remedies(evening: Evening) -> Remedies:
    """For an evening that nothing fits, though it has entrants enough for a table."""
    more_tables = range(evening.tables + 1, evening.entrants + 1)
    fewer_entrants = range(evening.entrants - 1, evening.entrants_at_a_table - 1, -1)
    return Remedies(
        minutes=min(found.minutes for found in _timed(evening)),
        tables=_first_to_fit([replace(evening, tables=n) for n in more_tables], more_tables),
        entrants=_first_to_fit(
            [replace(evening, entrants=n) for n in fewer_entrants], fewer_entrants
        ),
    )


def _first_to_fit(evenings: list[Evening], numbers: range) -> int | None:
    index = bisect_left(evenings, True, key=lambda evening: bool(propose(evening)))
    return numbers[index] if index < len(numbers) else None


def _games_for_the_idlest(scheme: Scheme) -> float:
    return scheme.fewest_matches * scheme.length.slowest_of(1)


def _timed(evening: Evening) -> Iterator[Proposal]:
    entrants, size = evening.entrants, evening.entrants_at_a_table
    if entrants < size:
        return
    if evening.variant in TABLE_SIZES:
        schemes = _drawn_tables(entrants, size)
    else:
        schemes = _two_sided(entrants) if size == 2 else _baraonda(entrants)
    for scheme in schemes:
        yield Proposal(scheme, scheme.minutes(evening.tables))


def _two_sided(entrants: int) -> Iterator[Scheme]:
    for length in (Length(1), Length(3), Length(5)):
        yield Scheme(Kind.KNOCKOUT, length, [{"format": "knockout"}], _knockout(entrants), 1)
        if entrants >= 4:
            rounds = _double_knockout(entrants)
            yield Scheme(Kind.DOUBLE_KNOCKOUT, length, [{"format": "double-knockout"}], rounds, 2)
        if 3 <= entrants <= LARGEST_ROUND_ROBIN:
            rounds, fewest = _groups(entrants, 1), entrants - 1
            yield Scheme(Kind.ROUND_ROBIN, length, [{"format": "round-robin"}], rounds, fewest)
    # Where spare time can buy another match, it is not spent on a best of five.
    for length in (Length(1), Length(3)):
        yield from _groups_then_knockout(entrants, length)
        yield from _swiss(entrants, length)


def _groups_then_knockout(entrants: int, length: Length) -> Iterator[Scheme]:
    for groups in sorted({entrants // size for size in range(3, 7)} - {0, 1}):
        yield Scheme(
            Kind.GROUPS_KNOCKOUT,
            length,
            [{"format": "round-robin", "groups": groups, "qualify": 2}, {"format": "knockout"}],
            _groups(entrants, groups) + _knockout(2 * groups),
            entrants // groups - 1,
        )


def _swiss(entrants: int, length: Length) -> Iterator[Scheme]:
    for rounds in range(3, min(entrants // 2, MOST_ROUNDS + 4) + 1):
        swiss: Options = {"format": "swiss", "rounds": rounds}
        matches, fewest = [entrants // 2] * rounds, rounds - entrants % 2
        if 1 << rounds >= entrants:  # or several would finish unbeaten
            yield Scheme(Kind.SWISS, length, [swiss], matches, fewest)
        qualify = max(4, 2 * ceil(entrants / (1 << rounds)))  # twice the unbeaten
        qualify = 1 << (qualify - 1).bit_length()
        if 2 * qualify <= entrants:
            stages: list[Options] = [swiss | {"qualify": qualify}, {"format": "knockout"}]
            yield Scheme(Kind.SWISS_KNOCKOUT, length, stages, matches + _knockout(qualify), fewest)


def _baraonda(people: int) -> Iterator[Scheme]:
    for length in (Length(1), Length(3)):
        for rounds in range(3, min(people - 1, MOST_ROUNDS) + 1):
            stage: Options = {"format": "baraonda", "rounds": rounds}
            fewest = _fewest_turns(people, 4, rounds)
            yield Scheme(Kind.BARAONDA, length, [stage], [people // 4] * rounds, fewest)


def _drawn_tables(people: int, size: int) -> Iterator[Scheme]:
    length = Length(size, fixed=True)  # each player deals once
    for rounds in range(1 if people == size else 2, MOST_ROUNDS + 1):
        stage: Options = {"format": "tables", "rounds": rounds}
        matches, fewest = [people // size] * rounds, _fewest_turns(people, size, rounds)
        yield Scheme(Kind.TABLES, length, [stage], matches, fewest)
        if people >= 2 * size:
            stages: list[Options] = [stage | {"qualify": size}, {"format": "tables", "rounds": 1}]
            yield Scheme(Kind.TABLES_FINAL, length, stages, [*matches, 1], fewest)


def _fewest_turns(people: int, size: int, rounds: int) -> int:
    """Those left over sit out in turn."""
    return rounds - ceil(rounds * (people % size) / people)


def _knockout(entrants: int) -> list[int]:
    """
    >>> _knockout(23)
    [7, 8, 4, 2, 1]
    """
    rounds = (entrants - 1).bit_length()
    return [entrants - (1 << rounds - 1), *(1 << n for n in reversed(range(rounds - 1)))]


def _double_knockout(entrants: int) -> list[int]:
    """The lower bracket runs a round behind the upper, and both finals are allowed for."""
    first, second, *later = upper = _knockout(entrants)
    lower = [0, max(first - second, 0), min(first, second), *(n for n in later for _ in range(2))]
    upper += [0] * (len(lower) - len(upper))
    return [*(above + below for above, below in zip(upper, lower, strict=True)), 1, 1]


def _groups(entrants: int, groups: int) -> list[int]:
    small, larger = divmod(entrants, groups)
    sizes = {small: groups - larger, small + 1: larger}
    return [
        sum(count * (size // 2) for size, count in sizes.items() if number < size - 1 + size % 2)
        for number in range(small + 1)
    ]
