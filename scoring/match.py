"""A match: the games played at one table, and who has won them."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from operator import lt
from sys import maxsize
from typing import Any

from scoring.card_games import BRISCOLA, CARD_GAMES
from scoring.game import Game
from scoring.problems import Problem, literal
from scoring.reader import is_list, is_whole
from scoring.records import check_game, check_line, check_totals, is_summary, sole_best
from scoring.variants import NO_HOUSE_RULES, HouseRules, Variant


@dataclass(frozen=True)
class MatchRules:
    """Set one of ``best_of``, ``games``, ``target`` and ``minutes``. With none, it is one game."""

    best_of: int | None = None
    games: int | None = None
    target: int | None = None
    patta_stands: bool = False
    needs_winner: bool = False
    minutes: int | None = None  # it goes on until time is called
    by_total: bool = False  # with `games`: the card points decide, so a patta stands
    counts_replays: bool = False  # a game that is replayed adds its points all the same
    game_names: tuple[str, ...] = ()  # in a match of several; they start again when they run out

    def due(self, played: int) -> str:
        """The name of the game that follows so many, in a match of several."""
        return self.game_names[played % len(self.game_names)] if self.game_names else ""

    def adds_up(self, sides: int) -> bool:
        """Whether every one of its games is played and counts, and the totals decide."""
        return bool(self.games) and (self.by_total or sides > 2)

    def is_on_points(self, sides: int) -> bool:
        """Whether card points decide it, rather than games won."""
        return bool(self.target) or self.adds_up(sides)

    def replays_patta(self, sides: int) -> bool:
        return not (self.patta_stands or self.is_on_points(sides))

    def lead_to_end(self, played: int, *, adds_up: bool) -> int | None:
        """The least lead that ends it after so many games, if any does and the target is met."""
        left = 0 if self.target else (self.games or self.best_of or 1) - played
        if self.minutes or (left > 0 and (self.games or adds_up)):
            return None
        return left + 1 if left > 0 else int(self.needs_winner)


ENDLESS = MatchRules(games=maxsize)  # for a sheet whose match may have had another length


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
    standing: tuple[int, ...] = ()  # those of `games_won`, `points` and `scores` that decide it
    played: int = 0  # the games that it has used up. A replayed patta is not one.
    running: tuple[int, ...] | None = None  # the score of a game that has more deals to come

    @property
    def ok(self) -> bool:
        return not self.problems

    @property
    def records(self) -> tuple[dict[str, Any], ...]:
        """The sheet in its canonical form, without any score line that adds no game."""
        numbers = (0, *(game.number for game in self.games))
        steps = zip(self.games, numbers, strict=False)
        return tuple(game.record for game, before in steps if game.number > before)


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
    (True, 0, (2, 0), (70, 50))
    >>> score = score_match([{"games_won": [1, 3]}], [], VARIANTS["pairs"], MatchRules(best_of=5))
    >>> score.over, score.winner, score.points
    (True, 1, None)
    """
    problems: list[Problem] = []
    records = _as_list(games, "games", problems)
    tally = _Tally(variant, rules, house, sides or _table_size(variant, records))
    checked = []
    decided_after = None
    number = 0
    for record in records:
        if is_summary(record):
            game = tally.check_summary(record)
            number += tally.games_added_by(game)
            where = None
        else:
            due = rules.due(tally.counted)
            game = tally.at_stake(check_game(record, variant, house, sides=tally.sides, due=due))
            where = number = number + 1
        faults = list(game.problems)
        if decided_after:
            faults.append(Problem("match-already-over", {"decided_after": decided_after}))
        elif game.ok:
            faults += tally.objections_to(game)
        own = tuple(replace(problem, game=where) for problem in game.problems)
        checked.append(replace(game, problems=own, number=number))
        problems += [replace(fault, game=where) for fault in faults]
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
        standing=tally.standing(),
        played=tally.counted,
        running=tally.running,
    )


