"""Fetching for the organiser's pages.

What is not of the user's own clubs, or is in the bin, is not found. A member without the role is
forbidden, and the role is an organiser's unless the view names another.
"""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from tournaments.models import Club, Entrant, Match, Player, Round, Tournament, User
from tournaments.selectors.members import Role, at_least, role_in
from tournaments.services import jobs
from tournaments.wording.roles import NEEDED


class OrganiserRequest(HttpRequest):
    """A request that has passed `login_required`."""

    user: User


def require_role(request: OrganiserRequest, club_id: str, role: Role = Role.ORGANISER) -> None:
    held = role_in(request.user, club_id)
    if held is None:
        raise Http404
    if held not in at_least(role):
        raise PermissionDenied(NEEDED[role])


def get_club(request: OrganiserRequest, pk: str, role: Role = Role.ORGANISER) -> Club:
    require_role(request, pk, role)
    return Club.objects.get(pk=pk)


def get_player(request: OrganiserRequest, pk: str, role: Role = Role.ORGANISER) -> Player:
    player = get_object_or_404(Player, pk=pk)
    require_role(request, player.club_id, role)
    return player


def get_tournament(request: OrganiserRequest, pk: str, role: Role = Role.ORGANISER) -> Tournament:
    tournaments = Tournament.objects.live().select_related("club")
    tournament = get_object_or_404(tournaments, pk=pk)
    require_role(request, tournament.club_id, role)
    return tournaments.get(pk=pk) if jobs.rescue(tournament) else tournament


def get_entrant(request: OrganiserRequest, pk: str) -> Entrant:
    entrants = Entrant.objects.select_related("tournament")
    entrant = get_object_or_404(entrants, pk=pk, tournament__in=Tournament.objects.live())
    require_role(request, entrant.tournament.club_id)
    return entrant


def get_round(request: OrganiserRequest, pk: str) -> Round:
    rounds = Round.objects.select_related("stage__tournament")
    round_ = get_object_or_404(rounds, pk=pk, stage__tournament__in=Tournament.objects.live())
    require_role(request, round_.stage.tournament.club_id)
    return round_


def get_match(request: OrganiserRequest, pk: str, role: Role = Role.ORGANISER) -> Match:
    matches = Match.objects.select_related("stage__tournament")
    match = get_object_or_404(matches, pk=pk, stage__tournament__in=Tournament.objects.live())
    require_role(request, match.stage.tournament.club_id, role)
    return match
