from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from tournaments.models import Club
from tournaments.selectors.status import status_for
from tournaments.views.organiser.access import OrganiserRequest


@never_cache
def status(request: OrganiserRequest, club: Club) -> HttpResponse:
    return render(request, "organiser/status.html", {"club": club, "status": status_for(club)})
