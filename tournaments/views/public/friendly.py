"""A friendly match. Each change leads to a new address, which holds the whole match."""

from django.core.signing import BadSignature
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tournaments.forms.room.friendly import FriendlyForm, game_form
from tournaments.models import User
from tournaments.selectors.room.friendly import Friendly, suggested_names


def set_up(request: HttpRequest) -> HttpResponse:
    form = FriendlyForm(request.POST or None)
    if form.is_valid():
        return redirect("public:friendly_match", form.friendly().token)
    names = suggested_names(request.user) if isinstance(request.user, User) else []
    return render(request, "table/friendly_set_up.html", {"form": form, "suggestions": names})


def keep_score(request: HttpRequest, token: str) -> HttpResponse:
    try:
        match = Friendly.from_token(token)
    except BadSignature:
        return render(request, "table/friendly_broken.html", status=404)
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
    return render(request, "table/friendly.html", context)
