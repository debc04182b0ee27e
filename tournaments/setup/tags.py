from itertools import groupby

from django import template

from scoring.card_games import BRISCOLA, CardGame
from scoring.variants import SUITS
from tournaments.models import Tournament
from tournaments.play.words.games import (
    ending_sentences,
    games_in_a_sentence,
    games_in_words,
    games_played,
    in_points,
    scoring_sentence,
)
from tournaments.setup.announcing import how_to_enter
from tournaments.setup.regulation import house_rules
from tournaments.setup.whatsapp import chat_links
from tournaments.web.rule_words import BRISCOLA_WORDS, rank_name

register = template.Library()
register.filter(chat_links)
register.filter(house_rules)
register.filter(how_to_enter)
register.filter(games_in_words)
register.filter(games_in_a_sentence)


@register.filter
def game_endings(tournament: Tournament) -> list[str]:
    return ending_sentences(tournament, tournament.stages.all())


@register.simple_tag
def how_games_score(tournament: Tournament) -> list[tuple[str, list[tuple[str, str]], str]]:
    """For each game that is played: its name, its cards with their values, and a sentence."""
    return [
        (game.name.capitalize(), _values(game, tournament.pack), sentence)
        for game in games_played(tournament, tournament.stages.all())
        if (
            sentence := str(BRISCOLA_WORDS["card_values"])
            if game is BRISCOLA
            else scoring_sentence(game)
        )
    ]


def _values(game: CardGame, pack: str) -> list[tuple[str, str]]:
    """From the strongest, with those that are worth nothing together."""
    cells = []
    for _same, ranks in groupby(game.ranks, lambda rank: rank if rank in game.values else ""):
        cards = [rank + SUITS[0] for rank in ranks]
        worth = in_points(game, game.parts_of(cards))
        cells.append((" ".join(rank_name(card, game.pack(pack)) for card in cards), worth))
    return cells
