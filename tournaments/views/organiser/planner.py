from datetime import time
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.formats.planner import Proposal, propose
from tournaments.forms.fields import showing_refusals
from tournaments.forms.planner import EveningForm, time_after
from tournaments.services.tournaments import create_tournament
from tournaments.views.organiser.access import OrganiserRequest, get_club
from tournaments.wording.formats import FORMAT_WORDS
from tournaments.wording.planner import advice, describe, duration


@login_required
def planner(request: OrganiserRequest, pk: str) -> HttpResponse:
    """The evening is in the query string; posting a proposal's kind there creates it."""
    club = get_club(request, pk)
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
        context["proposals"] = [_card(proposal, start) for proposal in proposals.values()]
        context["advice"] = [] if proposals else advice(evening)
    return render(request, "organiser/planner.html", context)


def _card(proposal: Proposal, start: time) -> dict[str, Any]:
    return {
        "kind": proposal.scheme.kind,
        "name": FORMAT_WORDS[proposal.scheme.kind].name,
        "description": describe(proposal),
        "finish": time_after(start, proposal.minutes),
        "duration": duration(proposal.minutes),
        "fewest_matches": proposal.scheme.fewest_matches,
    }
