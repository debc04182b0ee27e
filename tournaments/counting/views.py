"""The rules page, and a friendly match, whose address holds the whole match."""

from django.core.signing import BadSignature
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring import VARIANTS
from scoring.card_games import BRISCOLA
from scoring.variants import SUITS
from tournaments.counting.forms import FriendlyForm, TableForm, game_form
from tournaments.counting.friendly import Friendly, side_names, suggested_names
from tournaments.models import User
from tournaments.web.rule_words import card_name


def set_up(request: HttpRequest) -> HttpResponse:
    form = FriendlyForm(request.POST or None)
    if form.is_valid():
        return redirect("public:friendly_match", form.friendly().token)
    names = suggested_names(request.user) if isinstance(request.user, User) else []
    return render(request, "counting/friendly_set_up.html", {"form": form, "suggestions": names})


def keep_score(request: HttpRequest, token: str) -> HttpResponse:
    try:
        match = Friendly.from_token(token)
    except BadSignature:
        return render(request, "counting/friendly_broken.html", status=404)
    form = game_form(match, request.POST if request.method == "POST" else None)
    if extended := form.extended():
        return redirect("public:friendly_match", extended.token)
    context = {
        "match": match,
        "form": form,
        "storage_key": f"friendly:{token.rpartition(':')[2]}",
        "undone": match.with_games(match.games[:-1]).token,
        "rematch": match.with_games(()).token,
    }
    return render(request, "counting/friendly.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    # An address may name either choice or neither, and an unknown one is passed over.
    asked = TableForm(request.GET)
    asked.is_valid()
    chosen = {name: field.initial for name, field in asked.fields.items()} | asked.cleaned_data
    variant, pack = VARIANTS[chosen["variant"]], chosen["pack"]
    seats = [_("No. %(number)d") % {"number": seat + 1} for seat in range(variant.players)]
    trumps = [rank + SUITS[0] for rank in BRISCOLA.ranks]
    context = {
        **chosen,
        "form": TableForm(initial=chosen),
        "ranks": [
            (card, card_name(card, pack).split()[0], BRISCOLA.parts_of([card])) for card in trumps
        ],
        "aces": [(f"A{suit}", card_name(f"A{suit}", pack).split()[-1]) for suit in SUITS],
        "seat_names": seats,
        "side_names": side_names(variant, seats),
    }
    return TemplateResponse(request, "counting/public/rules.html", context)
