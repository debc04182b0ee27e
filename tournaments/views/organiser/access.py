"""Fetching for the organiser's pages.

What is not of the user's own clubs, or is in the bin, is not found. A member without the
permission is forbidden. That permission is ORGANISE unless the view names another.
"""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tournaments.models import Club, Entrant, Match, Player, Round, Tournament, User
from tournaments.permissions import Permission, require
from tournaments.services import jobs


class OrganiserRequest(HttpRequest):
    """A request that has passed `login_required`."""

    user: User


def get_club(request: OrganiserRequest, pk: str, needs: Permission = Permission.ORGANISE) -> Club:
    require(request.user, needs, pk)
    return Club.objects.get(pk=pk)


def get_player(request: OrganiserRequest, pk: str) -> Player:
    player = get_object_or_404(Player, pk=pk)
    require(request.user, Permission.ORGANISE, player.club_id)
    return player


def get_tournament(
    request: OrganiserRequest, pk: str, needs: Permission = Permission.ORGANISE
) -> Tournament:
    tournament = get_object_or_404(Tournament.objects.live().select_related("club"), pk=pk)
    require(request.user, needs, tournament.club_id)
    jobs.wait_for(tournament)
    return tournament


def get_entrant(request: OrganiserRequest, pk: str) -> Entrant:
    entrants = Entrant.objects.select_related("tournament")
    entrant = get_object_or_404(entrants, pk=pk, tournament__in=Tournament.objects.live())
    require(request.user, Permission.ORGANISE, entrant.tournament.club_id)
    return entrant


def get_round(request: OrganiserRequest, pk: str) -> Round:
    rounds = Round.objects.select_related("stage__tournament")
    round_ = get_object_or_404(rounds, pk=pk, stage__tournament__in=Tournament.objects.live())
    require(request.user, Permission.ORGANISE, round_.stage.tournament.club_id)
    return round_


def get_match(request: OrganiserRequest, pk: str, needs: Permission = Permission.ORGANISE) -> Match:
    matches = Match.objects.select_related("stage__tournament")
    match = get_object_or_404(matches, pk=pk, stage__tournament__in=Tournament.objects.live())
    require(request.user, needs, match.stage.tournament.club_id)
    return match
