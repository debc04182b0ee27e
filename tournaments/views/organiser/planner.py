from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.formats.planner import propose
from tournaments.forms.fields import showing_refusals
from tournaments.forms.planner import EveningForm
from tournaments.models import Club
from tournaments.services.tournaments import create_tournament
from tournaments.views.organiser.access import OrganiserRequest
from tournaments.wording.planner import advice, in_words


def planner(request: OrganiserRequest, club: Club) -> HttpResponse:
    """The evening is in the query string; posting a proposal's kind there creates it."""
    form = EveningForm(request.GET or None)
    context: dict[str, Any] = {"club": club, "form": form}
    if form.is_valid():
        evening, start = form.evening(), form.cleaned_data["start"]
        proposals = {proposal.scheme.kind: proposal for proposal in propose(evening)}
        if chosen := proposals.get(request.POST.get("kind", "")):
            name = _("Briscola tournament")
            details = {"name": name, "variant": evening.variant, "tables": evening.tables}
            with showing_refusals(form):
                tournament = create_tournament(club, details, chosen.stages, actor=request.user)
                return redirect("organiser:entrants", tournament.pk)
        context["proposals"] = [in_words(proposal, start) for proposal in proposals.values()]
        context["advice"] = [] if proposals else advice(evening)
    return render(request, "organiser/planner.html", context)