class _Tally:
    """The running totals of the sound games on a sheet."""

    def __init__(self, variant: Variant, rules: MatchRules, house: HouseRules, sides: int) -> None:
        self.variant, self.rules, self.house, self.sides = variant, rules, house, sides
        self.running: tuple[int, ...] | None = None
        self._in_running = (0,) * sides  # the points of that game's deals so far
        self.games_won = self.scores = self._points = (0,) * sides
        self.counted = self._played = self._with_points = 0
        self._doubled = self._closed = False
        self._adds_up = variant.is_chiamata or rules.adds_up(sides)

    def check_summary(self, record: Mapping[str, object]) -> Game:
        variant, rules = self.variant, self.rules
        if "games_won" in record:
            return check_line(record, variant, self.sides)
        if not (variant.is_chiamata or rules.is_on_points(self.sides)):
            return Game((Problem("totals-not-taken"),))
        return check_totals(record, variant, self.house, self.sides, rules.games, rules.target)

    def at_stake(self, game: Game) -> Game:
        """The entry as it counts here: in a longer game, or twice after a deal thrown in."""
        if game.towards and not self.rules.target:
            running = _plus(self.running or (0,) * self.sides, game.towards)
            highest, second = sorted(running, reverse=True)[:2]
            ends = highest > second and highest >= (self.house.game_target or 0)
            winner = sole_best(running, lowest=self.house.lowest_wins) if ends else None
            return replace(game, running=running, ends_game=ends, game_winner=winner)
        if not (self._doubled and game.scores) or game.dealt_again:
            return game
        scores = tuple(2 * score for score in game.scores)
        return replace(game, scores=scores, multiplier=2 * game.multiplier)

    def games_added_by(self, summary: Game) -> int:
        if summary.totals:
            return 1  # for the deals, of which nobody has the count
        return max(sum(summary.games_won or ()) - sum(self.games_won), 0)

    def objections_to(self, game: Game) -> list[Problem]:
        """Why an entry that is sound in itself cannot come next in this match."""
        rules, line = self.rules, game.games_won
        if game.totals and not self.variant.is_chiamata:
            return self._objections_to_totals(game.totals)
        if rules.target and self._figures(game) is None and not game.awarded:
            return [Problem("points-needed", {"target": rules.target})]
        if line is None:
            return []
        facts: dict[str, Any] = {"stated": list(line)}
        if any(stated < won for stated, won in zip(line, self.games_won, strict=True)):
            return [Problem("line-below-games", facts | {"actual": list(self.games_won)})]
        trial = copy(self)
        for winner in self._winners_up_to(line):
            if trial.is_decided():
                if rules.games:
                    return [Problem("line-too-long", facts | {"games": rules.games})]
                return [Problem("line-past-the-end", facts | {"games": max(trial.games_won)})]
            trial.add(Game(winner=winner))
        return []

    def _objections_to_totals(self, totals: Sequence[int]) -> list[Problem]:
        facts = {"stated": list(totals), "actual": list(self._points)}
        never_fall = CARD_GAMES[self.house.game].total or CARD_GAMES[self.house.game].captures
        if never_fall and any(map(lt, totals, self._points)):
            return [Problem("totals-below-games", facts)]
        if self.rules.games and self.counted >= self.rules.games:
            return [Problem("totals-after-games", facts)]
        return []

    def _figures(self, game: Game) -> tuple[int, ...] | None:
        """What it adds to the match's points. Different games' figures are never added together."""
        is_own = game.name == self.house.game
        if game.marks:
            return game.marks if is_own and game.name != BRISCOLA.name else None
        # Towards a target, Sueca counts marks, whether its deals or its final score are given.
        figures = game.towards if game.running else game.points
        return figures if is_own or not self.rules.game_names else None

    def _winners_up_to(self, line: Sequence[int]) -> list[int]:
        """The missing games in the order that keeps the match closest, and so open longest."""
        turns = (
            (won, side)
            for side, (so_far, stated) in enumerate(zip(self.games_won, line, strict=True))
            for won in range(so_far, stated)
        )
        return [side for _won, side in sorted(turns)]

    def add(self, game: Game) -> None:
        if game.games_won:
            for winner in self._winners_up_to(game.games_won):
                self.add(Game(winner=winner))
            return
        if game.totals:
            self._close_with(game.totals)
            return
        if game.running:
            self._add_deal(game, game.running)
            return
        if self.running:  # this entry says how that game ended, in place of its deals
            self._points = _plus(self._points, (-own for own in self._in_running))
            self.running, self._in_running = None, (0,) * self.sides
        replayed = game.patta and self.rules.replays_patta(self.sides)
        if replayed and not self.rules.counts_replays:
            return
        if game.scores:
            self.scores = _plus(self.scores, game.scores)
            if game.dealt_again:
                self._doubled |= game.doubles_next
                return
            self._doubled = False
            self.games_won = _plus(self.games_won, (score > 0 for score in game.scores))
        else:
            won = (side == game.winner for side in range(self.sides))
            self.games_won = _plus(self.games_won, won)
        self._add_points(game)
        self.counted += not replayed

    def _add_points(self, game: Game) -> None:
        if figures := self._figures(game):
            self._points = _plus(self._points, figures)
            self._with_points += 1
        self._played += bool(figures) or not (game.awarded or game.marks or game.points)

    def _add_deal(self, game: Game, running: tuple[int, ...]) -> None:
        self._add_points(game)
        self.running = running
        self._in_running = _plus(self._in_running, self._figures(game) or (0,) * self.sides)
        if game.ends_game:
            won = (side == game.game_winner for side in range(self.sides))
            self.games_won = _plus(self.games_won, won)
            self.running, self._in_running = None, (0,) * self.sides
            self.counted += 1

    def _close_with(self, totals: tuple[int, ...]) -> None:
        """Between two sides that are level, a match that needs a winner can still go on."""
        if self.variant.is_chiamata:
            self.scores, self._closed = totals, True
            return
        self._points, self.running, self._in_running = totals, None, (0,) * self.sides
        self._played = self._with_points = 1
        self.counted = self.rules.games or self.counted + 1

    @property
    def points(self) -> tuple[int, ...] | None:
        return self._points if 0 < self._played == self._with_points else None

    def standing(self) -> tuple[int, ...]:
        """The totals that rank the sides."""
        if self.variant.is_chiamata:
            return self.scores
        if self.rules.is_on_points(self.sides):
            return self.points or self.games_won
        return self.games_won

    def ranking(self, *, on_time: bool) -> Sequence[tuple[int, ...]]:
        """A sort key for each side."""
        sign = -1 if self.house.lowest_wins else 1
        points = [sign * own for own in self.points or (0,) * self.sides]
        if self.variant.is_chiamata:
            return [(total,) for total in self.scores]
        if self.points and self.rules.is_on_points(self.sides) and (self._adds_up or not on_time):
            return [(own,) for own in points]
        if self._adds_up or not on_time:
            return [(won,) for won in self.games_won]
        running = [sign * own for own in self.running or (0,) * self.sides]
        return list(zip(self.games_won, running, points, strict=True))

    def is_decided(self) -> bool:
        lead = self.rules.lead_to_end(self.counted, adds_up=self._adds_up)
        if self._closed or lead is None or self.running:
            return self._closed
        (first,), (second,) = sorted(self.ranking(on_time=False), reverse=True)[:2]
        reached = not self.rules.target or max(self._points) >= self.rules.target
        return first - second >= lead and reached


def _plus(totals: Sequence[int], more: Iterable[int]) -> tuple[int, ...]:
    return tuple(total + extra for total, extra in zip(totals, more, strict=True))


def _table_size(variant: Variant, records: Sequence[object]) -> int:
    someone_sits_out = variant.is_chiamata and any(
        _has_a_sixth(record, variant) for record in records if isinstance(record, dict)
    )
    return variant.sides + someone_sits_out


def _has_a_sixth(record: dict[str, object], variant: Variant) -> bool:
    totals = record.get("scores")
    return record.get("sitting_out") is not None or (
        is_list(totals) and len(totals) > variant.sides
    )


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
