"""The page that explains the game, with the picker and the pile counter to use on their own."""

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring import VARIANTS
from scoring.cards import RANKS, SUITS, points_of
from tournaments.forms.room.friendly import TableForm
from tournaments.selectors.room.friendly import side_names
from tournaments.wording.rules import card_name


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    # An address may name either choice or neither, and an unknown one is passed over.
    asked = TableForm(request.GET)
    asked.is_valid()
    chosen = {name: field.initial for name, field in asked.fields.items()} | asked.cleaned_data
    variant, pack = VARIANTS[chosen["variant"]], chosen["pack"]
    seats = [_("No. %(number)d") % {"number": seat + 1} for seat in range(variant.players)]
    trumps = [rank + SUITS[0] for rank in RANKS]
    context = {
        **chosen,
        "form": TableForm(initial=chosen),
        "ranks": [(card, card_name(card, pack).split()[0], points_of([card])) for card in trumps],
        "aces": [(f"A{suit}", card_name(f"A{suit}", pack).split()[-1]) for suit in SUITS],
        "seat_names": seats,
        "side_names": side_names(variant, seats),
    }
    return TemplateResponse(request, "public/rules.html", context)
