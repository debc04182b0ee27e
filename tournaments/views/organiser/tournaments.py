from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.forms.fields import showing_refusals
from tournaments.forms.stages import StageForm
from tournaments.forms.tournaments import TournamentForm
from tournaments.models import Tournament
from tournaments.services.tournaments import create_tournament, update_tournament
from tournaments.views.organiser.access import OrganiserRequest, get_club, get_tournament


@login_required
def new(request: OrganiserRequest, pk: str) -> HttpResponse:
    club = get_club(request, pk)
    form = TournamentForm(request.POST or None, tournament=Tournament(time_zone=club.time_zone))
    stage_form = StageForm(request.POST or None)
    if form.is_valid() and stage_form.is_valid():
        with showing_refusals(form, stage_form):
            stages = [stage_form.options()]
            tournament = create_tournament(club, form.cleaned_data, stages, actor=request.user)
            return redirect("organiser:entrants", tournament.pk)
    context = {"club": club, "form": form, "stage_form": stage_form}
    return render(request, "organiser/tournament_new.html", context)


@login_required
def settings(request: OrganiserRequest, pk: str) -> HttpResponse:
    tournament = get_tournament(request, pk)
    form = TournamentForm(request.POST or None, tournament=tournament)
    stage_form = StageForm(request.POST or None, stage=tournament.stages.get(number=1))
    if form.is_valid() and stage_form.is_valid():
        with showing_refusals(form, stage_form):
            stages = [stage_form.options()]
            update_tournament(tournament, form.cleaned_data, stages, actor=request.user)
            messages.success(request, _("Settings saved."))
            return redirect("organiser:settings", pk)
    context = {"tournament": tournament, "form": form, "stage_form": stage_form}
    return render(request, "organiser/tournament_settings.html", context)
