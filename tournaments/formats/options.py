"""Every option of a stage, declared once. Its words are in `play.words.options`."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import Any, Generic, TypeVar, cast

from scoring.records import is_game_name
from tournaments.standings.score_lines import SCORE_LINE
from tournaments.standings.tiebreaks import TIEBREAKS
from tournaments.standings.victory_points import ALL, LEVEL

T = TypeVar("T")
MOST_NAMES = 20


class Fixed(Enum):
    """From when an option can no longer be changed."""

    NEVER = auto()
    AT_DRAW = auto()  # it shapes the draw
    AT_NEXT_STAGE = auto()  # it decides who goes through


@dataclass
class Option(Generic[T]):
    """An attribute whose value is kept in its owner's `options`. A default of None is "not set"."""

    kind: type
    default: T
    _: KW_ONLY
    range: tuple[float, float] | None = None  # for a dict, that of the points for each score line
    choices: tuple[str, ...] = ()  # for a list, those of each item; with none it holds names
    rising: int = 0  # a list of so many whole numbers in `range`, each above the one before
    fixed: Fixed = Fixed.NEVER

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        OPTIONS[name] = self

    def __get__(self, holder: Any, owner: type) -> T:
        return cast(T, holder.options.get(self.name, self.default) if holder else self)

    def __set__(self, holder: Any, value: T) -> None:
        holder.options = {**holder.options, self.name: value}

    def allows(self, value: Any) -> bool:
        if value is None:
            return self.default is None
        if type(value) is not self.kind and (type(value), self.kind) != (int, float):
            return False
        if self.kind is dict:
            return all(map(SCORE_LINE.fullmatch, value)) and all(map(self._spans, value.values()))
        if self.rising:
            whole = all(type(one) is int and self._spans(one) for one in value)
            return whole and len(value) == self.rising and all(a < b for a, b in pairwise(value))
        if self.range:
            return self._spans(value)
        items = value if self.kind is list else [value]
        if self.kind is list and not self.choices:
            return len(items) <= MOST_NAMES and all(map(is_game_name, items))
        return not self.choices or all(item in self.choices for item in items)

    def _spans(self, number: Any) -> bool:
        least, most = self.range or (0, 0)
        return type(number) in (int, float) and bool(least <= number <= most)


OPTIONS: dict[str, Option[Any]] = {}


class HasOptions:
    """Gives a stage, and a request for its draw, an attribute for each option.

    The form and the printed rules list the options in this order.
    """

    seeding = Option(
        str, "random", choices=("random", "entry-order", "as-listed"), fixed=Fixed.AT_DRAW
    )
    heads = Option(int, 0, range=(0, 9999), fixed=Fixed.AT_DRAW)
    keep_apart = Option(
        str, "first-round", choices=("first-round", "always", "never"), fixed=Fixed.AT_DRAW
    )

    best_of = Option[int | None](int, None, range=(1, 99))
    games = Option[int | None](int, None, range=(1, 99))
    target = Option[int | None](int, None, range=(1, 5000))
    minutes = Option[int | None](int, None, range=(1, 600))
    decided_by = Option(str, "games", choices=("games", "total"))
    game_names = Option[list[str]](list, [])

    carry_over = Option(bool, False, fixed=Fixed.AT_DRAW)
    groups = Option(int, 1, range=(1, 2000), fixed=Fixed.AT_DRAW)
    # Unless they are set, `rounds` and `qualify` follow the size of the field until a draw.
    # A knockout with `redraw` does not take `rounds`, but its first draw stores them.
    rounds = Option[int | None](int, None, range=(1, 50), fixed=Fixed.AT_NEXT_STAGE)
    matches_each = Option(int, 4, range=(1, 50), fixed=Fixed.AT_DRAW)
    stop_at = Option[int | None](int, None, range=(1, 9999), fixed=Fixed.AT_DRAW)
    redraw = Option(bool, False, fixed=Fixed.AT_DRAW)
    home_and_away = Option(bool, False, fixed=Fixed.AT_DRAW)
    tables_of_six = Option(bool, False)
    games_at_six = Option[int | None](int, None, range=(1, 99))
    third_place = Option(bool, False, fixed=Fixed.AT_DRAW)
    consolation = Option(bool, False, fixed=Fixed.AT_DRAW)
    second_final = Option(bool, True, fixed=Fixed.AT_DRAW)
    qualify = Option[int | None](int, None, range=(1, 9999), fixed=Fixed.AT_NEXT_STAGE)
    qualify_extra = Option(int, 0, range=(0, 9999), fixed=Fixed.AT_NEXT_STAGE)
    extra_from = Option(
        str, "next-place", choices=("next-place", "any-place"), fixed=Fixed.AT_NEXT_STAGE
    )
    final_best_of = Option[int | None](int, None, range=(1, 99))
    final_rounds = Option(int, 1, range=(1, 20))
    title_best_of = Option[int | None](int, None, range=(1, 99))

    ranking = Option(str, "scores", choices=("scores", "placings"), fixed=Fixed.AT_NEXT_STAGE)
    rank_by = Option(
        str,
        "results",
        choices=("results", "games-won", "card-points", "victory-points"),
        fixed=Fixed.AT_NEXT_STAGE,
    )
    victory_points = Option[list[int] | None](
        list, None, range=(0, 99_999), rising=ALL - LEVEL, fixed=Fixed.AT_NEXT_STAGE
    )
    win_points = Option(float, 2.0, range=(0.5, 100), fixed=Fixed.AT_NEXT_STAGE)
    draw_points = Option(float, 1.0, range=(0, 100), fixed=Fixed.AT_NEXT_STAGE)
    score_points = Option[dict[str, float] | None](
        dict, None, range=(0, 100), fixed=Fixed.AT_NEXT_STAGE
    )
    bye_points = Option[float | None](float, None, range=(0, 100), fixed=Fixed.AT_NEXT_STAGE)
    tiebreaks = Option[list[str]](list, [], choices=tuple(TIEBREAKS), fixed=Fixed.AT_NEXT_STAGE)

    @property
    def always_apart(self) -> bool:
        return self.keep_apart == "always"


# Sets of options that formats take together.
LENGTHS = ("best_of", "games", "target", "minutes")  # a stage has exactly one of these
DRAW = ("seeding", "heads", "keep_apart")
MATCH = (*LENGTHS, "decided_by", "game_names")  # between two sides
COMMON = (*DRAW, *MATCH)
LONGER_FINALS = ("final_best_of", "final_rounds", "title_best_of")
STANDINGS = ("carry_over", "qualify", "tiebreaks")
MATCH_POINTS = ("rank_by", "victory_points", "win_points", "draw_points", "score_points")
CARRIED = ("ranking", "rank_by", "win_points", "draw_points", "tiebreaks")  # with a table
BY_ROUND = ("rounds", "bye_points")
QUALIFYING = ("qualify", "qualify_extra", "extra_from")  # these mean nothing in the last stage


def with_defaults(given: Mapping[str, Any]) -> dict[str, Any]:
    return {name: given.get(name, option.default) for name, option in OPTIONS.items()}


def fixed_at(moment: Fixed) -> list[str]:
    return [name for name, option in OPTIONS.items() if option.fixed is moment]
