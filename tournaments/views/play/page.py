"""The entrant's page, and what it sends."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from tournaments.forms.reports import ReportForm
from tournaments.forms.sheets import entry_form
from tournaments.models import Entrant, Tournament
from tournaments.selectors.own_stamp import own_stamp
from tournaments.selectors.play import situation_of
from tournaments.services.refusals import Refusal
from tournaments.services.reports import report_game, take_back_game
from tournaments.throttles import count_link_write
from tournaments.views.play.access import with_link


@require_safe
@with_link
def page(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    seen, _, own_seen = request.GET.get("seen", "").partition("~")
    if seen == _stamp(entrant.tournament) or (own_seen and own_seen == own_stamp(entrant)):
        return HttpResponse(status=204)
    return _page(request, entrant)


@require_POST
@with_link
def send(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    """Answers with the whole page, so that a phone that hears back also knows what comes next."""
    count_link_write(entrant)
    form, refusal = ReportForm(request.POST), None
    try:
        sending = form.sending(entrant)
        if form.cleaned_data["undo"]:
            take_back_game(sending)
        else:
            report_game(sending, form.game(sending))
    except Refusal as error:
        refusal = error
    entrant.refresh_from_db()
    return _page(request, entrant, refusal)


def _page(request: HttpRequest, entrant: Entrant, refusal: Refusal | None = None) -> HttpResponse:
    entrant.tournament = get_object_or_404(Tournament.objects.in_public(), entrants=entrant)
    stamp = f"{_stamp(entrant.tournament)}~{own_stamp(entrant)}"  # before what it stands for
    situation = situation_of(entrant)
    context = {
        "tournament": entrant.tournament,
        "stamp": stamp,
        "release": settings.RELEASE,
        "situation": situation,
        "refusal": refusal,
    }
    if scoring := situation.scoring:
        card = scoring.own.card
        context |= {
            "scoring": scoring,
            "card": card,
            "form": entry_form(card),
            "storage_key": f"play-{entrant.pk}-{card.match.pk}",
            "questions": [
                (claim, card.sides[claim.report.side], json.dumps(claim.report.record))
                for claim in (*scoring.contested, *scoring.to_confirm)
            ],
        }
    return render(request, "table/play.html", context, status=422 if refusal else 200)


def _stamp(tournament: Tournament) -> str:
    return f"{tournament.version}.{tournament.synced_version}.{settings.RELEASE}"
