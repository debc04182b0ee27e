"""Previewing a list of entrants or of players, and then saving it."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext

from tournaments.lists import plans, services
from tournaments.lists.forms import ImportForm
from tournaments.models import Club, Tournament
from tournaments.play.attendance.selectors import late_entry
from tournaments.play.entrant_cards import team_size
from tournaments.web.forms import showing_refusals
from tournaments.web.views import OrganiserRequest


def import_entrants(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    form = ImportForm(
        request.POST or None,
        request.FILES or None,
        size=team_size(tournament),
        columns=plans.ENTRANT_COLUMNS,
        planner=partial(plans.plan_entrants, tournament),
    )
    if form.is_confirmed():
        with showing_refusals(form):
            count = len(services.import_entrants(tournament, form.source, actor=request.user))
            done = ngettext("%(count)d entrant added.", "%(count)d entrants added.", count)
            messages.success(request, done % {"count": count})
            return redirect("organiser:entrants", tournament.pk)
    context = {"tournament": tournament, "form": form, "late": late_entry(tournament)}
    return render(request, "lists/entrant_paste.html", context)


def import_players(request: OrganiserRequest, club: Club) -> HttpResponse:
    form = ImportForm(
        request.POST or None,
        request.FILES or None,
        size=1,
        columns=plans.PLAYER_COLUMNS,
        planner=partial(plans.plan_players, club),
    )
    if form.is_confirmed():
        with showing_refusals(form):
            count = len(services.import_players(club, form.source, actor=request.user))
            done = ngettext("%(count)d player added.", "%(count)d players added.", count)
            messages.success(request, done % {"count": count})
            return redirect("organiser:players", club.pk)
    return render(request, "lists/player_import.html", {"club": club, "form": form})
