"""Card faces, and what the counting dialogs need to know about a variant."""

from functools import cache
from typing import Any, NamedTuple

from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from scoring.card_games import BRISCOLA
from scoring.chiamata import BIDS
from scoring.notation import write_tricks
from scoring.variants import CARDS, VARIANTS
from tournaments.formats.sheets import SHEETS
from tournaments.web.rule_words import card_name

register = template.Library()


class PackCard(NamedTuple):
    code: str
    written: str  # as it is typed on a score sheet
    points: int
    in_play: bool


@register.simple_tag
def card_face(card: str, pack: str) -> str:
    return format_html(
        '<svg class="face" viewBox="0 0 60 90" role="img" aria-label="{}">'
        '<use href="{}#{}"/></svg>',
        card_name(card, pack),
        static(f"tournaments/img/cards-{pack}.svg"),
        card,
    )


@register.simple_tag
@cache
def counting_facts(variant_name: str, pack: str) -> dict[str, Any]:
    variant = VARIANTS[variant_name]
    return {
        "variant": variant,
        "sheet": SHEETS[variant_name],
        "cards": [
            PackCard(
                card,
                write_tricks([[card]], pack),
                BRISCOLA.parts_of([card]),
                card in variant.cards,
            )
            for card in CARDS
        ],
        "bids": BIDS,
    }
