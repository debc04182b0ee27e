"""Entries that give a match's score so far, in place of the games that led to it."""

from collections.abc import Mapping
from typing import TypeGuard

from scoring.game import Game
from scoring.reader import Reader
from scoring.variants import Variant

SUMMARIES = ("games_won", "scores")
GAMES_WON = range(101)
TOTALS = range(-9999, 10_000)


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
