"""Ending a tournament by agreement, and resuming it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from tournaments.models import Tournament
from tournaments.selectors.play.ending import ended_early
from tournaments.selectors.play.matches import open_matches
from tournaments.selectors.play.standings import leaders
from tournaments.services.play import ending
from tournaments.views.organiser.access import OrganiserRequest
from tournaments.views.organiser.feedback import reporting_refusals


def end(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with reporting_refusals(request):
            change = ending.resume if "resume" in request.POST else ending.end
            change(tournament, actor=request.user)
        return redirect("organiser:desk", tournament.pk)
    context = {
        "tournament": tournament,
        "ended_early": ended_early(tournament),
        "leaders": leaders(tournament),
        "unplayed": open_matches(tournament).count(),
    }
    return render(request, "organiser/desk/end.html", context)
