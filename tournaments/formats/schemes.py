"""A way to fill an evening, as a format offers it to the planner, and how long it takes."""

from dataclasses import dataclass
from math import ceil, comb

CHANGEOVER_MINUTES = 5
MOST_ROUNDS = 10

Options = dict[str, int | str]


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
    kind: str  # its format's name, unless it has several stages
    length: Length
    stages: list[Options]  # each one's options, but for the length
    matches_by_round: list[int]  # byes left out
    fewest_matches: int
    familiar: bool = True  # whether a bar knows it without being told how it works
    game: str = ""  # the only one for which it is offered

    def minutes(self, tables: int, game_minutes: int) -> int:
        rounds = [matches for matches in self.matches_by_round if matches]
        games = sum(
            matches // tables * self.length.slowest_of(tables)
            + self.length.slowest_of(matches % tables)
            for matches in rounds
        )
        minutes = games * game_minutes + (len(rounds) - 1) * CHANGEOVER_MINUTES
        return 5 * ceil(minutes / 5)


LENGTHS = (Length(1), Length(3), Length(5))
SHORT_LENGTHS = LENGTHS[:2]  # for schemes in which spare time can buy another match instead


def fewest_turns(people: int, size: int, rounds: int) -> int:
    """The fewest rounds that anyone plays, when those left over sit out in turn."""
    return rounds - ceil(rounds * (people % size) / people)
