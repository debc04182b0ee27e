"""Typing or pasting the placings of a tournament that has no matches."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.forms.fields import showing_refusals
from tournaments.forms.play.placings import PlacingsForm
from tournaments.models import Tournament
from tournaments.selectors.play.placings import placings_stage
from tournaments.services.transfer.placings import import_placings, plan_placings
from tournaments.views.organiser.access import OrganiserRequest


def placings(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    if (stage := placings_stage(tournament)) is None:
        messages.error(request, _("This tournament's placings come from its matches."))
        return redirect("organiser:desk", tournament.pk)
    planner = partial(plan_placings, tournament)
    form = PlacingsForm(request.POST or None, request.FILES or None, stage, planner)
    if form.is_valid() and form.confirmed and form.plan and not form.plan.reasons:
        with showing_refusals(form):
            import_placings(tournament, form.source, actor=request.user)
            return redirect("organiser:desk", tournament.pk)
    return render(request, "organiser/placings.html", {"tournament": tournament, "form": form})
