from django.http import HttpResponse
from django.shortcuts import render

from tournaments.permissions import Permission, clubs_where
from tournaments.selectors.public import in_play_first, with_entrant_counts
from tournaments.views.organiser.access import OrganiserRequest
from tournaments.views.paging import page_of


def home(request: OrganiserRequest) -> HttpResponse:
    clubs = []
    for club in clubs_where(request.user, Permission.SEE_CLUB):
        page = page_of(request, in_play_first(club.tournaments.live()))
        clubs.append((club, page, with_entrant_counts(page.object_list)))
    return render(request, "organiser/home.html", {"clubs": clubs})
