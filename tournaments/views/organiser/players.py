from copy import copy

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.forms.fields import showing_refusals
from tournaments.forms.players import PlayerForm
from tournaments.models import Club, Player
from tournaments.selectors.players import search_players
from tournaments.selectors.records import likely_duplicates
from tournaments.services.players import delete_player, printable, save_player
from tournaments.views.organiser.access import OrganiserRequest
from tournaments.views.organiser.feedback import reporting_refusals
from tournaments.views.paging import page_of

PAGE_SIZE = 50


def players(request: OrganiserRequest, club: Club) -> HttpResponse:
    form = PlayerForm(request.POST or None, instance=Player(club=club))
    if form.is_valid():
        with showing_refusals(form):
            save_player(form.instance, actor=request.user)
            messages.success(request, _("Added: %(name)s") % {"name": form.instance.name})
            return redirect("organiser:players", club.pk)
    query = printable(request.GET.get("q", ""))
    page = page_of(request, search_players(club, query), PAGE_SIZE)
    played = Count("entries", filter=Q(entries__tournament__deleted_at=None))
    shown = Player.objects.filter(pk__in=page.object_list).annotate(played=played)
    context = {"club": club, "form": form, "query": query, "page": page}
    context["players"] = shown.order_by("name", "id")
    return render(request, "organiser/players.html", context)


def edit(request: OrganiserRequest, player: Player) -> HttpResponse:
    form = PlayerForm(request.POST or None, instance=copy(player))
    if form.is_valid():
        with showing_refusals(form):
            save_player(form.instance, actor=request.user)
            messages.success(request, _("Saved: %(name)s") % {"name": form.instance.name})
            if request.GET.get("from") in player.entries.values_list("tournament", flat=True):
                return redirect("organiser:entrants", request.GET["from"])
            return redirect("organiser:players", player.club_id)
    entries = player.entries.filter(tournament__deleted_at=None).select_related("tournament")
    context = {
        "club": player.club,
        "player": player,
        "form": form,
        "page": page_of(request, entries.order_by("-tournament__created_at", "id")),
        "duplicates": likely_duplicates(player),
    }
    return render(request, "organiser/player.html", context)


def delete(request: OrganiserRequest, player: Player) -> HttpResponse:
    with reporting_refusals(request, _("Removed: %(name)s") % {"name": player.name}):
        delete_player(player, actor=request.user)
    return redirect("organiser:players", player.club_id)
