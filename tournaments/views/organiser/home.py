from django.contrib.auth.decorators import login_required
from django.db.models import Case, Count, Prefetch, When
from django.http import HttpResponse
from django.shortcuts import render

from tournaments.models import Tournament
from tournaments.permissions import Permission, clubs_where
from tournaments.views.organiser.access import OrganiserRequest

IN_PLAY_FIRST = Case(
    When(state=Tournament.State.RUNNING, then=0),
    When(state=Tournament.State.DRAFT, then=1),
    default=2,
)


@login_required
def home(request: OrganiserRequest) -> HttpResponse:
    tournaments = Tournament.objects.live().annotate(entrant_count=Count("entrants"))
    clubs = clubs_where(request.user, Permission.SEE_CLUB).prefetch_related(
        Prefetch("tournaments", tournaments.order_by(IN_PLAY_FIRST, "-created_at"))
    )
    return render(request, "organiser/home.html", {"clubs": clubs})
