"""Taking back a draw that nobody has played, to stop there or to draw again."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from tournaments.models import Tournament
from tournaments.selectors.desk import draws_of
from tournaments.selectors.progress import can_take_back
from tournaments.services import steps
from tournaments.views.organiser.access import OrganiserRequest
from tournaments.views.organiser.desk import step_seen
from tournaments.views.organiser.feedback import reporting_refusals


def take_back(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        redraw = "redraw" in request.POST
        with reporting_refusals(request):
            steps.take_back(tournament, actor=request.user, step=step_seen(request), redraw=redraw)
    elif draw := draws_of(tournament).last():
        context = {"tournament": tournament, "draw": draw, "possible": can_take_back(draw.stage)}
        return render(request, "organiser/desk/take_back.html", context)
    return redirect("organiser:desk", tournament.pk)
