"""Ratings are kept for each game. A match of several games is a game of its own."""

from collections.abc import Iterable

from django.utils.text import capfirst

from scoring.card_games import BRISCOLA
from tournaments.models import Stage
from tournaments.play.words.games import game_titles_of
from tournaments.web.rule_words import listed

USUAL_GAME = BRISCOLA.name
BETWEEN = ","


def rated_game(names: Iterable[str]) -> str:
    """
    >>> rated_game(["Tressette", " briscola", "TRESSETTE"])
    'briscola,tressette'
    """
    return BETWEEN.join(sorted({" ".join(name.casefold().split()) for name in names}))


def rated_game_of(stage: Stage) -> str:
    return rated_game(game_titles_of(stage.tournament, [stage]))


def game_heading(game: str) -> str:
    return listed([capfirst(name) for name in game.split(BETWEEN)])


def in_order(games: Iterable[str]) -> list[str]:
    return sorted(set(games), key=lambda game: (game != USUAL_GAME, game))
