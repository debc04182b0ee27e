"""Fetching for the organiser's pages. What is not of the user's own clubs is not found."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tournaments.models import Club, Entrant, Match, Player, Round, Tournament, User
from tournaments.services import jobs


class OrganiserRequest(HttpRequest):
    """A request that has passed `login_required`."""

    user: User


def get_club(request: OrganiserRequest, pk: str) -> Club:
    return get_object_or_404(Club, pk=pk, memberships__user=request.user)


def get_player(request: OrganiserRequest, pk: str) -> Player:
    return get_object_or_404(Player, pk=pk, club__memberships__user=request.user)


def get_tournament(request: OrganiserRequest, pk: str) -> Tournament:
    tournaments = Tournament.objects.managed_by(request.user).select_related("club")
    tournament = get_object_or_404(tournaments, pk=pk)
    return tournaments.get(pk=pk) if jobs.rescue(tournament) else tournament


def get_entrant(request: OrganiserRequest, pk: str) -> Entrant:
    managed = Tournament.objects.managed_by(request.user)
    return get_object_or_404(Entrant, pk=pk, tournament__in=managed)


def get_round(request: OrganiserRequest, pk: str) -> Round:
    managed = Tournament.objects.managed_by(request.user)
    return get_object_or_404(Round, pk=pk, stage__tournament__in=managed)


def get_match(request: OrganiserRequest, pk: str) -> Match:
    managed = Tournament.objects.managed_by(request.user)
    matches = Match.objects.select_related("stage__tournament")
    return get_object_or_404(matches, pk=pk, stage__tournament__in=managed)
