"""An entrant's penalties and bonuses."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from tournaments.forms.fields import showing_refusals
from tournaments.forms.play.adjustments import AdjustmentForm
from tournaments.models import Entrant
from tournaments.selectors.play.adjustments import adjustable_stages, adjustments_in
from tournaments.selectors.play.matches import match_cards, matches_of
from tournaments.selectors.setup.entrants import card_of
from tournaments.services.play.adjustments import adjust, take_back_adjustment
from tournaments.services.refusals import AffectsLaterMatches
from tournaments.views.organiser.access import OrganiserRequest
from tournaments.views.organiser.feedback import reporting_refusals


def adjustments(request: OrganiserRequest, entrant: Entrant) -> HttpResponse:
    tournament, stages = entrant.tournament, adjustable_stages(entrant)
    undone, confirm = request.POST.get("take_back"), request.POST.get("confirm", "").split()
    form, affected = AdjustmentForm(None if undone else request.POST or None, stages), []
    if undone or form.is_valid():
        with reporting_refusals(request) if undone else showing_refusals(form):
            try:
                if undone:
                    take_back_adjustment(entrant, undone, actor=request.user, confirm=confirm)
                else:
                    adjust(entrant, **form.adjustment(), actor=request.user, confirm=confirm)
                return redirect("organiser:entrant_adjustments", entrant.pk)
            except AffectsLaterMatches as refusal:
                voided = matches_of(tournament).filter(pk__in=refusal.affected)
                affected = match_cards(tournament, voided)
    context = {
        "tournament": tournament,
        "entrant": card_of(entrant),
        "form": form,
        "stages": stages,
        "adjustments": adjustments_in(tournament).filter(entrant=entrant),
        "undone": undone,
        "affected": affected,
    }
    return render(request, "organiser/entrant_adjustments.html", context)
