"""Settling, by play-off or by lot, a tie that no rule separates."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.forms.play.ties import TieForm
from tournaments.models import Tournament
from tournaments.selectors.play.desk import decisions_of, named_ties
from tournaments.selectors.play.matches import match_cards, matches_of
from tournaments.services.play.ties import reopen_play_off, settle_tie
from tournaments.services.refusals import AffectsLaterMatches, Refusal
from tournaments.views.organiser.access import OrganiserRequest
from tournaments.views.organiser.feedback import reporting_refusals


def ties(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    forms = [
        TieForm(request.POST if request.POST.get("tie") == tie.key else None, tie=tie)
        for tie in named_ties(tournament)
    ]
    form = next((form for form in forms if form.is_bound), None)
    if form is None and request.method == "POST":
        messages.warning(request, _("That tie is no longer open."))
    if form is None or not form.is_valid():
        return _page(request, tournament, forms)
    order, method = form.cleaned_data["order"], form.cleaned_data["method"]
    confirm = request.POST.get("confirm", "").split()
    try:
        settle_tie(tournament, order, method, actor=request.user, confirm=confirm)
    except AffectsLaterMatches as refusal:
        affected = match_cards(tournament, matches_of(tournament).filter(pk__in=refusal.affected))
        return _page(request, tournament, forms, affected=affected)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return _page(request, tournament, forms)
    decision = [one for one in decisions_of(tournament) if one.stage == form.tie.stage][-1]
    names = ", ".join(card.name for card in decision.order)
    messages.success(request, _("The tie is settled, in this order: %(names)s.") % {"names": names})
    return redirect("organiser:desk", tournament.pk)


def reopen(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    entrants = request.POST.get("entrants", "").split()
    with reporting_refusals(request):
        reopen_play_off(tournament, actor=request.user, entrants=entrants)
    return redirect("organiser:ties", tournament.pk)


def _page(
    request: OrganiserRequest, tournament: Tournament, forms: list[TieForm], **more: Any
) -> HttpResponse:
    context = {"tournament": tournament, "forms": forms, "decisions": decisions_of(tournament)}
    return render(request, "organiser/desk/ties.html", context | more)
