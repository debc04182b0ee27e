"""The desk's home page, and a club's settings and status."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournaments.accounts.clubs import create_club, update_club
from tournaments.accounts.forms import ClubForm
from tournaments.club.selectors import in_play_first, with_entrant_counts
from tournaments.club.status import status_for
from tournaments.models import Club
from tournaments.names.matching import alphabetical
from tournaments.web.forms import showing_refusals
from tournaments.web.permissions import Permission, clubs_where
from tournaments.web.views import OrganiserRequest, page_of


def settings(request: OrganiserRequest, club: Club) -> HttpResponse:
    form = ClubForm(request.POST or None, club=club)
    if form.is_valid():
        with showing_refusals(form):
            update_club(club, **form.cleaned_data, actor=request.user)
            messages.success(request, _("Settings saved."))
            return redirect("organiser:home")
    return render(request, "club/club_settings.html", {"club": club, "form": form})


def another(request: OrganiserRequest, club: Club) -> HttpResponse:
    form = ClubForm(request.POST or None, club=Club(time_zone=club.time_zone))
    if form.is_valid():
        with showing_refusals(form):
            created = create_club(**form.cleaned_data, actor=request.user)
            return redirect(reverse("organiser:home", fragment=f"club-{created.pk}"))
    return render(request, "club/club_new.html", {"form": form})


def home(request: OrganiserRequest) -> HttpResponse:
    clubs = []
    for club in sorted(clubs_where(request.user, Permission.SEE_CLUB), key=alphabetical):
        page = page_of(request, in_play_first(club.tournaments.live()))
        clubs.append((club, page, with_entrant_counts(page.object_list)))
    return render(request, "club/home.html", {"clubs": clubs})


@never_cache
def status(request: OrganiserRequest, club: Club) -> HttpResponse:
    return render(request, "club/status.html", {"club": club, "status": status_for(club)})
