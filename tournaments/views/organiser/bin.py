from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.models import Tournament
from tournaments.permissions import Permission, may, require
from tournaments.selectors.records import binned_tournaments
from tournaments.services.bin import delete_tournament, purge_tournament, restore_tournament
from tournaments.views.organiser.access import OrganiserRequest, get_club, get_tournament


@login_required
@require_safe
def contents(request: OrganiserRequest, pk: str) -> HttpResponse:
    club = get_club(request, pk)
    context = {
        "club": club,
        "tournaments": binned_tournaments(club),
        "may_purge": may(request.user, Permission.PURGE, pk),
    }
    return render(request, "organiser/bin.html", context)


@login_required
@require_POST
def delete(request: OrganiserRequest, pk: str) -> HttpResponse:
    tournament = get_tournament(request, pk)
    delete_tournament(tournament, actor=request.user)
    messages.success(request, _("Moved to the bin: %(name)s") % {"name": tournament.name})
    return redirect("organiser:bin", tournament.club_id)


@login_required
@require_POST
def restore(request: OrganiserRequest, pk: str) -> HttpResponse:
    # Not only from the bin, so that a second tap is no error.
    tournament = get_object_or_404(Tournament, pk=pk)
    require(request.user, Permission.ORGANISE, tournament.club_id)
    restore_tournament(tournament, actor=request.user)
    messages.success(request, _("Back from the bin: %(name)s") % {"name": tournament.name})
    return redirect("organiser:home")


@login_required
def purge(request: OrganiserRequest, pk: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament.objects.binned(), pk=pk)
    club = get_club(request, tournament.club_id, Permission.PURGE)
    if request.method == "POST":
        purge_tournament(tournament, actor=request.user)
        messages.success(request, _("Deleted for good: %(name)s") % {"name": tournament.name})
        return redirect("organiser:bin", club.pk)
    return render(request, "organiser/bin_purge.html", {"club": club, "binned": tournament})
