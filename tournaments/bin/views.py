from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments.bin.services import delete_tournament, purge_tournament, restore_tournament
from tournaments.models import Club, Season, Tournament
from tournaments.seasons.selectors import twins_of
from tournaments.web.permissions import Permission, may, require
from tournaments.web.views import OrganiserRequest


def contents(request: OrganiserRequest, club: Club) -> HttpResponse:
    context = {
        "club": club,
        "tournaments": club.tournaments.binned(),
        "may_purge": may(request.user, Permission.PURGE, club.pk),
    }
    return render(request, "bin/bin.html", context)


def delete(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    delete_tournament(tournament, actor=request.user)
    messages.success(request, _("Moved to the bin: %(name)s") % {"name": tournament.name})
    if season := Season.objects.filter(evenings__tournament=tournament).first():
        if twins_of(tournament).live().filter(evening__season=season).exists():
            kept = _("Its copy counts in “%(season)s” instead, with the same jokers.")
            messages.success(request, kept % {"season": season.name})
        else:
            lost = _("While it is in the bin, it does not count in “%(season)s”.")
            messages.warning(request, lost % {"season": season.name})
    return redirect("organiser:bin", tournament.club_id)


def restore(request: OrganiserRequest, pk: str) -> HttpResponse:
    # Not only from the bin, so that a second tap is no error.
    tournament = get_object_or_404(Tournament, pk=pk)
    require(request.user, Permission.ORGANISE, tournament.club_id)
    restore_tournament(tournament, actor=request.user)
    messages.success(request, _("Back from the bin: %(name)s") % {"name": tournament.name})
    return redirect("organiser:home")


def purge(request: OrganiserRequest, pk: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament.objects.binned(), pk=pk)
    require(request.user, Permission.PURGE, tournament.club_id)
    club = tournament.club
    if request.method == "POST":
        purge_tournament(tournament, actor=request.user)
        messages.success(request, _("Deleted for good: %(name)s") % {"name": tournament.name})
        return redirect("organiser:bin", club.pk)
    return render(request, "bin/bin_purge.html", {"club": club, "binned": tournament})
