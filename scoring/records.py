"""Checking one entry of a sheet: a game at any level of detail, or a summary of the games."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeGuard

from scoring.card_games import BRISCOLA
from scoring.chiamata import check_contract, check_fault, check_pass
from scoring.game import Game
from scoring.points import read_declared, read_points, read_score, read_totals
from scoring.problems import Problem, literal
from scoring.reader import Reader, game_called
from scoring.replay import TRICK_FIELDS, replay_whole
from scoring.scopa import count_piles
from scoring.variants import CARDS, NO_HOUSE_RULES, HouseRules, Variant

LONGEST_NAME = 30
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
    due: str = "",
) -> Game:
    """Judge any JSON value as a deal or a game.

    ``sides`` is the size of a chiamata table, if known. ``due`` names the game whose turn it is, in
    a match of several.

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
    reader = Reader(record, variant, sides, house, due)
    kinds, usual = (_CHIAMATA, check_contract) if variant.is_chiamata else (_KINDS, _from_winner)
    game = next((check for field, check in kinds.items() if field in reader.fields), usual)(reader)
    if reader.problems:
        return Game(tuple(sorted(reader.problems, key=lambda problem: problem.trick or 0)))
    return game


def _from_tricks(reader: Reader) -> Game:
    trump = () if reader.game.trumps == "none" else ("trump",)
    reader.allow_only((*TRICK_FIELDS, *trump, *_OF_ANY_DEAL) if reader.game.total else ())
    played = replay_whole(reader) if reader.game.total else None
    if played is None:
        reader.side("winner")
        return Game()
    replay, record = played
    takers = {reader.variant.side_of(seat) for seat in replay.trick_winners}
    return _counted(
        reader, record, replay.points, replay.trick_winners, all_tricks=len(takers) == 1
    )


def _from_pile(reader: Reader) -> Game:
    reader.allow_only(("pile", "sweeps", "points", "winner") if reader.game.captures else ())
    pile = [reader.card_from(value) for value in (reader.list_of("pile") or ())[: len(CARDS) + 1]]
    taken = list(filter(None, pile))
    for card in dict.fromkeys(card for card in taken if taken.count(card) > 1):
        reader.report("twice-in-pile", card=card)
    sweeps = "sweeps" in reader.fields and reader.by_side("sweeps", 2, range(len(CARDS)))
    if reader.problems:
        return Game()
    count = count_piles(taken, sweeps or (0, 0), napola=reader.house.napola)
    for own, made in zip(count.piles, count.sweeps, strict=True):
        if 2 * made > own.cards:  # each takes a card from the table with one from the hand
            reader.report("too-many-sweeps", sweeps=made, count=own.cards)
    if (stated := read_points(reader)) not in (None, count.points):
        reader.report("wrong-points", stated=list(stated or ()), actual=list(count.points))
    return _counted(reader, {"pile": taken, "sweeps": list(count.sweeps)}, count.points)


def _from_award(reader: Reader) -> Game:
    reader.allow_only(("awarded",))
    side = reader.side("awarded")
    return Game(record={"awarded": side}, winner=side, awarded=True)


def is_game_name(value: object) -> bool:
    return isinstance(value, str) and value.isprintable() and 0 < len(value.strip()) <= LONGEST_NAME


def _from_score(reader: Reader) -> Game:
    """A whole game's final score, under any name."""
    reader.allow_only(("score", "winner"))
    if not is_game_name(reader.name):
        reader.report("invalid-game-name", value=literal(reader.name), most=LONGEST_NAME)
    marks = read_score(reader)
    if marks is None:
        return Game()
    winner = _checked_winner(reader, marks)
    record = {"game": str(reader.name).strip(), "score": list(marks)}
    name = known.name if (known := game_called(reader.name, reader.house)) else ""
    return Game(record=record, name=name, winner=winner, marks=marks, patta=winner is None)


