"""A match: the games played at one table, and who has won them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from scoring.game import Game
from scoring.house import NO_HOUSE_RULES, HouseRules
from scoring.problems import Problem, literal
from scoring.reader import is_list, is_whole
from scoring.records import check_game
from scoring.variants import Variant


@dataclass(frozen=True)
class MatchRules:
    """Set one of ``best_of``, ``games`` and ``target``. With none, a match is a single game."""

    best_of: int | None = None
    games: int | None = None
    target: int | None = None
    patta_stands: bool = False
    needs_winner: bool = False


@dataclass(frozen=True)
class MatchScore:
    """Tuples go by side, except ``games`` and ``forfeit``. A faulty sheet is never over."""

    problems: tuple[Problem, ...]
    games: tuple[Game, ...]
    over: bool
    winner: int | None
    places: tuple[int | None, ...]  # from 1, shared when level; None for a side that forfeited
    games_won: tuple[int, ...]
    points: tuple[int, ...] | None  # None unless every game that was played has them
    scores: tuple[int, ...] | None  # chiamata only
    forfeit: tuple[int, ...]

    @property
    def ok(self) -> bool:
        return not self.problems


def score_match(
    games: Sequence[object],
    forfeit: Sequence[object],
    variant: Variant,
    rules: MatchRules,
    house: HouseRules = NO_HOUSE_RULES,
    *,
    sides: int | None = None,
    time_called: bool = False,
) -> MatchScore:
    """Check a whole sheet and say how the match stands.

    >>> from scoring.variants import VARIANTS
    >>> sheet = [{"points": [70, 50]}, {"points": [60, 60]}, {"awarded": 0}]
    >>> score = score_match(sheet, [], VARIANTS["pairs"], MatchRules(best_of=3))
    >>> score.over, score.winner, score.games_won, score.points
    (True, 0, (2, 0), (130, 110))
    """
    problems: list[Problem] = []
    records = _as_list(games, "games", problems)
    tally = _Tally(variant, rules, sides or _table_size(variant, records))
    checked = []
    decided_after = None
    for number, record in enumerate(records, 1):
        game = check_game(record, variant, house, sides=tally.sides)
        faults = list(game.problems)
        if decided_after:
            faults.append(Problem("match-already-over", {"decided_after": decided_after}))
        elif rules.target and game.ok and game.points is None and not game.awarded:
            faults.append(Problem("points-needed", {"target": rules.target}))
        checked.append(
            replace(game, problems=tuple(replace(p, game=number) for p in game.problems))
        )
        problems += [replace(fault, game=number) for fault in faults]
        if not faults:
            tally.add(game)
            # After a faulty game nobody can tell when the match ended.
            decided_after = number if not problems and tally.is_decided() else None

    absent = _read_forfeit(forfeit, tally.sides, problems)
    if absent and decided_after:
        problems.append(Problem("forfeit-after-result", {"decided_after": decided_after}))
    on_time = time_called and not decided_after and not absent
    places = _places(tally.ranking(on_time=on_time), absent)
    if on_time and rules.needs_winner and places.count(1) > 1 and not problems:
        problems.append(Problem("level-at-time"))
    over = not problems and bool(decided_after or absent or time_called)
    return MatchScore(
        problems=tuple(problems),
        games=tuple(checked),
        over=over,
        winner=places.index(1) if over and places.count(1) == 1 else None,
        places=places if over else (),
        games_won=tally.games_won,
        points=tally.points,
        scores=tally.scores if variant.is_chiamata else None,
        forfeit=absent,
    )


class _Tally:
    """The running totals of the sound games on a sheet."""

    def __init__(self, variant: Variant, rules: MatchRules, sides: int) -> None:
        self.variant, self.rules, self.sides = variant, rules, sides
        self.games_won = self.scores = self._points = (0,) * sides
        self._counted = self._played = self._with_points = 0
        self._adds_up = variant.is_chiamata or (sides > 2 and bool(rules.games))

    def add(self, game: Game) -> None:
        if game.scores:
            self.scores = _plus(self.scores, game.scores)
            self.games_won = _plus(self.games_won, (score > 0 for score in game.scores))
        else:
            won = (side == game.winner for side in range(self.sides))
            self.games_won = _plus(self.games_won, won)
        if game.points:
            self._points = _plus(self._points, game.points)
            self._with_points += 1
        self._played += not game.awarded
        self._counted += not game.patta or self.rules.patta_stands or self._adds_up

    @property
    def points(self) -> tuple[int, ...] | None:
        return self._points if 0 < self._played == self._with_points else None

    def standing(self) -> tuple[int, ...]:
        """The totals that rank the sides."""
        if self.variant.is_chiamata:
            return self.scores
        if self.rules.target or self._adds_up:
            return self.points or self.games_won
        return self.games_won

    def ranking(self, *, on_time: bool) -> Sequence[tuple[int, ...]]:
        """A sort key for each side."""
        if self._adds_up or not on_time:
            return [(total,) for total in self.standing()]
        return list(zip(self.games_won, self.points or (0,) * self.sides, strict=True))

    def is_decided(self) -> bool:
        rules = self.rules
        first, second = sorted(self.standing(), reverse=True)[:2]
        if first == second and rules.needs_winner:
            return False
        if rules.target:
            return max(self._points) >= rules.target
        games_left = (rules.games or rules.best_of or 1) - self._counted
        stops_early = not rules.games and not self._adds_up
        return games_left <= 0 or (stops_early and first - second > games_left)


def _plus(totals: Sequence[int], more: Iterable[int]) -> tuple[int, ...]:
    return tuple(total + extra for total, extra in zip(totals, more, strict=True))


def _table_size(variant: Variant, records: Sequence[object]) -> int:
    someone_sits_out = variant.is_chiamata and any(
        isinstance(record, dict) and record.get("sitting_out") is not None for record in records
    )
    return variant.sides + someone_sits_out


def _as_list(value: object, name: str, problems: list[Problem]) -> Sequence[object]:
    if is_list(value):
        return value
    problems.append(Problem("not-a-list", {"field": name}))
    return ()


def _read_forfeit(forfeit: object, sides: int, problems: list[Problem]) -> tuple[int, ...]:
    absent = set()
    for side in _as_list(forfeit, "forfeit", problems):
        if is_whole(side) and 0 <= side < sides:
            absent.add(side)
        else:
            params = {"field": "forfeit", "value": literal(side), "count": sides}
            problems.append(Problem("unknown-side", params))
    return tuple(sorted(absent))


def _places(standing: Sequence[tuple[int, ...]], absent: Sequence[int]) -> tuple[int | None, ...]:
    present = [totals for side, totals in enumerate(standing) if side not in absent]
    return tuple(
        None if side in absent else 1 + sum(other > totals for other in present)
        for side, totals in enumerate(standing)
    )
