from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.permissions import Permission
from tournaments.selectors.status import status_for
from tournaments.views.organiser.access import OrganiserRequest, get_club


@login_required
@require_safe
@never_cache
def status(request: OrganiserRequest, pk: str) -> HttpResponse:
    club = get_club(request, pk, Permission.MANAGE_CLUB)
    return render(request, "organiser/status.html", {"club": club, "status": status_for(club)})
