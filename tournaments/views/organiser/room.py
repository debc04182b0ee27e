from django.http import HttpResponse
from django.shortcuts import render

from tournaments.models import Tournament
from tournaments.views.organiser.access import OrganiserRequest


def room(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    return render(request, "organiser/room/room.html", {"tournament": tournament})