def _from_points(reader: Reader) -> Game:
    asks = ("all_tricks",) if reader.game.marks_for_all_tricks else ()
    reader.allow_only(("points", *asks, *_OF_ANY_DEAL))
    points = read_points(reader)
    if points is None:
        reader.side("winner")
        return Game()
    record: dict[str, Any] = {"points": list(points)}
    if asks and reader.game.total in points:  # the losers may have taken a trick worth nothing
        if isinstance(all_tricks := reader.fields.get("all_tricks"), bool):
            record["all_tricks"] = all_tricks
        elif reader.target:
            reader.report("all-tricks-needed", points=list(points))
    return _counted(reader, record, points, all_tricks=record.get("all_tricks", False))


def _from_winner(reader: Reader) -> Game:
    reader.allow_only(("winner",))
    if "winner" not in reader.fields:
        reader.report("no-result")
    side = reader.side("winner")
    return Game(record={"winner": side}, winner=side, patta=side is None)


def _counted(
    reader: Reader,
    record: dict[str, Any],
    taken: tuple[int, ...],
    trick_winners: tuple[int, ...] | None = None,
    *,
    all_tricks: bool = False,
) -> Game:
    game, declared = reader.game, read_declared(reader)
    points = tuple(own + more for own, more in zip(taken, declared, strict=True))
    winner = _checked_winner(reader, points)
    if any(declared):
        record = record | {"declared": list(declared)}
    if game is not BRISCOLA or reader.house.game != BRISCOLA.name:
        record = {"game": game.name} | record
    marks = (
        tuple(game.marks_for(own, all_tricks=all_tricks) for own in points) if game.marks else ()
    )
    return Game(
        record=record,
        name=game.name,
        winner=winner,
        points=points,
        towards=(marks or points) if reader.target and game is not BRISCOLA else None,
        trick_winners=trick_winners,
        patta=winner is None,
        cappotto=bool(game.total) and game.total in taken and not reader.lowest_wins,
    )


def sole_best(totals: Sequence[int], *, lowest: bool = False) -> int | None:
    """The side with the best total, or None when that is shared.

    >>> sole_best([30, 50, 40]), sole_best([45, 45, 30]), sole_best([45, 45, 30], lowest=True)
    (1, None, 2)
    """
    best = min(totals) if lowest else max(totals)
    return totals.index(best) if totals.count(best) == 1 else None


def _checked_winner(reader: Reader, figures: tuple[int, ...]) -> int | None:
    winner, stated = sole_best(figures, lowest=reader.lowest_wins), reader.side("winner")
    states_a_draw = "winner" in reader.fields and reader.fields["winner"] is None
    if (stated is not None or states_a_draw) and stated != winner:
        reader.report("wrong-winner", points=list(figures))
    return winner


_OF_ANY_DEAL = ("winner", "declared")
# The kinds of record, each by the field that marks it. The first that a record has decides.
_KINDS = {
    "tricks": _from_tricks,
    "awarded": _from_award,
    "score": _from_score,
    "pile": _from_pile,
    "points": _from_points,
}
_CHIAMATA = {"fault": check_fault, "passed": check_pass}


def is_summary(record: object) -> TypeGuard[Mapping[str, object]]:
    return isinstance(record, Mapping) and any(name in record for name in SUMMARIES)


def check_line(record: Mapping[str, object], variant: Variant, sides: int) -> Game:
    """A score in games. Only the match can tell whether its games could give it."""
    reader = Reader(record, variant, variant.sides)
    reader.allow_only(() if variant.is_chiamata else ("games_won",))
    line = None if reader.problems else reader.by_side("games_won", sides, GAMES_WON)
    if line is None:
        return Game(tuple(reader.problems))
    return Game(record={"games_won": list(line)}, games_won=line)


def check_totals(
    record: Mapping[str, object],
    variant: Variant,
    house: HouseRules,
    sides: int,
    deals: int | None,
    target: int | None,
) -> Game:
    """A table's final totals, for a match of so many deals or one played to a target."""
    reader = Reader(record, variant, variant.sides, house)
    reader.allow_only(("scores",))
    if reader.problems:
        totals = None
    elif not variant.is_chiamata:
        totals = read_totals(reader, deals, target)
    elif (totals := reader.by_side("scores", sides, TOTALS)) and sum(totals):
        reader.report("totals-not-zero", total=f"{sum(totals):+}")
    if reader.problems or totals is None:
        return Game(tuple(reader.problems))
    return Game(record={"scores": list(totals)}, totals=totals)
