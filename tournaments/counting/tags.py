"""Card faces, and what the counting dialogs need to know about a game."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html

from scoring.card_games import BRISCOLA, CardGame
from scoring.chiamata import BIDS
from scoring.notation import as_french, write_tricks
from scoring.scopa import RUN
from scoring.variants import CARDS, SUITS, VARIANTS, HouseRules, Variant
from tournaments.counting.words import STEPS
from tournaments.formats.sheets import SHEETS
from tournaments.models import Stage, Tournament
from tournaments.play.matches.sheets import house_rules
from tournaments.play.words.games import games_played, how_to_play, in_points
from tournaments.web.rule_words import card_name, suit_name

MOST_SWEEPS = len(CARDS) // 2 - 1

register = template.Library()
register.filter(how_to_play)


class PackCard(NamedTuple):
    code: str
    written: str  # as it is typed on a score sheet
    suit: str  # likewise
    parts: int
    worth: str
    in_play: bool


@register.simple_tag
def card_face(card: str, pack: str) -> str:
    """`pack` is as `CardGame.pack` gives it."""
    return format_html(
        '<svg class="face" viewBox="0 0 60 90" role="img" aria-label="{}">'
        '<use href="{}#{}"/></svg>',
        card_name(card, pack),
        static(f"tournaments/img/cards-{'italian' if pack == 'italian' else 'french'}.svg"),
        as_french(card, pack),
    )


@register.filter
def games_to_count(stage: Stage) -> list[CardGame]:
    """Those of its games whose cards can be counted, where a deal is something to hand in."""
    tournament = stage.tournament
    by_deal = tournament.game_target or tournament.hand_in(stage).takes_card_points
    return [
        game
        for game in games_played(tournament, [stage])
        if game is BRISCOLA or ((game.ranks or game.captures) and by_deal)
        if tournament.variant in game.variants
    ]


@register.filter(name="house")
def house_of(tournament: Tournament) -> HouseRules:
    return house_rules(tournament)


@register.simple_tag
def counting_facts(game: CardGame, variant: str, pack: str, house: HouseRules) -> dict[str, Any]:
    extra: tuple[str, Sequence[int]]
    if game.captures:
        extra = "sweeps", range(MOST_SWEEPS + 1)
    else:
        extra = "declared", game.declarations if house.declarations else ()
    rules = {name: getattr(house, name) for name in ("trump_swap", "declarations", "napola")}
    rules["lowest_wins"] = house.lowest_wins and game.name == house.game
    return {
        "variant": VARIANTS[variant],
        "sheet": SHEETS[variant],
        "pack": game.pack(pack),
        "rules": json.dumps(rules),
        # What the cards do not show, with the figures that a side can have.
        "extra": extra[0] if extra[1][1:] else "",
        "extra_figures": ",".join(map(str, extra[1])),
        "bids": BIDS,
    }


@register.simple_tag
def pack_cards(game: CardGame, variant: Variant, pack: str) -> list[PackCard]:
    """Suit by suit, from the strongest."""
    cards = [rank + suit for suit in SUITS for rank in game.ranks or RUN]
    return [
        PackCard(
            card,
            write_tricks([[card]], pack),
            suit_name(card[1], pack),
            game.parts_of([card]),
            in_points(game, game.parts_of([card])) if game.ranks else "",
            card in variant.cards,
        )
        for card in cards
    ]


@register.filter
def key_for(storage_key: str, game: CardGame) -> str:
    """Each game keeps a draft of its own."""
    return storage_key if game is BRISCOLA else f"{storage_key}:{game.name}"


@register.filter
def rules_page(game: CardGame) -> str:
    return (
        reverse("public:rules")
        if game is BRISCOLA
        else reverse("public:rules_of", args=[game.name])
    )


@register.filter
def games_with_rules(tournament: Tournament) -> list[CardGame]:
    return [
        game for game in games_played(tournament, tournament.stages.all()) if game.name in STEPS
    ]
