"""Checking one entry of a sheet: a game at any level of detail, or a summary of the games."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeGuard

from scoring.card_games import BRISCOLA
from scoring.chiamata import check_contract, check_fault, check_pass
from scoring.game import Game
from scoring.problems import Problem, literal
from scoring.reader import Reader, read_points
from scoring.replay import TRICK_FIELDS, replay_whole
from scoring.variants import NO_HOUSE_RULES, HouseRules, Variant

LONGEST_NAME = 30
HIGHEST_SCORE = 9999
# Entries that give a match's score so far, in place of the games that led to it.
SUMMARIES = ("games_won", "scores")
GAMES_WON = range(101)
TOTALS = range(-9999, 10_000)


def check_game(
    record: object,
    variant: Variant,
    house: HouseRules = NO_HOUSE_RULES,
    *,
    sides: int | None = None,
) -> Game:
    """Judge any JSON value as a game. ``sides`` is the size of a chiamata table, if known.

    >>> from scoring.variants import VARIANTS
    >>> check_game({"points": [46, 74]}, VARIANTS["pairs"]).winner
    1
    >>> [problem.code for problem in check_game({"points": [119, 1]}, VARIANTS["pairs"]).problems]
    ['impossible-points']
    >>> check_game({"caller": 1, "partner": 0, "caller_points": 60}, VARIANTS["chiamata"]).scores
    (-1, -2, 1, 1, 1)
    """
    if not isinstance(record, Mapping):
        return Game((Problem("not-a-record"),))
    reader = Reader(record, variant, sides, house)
    kinds, usual = (_CHIAMATA, check_contract) if variant.is_chiamata else (_KINDS, _from_winner)
    game = next((check for field, check in kinds.items() if field in reader.fields), usual)(reader)
    if reader.problems:
        return Game(tuple(sorted(reader.problems, key=lambda problem: problem.trick or 0)))
    return game


def _from_tricks(reader: Reader) -> Game:
    reader.allow_only((*TRICK_FIELDS, "trump", "winner"))
    played = replay_whole(reader)
    if played is None:
        reader.side("winner")
        return Game()
    replay, record = played
    return _counted(reader, record, replay.points, replay.trick_winners)


def _from_award(reader: Reader) -> Game:
    reader.allow_only(("awarded",))
    side = reader.side("awarded")
    return Game(record={"awarded": side}, winner=side, awarded=True)


def is_game_name(value: object) -> bool:
    return isinstance(value, str) and value.isprintable() and 0 < len(value.strip()) <= LONGEST_NAME


def _from_score(reader: Reader) -> Game:
    """Another card game, or Briscola played to marks: the higher score wins, whatever it is."""
    reader.allow_only(("game", "score", "winner"))
    name = reader.fields.get("game", BRISCOLA.name)
    if not is_game_name(name):
        reader.report("invalid-game-name", value=literal(name), most=LONGEST_NAME)
    marks = reader.by_side("score", reader.sides, range(HIGHEST_SCORE + 1))
    if marks is None:
        return Game()
    winner = _checked_winner(reader, marks)
    record = {"game": str(name).strip(), "score": list(marks)}
    return Game(record=record, winner=winner, marks=marks, patta=winner is None)


def _from_points(reader: Reader) -> Game:
    reader.allow_only(("points", "winner"))
    points = read_points(reader)
    if points is None:
        reader.side("winner")
        return Game()
    return _counted(reader, {"points": list(points)}, points)


def _from_winner(reader: Reader) -> Game:
    reader.allow_only(("winner",))
    if "winner" not in reader.fields:
        reader.report("no-result")
    side = reader.side("winner")
    return Game(record={"winner": side}, winner=side, patta=side is None)


def _counted(
    reader: Reader,
    record: dict[str, Any],
    points: tuple[int, ...],
    trick_winners: tuple[int, ...] | None = None,
) -> Game:
    winner = _checked_winner(reader, points)
    return Game(
        record=record if reader.game is BRISCOLA else {"game": reader.game.name, **record},
        winner=winner,
        points=points,
        trick_winners=trick_winners,
        patta=winner is None,
        cappotto=reader.game.total in points,
    )


def sole_best(totals: Sequence[int]) -> int | None:
    """The side with the highest total, or None when the top is shared.

    >>> sole_best([30, 50, 40]), sole_best([45, 45, 30])
    (1, None)
    """
    best = max(totals)
    return totals.index(best) if totals.count(best) == 1 else None


def _checked_winner(reader: Reader, figures: tuple[int, ...]) -> int | None:
    winner, stated = sole_best(figures), reader.side("winner")
    states_a_draw = "winner" in reader.fields and reader.fields["winner"] is None
    if (stated is not None or states_a_draw) and stated != winner:
        reader.report("wrong-winner", points=list(figures))
    return winner


# The kinds of record, each by the field that marks it. The first that a record has decides.
_KINDS = {
    "tricks": _from_tricks,
    "awarded": _from_award,
    "score": _from_score,
    "game": _from_score,
    "points": _from_points,
}
_CHIAMATA = {"fault": check_fault, "passed": check_pass}


def is_summary(record: object) -> TypeGuard[Mapping[str, object]]:
    return isinstance(record, Mapping) and any(name in record for name in SUMMARIES)


def check_summary(record: Mapping[str, object], variant: Variant, sides: int) -> Game:
    """Check its figures alone. Only the match can tell whether its games could give them."""
    reader = Reader(record, variant, variant.sides)
    name, allowed = ("scores", TOTALS) if variant.is_chiamata else ("games_won", GAMES_WON)
    reader.allow_only((name,))
    figures = None if reader.problems else reader.by_side(name, sides, allowed)
    if figures and variant.is_chiamata and sum(figures):
        reader.report("totals-not-zero", total=f"{sum(figures):+}")
    if reader.problems or figures is None:
        return Game(tuple(reader.problems))
    if variant.is_chiamata:
        return Game(record={name: list(figures)}, totals=figures)
    return Game(record={name: list(figures)}, games_won=figures)
