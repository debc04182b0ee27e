from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render

from tournaments.views.organiser.access import OrganiserRequest, get_tournament


@login_required
def room(request: OrganiserRequest, pk: str) -> HttpResponse:
    return render(request, "organiser/room/room.html", {"tournament": get_tournament(request, pk)})
