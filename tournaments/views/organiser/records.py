"""Merging and anonymising players. Neither can be undone, so each asks first."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments.models import Player
from tournaments.selectors.players import search_players
from tournaments.selectors.records import likely_duplicates, tournaments_showing
from tournaments.services.anonymising import anonymise_player
from tournaments.services.merging import check_mergeable, merge_players
from tournaments.services.players import printable
from tournaments.services.refusals import Refusal
from tournaments.views.organiser.access import OrganiserRequest

MOST_FOUND = 30


def merge(request: OrganiserRequest, player: Player) -> HttpResponse:
    """Choose the other record, then compare the two and say which name stays."""
    others = player.club.players.exclude(pk=player.pk)
    if "with" not in request.GET:
        query = printable(request.GET.get("q", ""))
        matching = search_players(player.club, query) & others.filter(anonymous=False)
        found = matching[:MOST_FOUND] if query else likely_duplicates(player)
        context = {"club": player.club, "player": player, "query": query, "found": found}
        return render(request, "organiser/player_merge_find.html", context)

    other = get_object_or_404(others, pk=printable(request.GET["with"]))
    problem = ""
    try:
        check_mergeable(player, other)
        if request.method == "POST":
            kept, gone = (
                (other, player) if request.POST.get("keep") == other.pk else (player, other)
            )
            merge_players(kept, gone, actor=request.user)
            messages.success(request, _("Merged into one player: %(name)s") % {"name": kept.name})
            return redirect("organiser:player", kept.pk)
    except Refusal as refusal:
        problem = str(refusal)
        player.refresh_from_db()
        other.refresh_from_db()
    records = [
        (one, tournaments_showing(one).live().values_list("name", flat=True))
        for one in (player, other)
    ]
    context = {"club": player.club, "player": player, "records": records, "problem": problem}
    return render(request, "organiser/player_merge.html", context)


def anonymise(request: OrganiserRequest, player: Player) -> HttpResponse:
    if request.method == "POST":
        anonymise_player(player, actor=request.user)
        messages.success(request, _("Anonymised. They now appear as %(name)s.") % {"name": player})
    if player.anonymous:
        return redirect("organiser:player", player.pk)
    context = {"club": player.club, "player": player}
    return render(request, "organiser/player_anonymise.html", context)
