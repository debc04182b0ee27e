"""The rules page, and a friendly match, whose address holds the whole match."""

from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring import VARIANTS, HouseRules
from scoring.card_games import BRISCOLA, CARD_GAMES, CardGame
from scoring.scopa import PRIMIERA
from scoring.variants import SUITS
from tournaments.counting.forms import FriendlyForm, TableForm, game_form
from tournaments.counting.friendly import Friendly, side_names, suggested_names
from tournaments.counting.words import STEPS
from tournaments.models import Tournament, User
from tournaments.play.words.games import (
    ending_sentences,
    how_to_play,
    in_points,
    scoring_sentence,
    words_of,
)
from tournaments.web.rule_words import rank_name, suit_name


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
def rules(request: HttpRequest, name: str = BRISCOLA.name) -> HttpResponse:
    if name not in STEPS:
        raise Http404
    game = CARD_GAMES[name]
    # An address may name either choice or neither, and an unknown one is passed over.
    asked = TableForm(request.GET, game=game)
    asked.is_valid()
    chosen = {name: field.initial for name, field in asked.fields.items()} | asked.cleaned_data
    variant, pack = VARIANTS[chosen["variant"]], game.pack(chosen["pack"])
    seats = [_("No. %(number)d") % {"number": seat + 1} for seat in range(variant.players)]
    usual = Tournament(game=name, game_target=game.usual_target)
    context = {
        **chosen,
        "card_game": game,
        "title": how_to_play(game),
        "games": [CARD_GAMES[one] for one in STEPS],
        "house": HouseRules(game=name),
        "faces": pack,
        "form": TableForm(initial=chosen, game=game),
        "scoring": scoring_sentence(game),
        "steps": STEPS[name],
        "endings": ending_sentences(usual, []),
        "declarations": words_of(game).declarations,
        "ranks": [(card, rank_name(card, pack), worth) for card, worth in _values(game).items()],
        "aces": [(f"A{suit}", suit_name(suit, pack)) for suit in SUITS],
        "seat_names": seats,
        "side_names": side_names(variant, seats),
    }
    return TemplateResponse(request, "counting/public/rules.html", context)


def _values(game: CardGame) -> dict[str, object]:
    """Of one suit's cards, from the best."""
    if game.captures:
        return {rank + SUITS[0]: worth for rank, worth in PRIMIERA.items()}
    cards = (rank + SUITS[0] for rank in game.ranks)
    return {card: in_points(game, game.parts_of([card])) for card in cards}
