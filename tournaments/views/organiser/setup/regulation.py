"""The regulation that the settings would give, shown while they are being typed."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from tournaments.forms.fields import showing_refusals
from tournaments.forms.setup.stages import stage_forms, stages_chosen
from tournaments.forms.setup.tournaments import TournamentForm
from tournaments.models import Club, Stage, Tournament
from tournaments.selectors.setup.regulation import write_regulation
from tournaments.services.setup.tournaments import try_settings
from tournaments.views.organiser.access import OrganiserRequest


def of_new(request: OrganiserRequest, club: Club) -> HttpResponse:
    return _preview(request, Tournament(club=club, time_zone=club.time_zone), [])


def of_settings(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    return _preview(request, tournament, list(tournament.stages.all()))


def _preview(
    request: OrganiserRequest, tournament: Tournament, stored: Sequence[Stage]
) -> HttpResponse:
    form = TournamentForm(request.POST, tournament=tournament)
    form.fields["name"].required = False
    stages = stage_forms(request.POST, form["variant"], stored)
    context: dict[str, Any] = {"forms": [form, *stages]}
    if form.is_valid() and all(stage.is_valid() for stage in stages):
        with showing_refusals(form, *stages):
            tried = try_settings(tournament, form.details(), stages_chosen(stages))
            context["parts"] = write_regulation(tried[0].tournament, tried)
    return render(request, "organiser/regulation_preview.html", context)
