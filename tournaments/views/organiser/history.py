from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render

from tournaments.selectors.history import audit_entries, events
from tournaments.views.organiser.access import OrganiserRequest, get_club, get_tournament
from tournaments.views.paging import page_of

PAGE_SIZE = 100


@login_required
def history(request: OrganiserRequest, pk: str) -> HttpResponse:
    tournament = get_tournament(request, pk)
    page = page_of(request, audit_entries(tournament), PAGE_SIZE)
    context = {"tournament": tournament, "page": page, "events": events(tournament, page)}
    return render(request, "organiser/history.html", context)


@login_required
def club_history(request: OrganiserRequest, pk: str) -> HttpResponse:
    club = get_club(request, pk)
    page = page_of(request, audit_entries(club), PAGE_SIZE)
    context = {"club": club, "page": page, "events": events(club, page)}
    return render(request, "organiser/club_history.html", context)
