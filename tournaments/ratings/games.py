"""Ratings are kept for each game."""

from collections.abc import Iterable

from django.utils.text import capfirst

from scoring.card_games import BRISCOLA
from tournaments.models import Stage
from tournaments.play.words.games import game_titles_of

USUAL_GAME = BRISCOLA.name


def rated_game(name: str) -> str:
    """
    >>> rated_game(" Scala  QUARANTA")
    'scala quaranta'
    """
    return " ".join(name.casefold().split())


def rated_game_of(stage: Stage) -> str:
    """A match of several games counts for the tournament's own, as its points do."""
    played = [rated_game(title) for title in game_titles_of(stage.tournament, [stage])]
    own = rated_game(stage.tournament.game_title)
    return own if own in played else played[0]


def game_heading(game: str) -> str:
    return capfirst(game)


def in_order(games: Iterable[str]) -> list[str]:
    return sorted(set(games), key=lambda game: (game != USUAL_GAME, game))
