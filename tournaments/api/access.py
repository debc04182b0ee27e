"""Who may see and change what. Every object that an endpoint works on is fetched here.

Beyond reading what is public, an outsider finds nothing. A member without the permission is
forbidden. That permission is ORGANISE unless the endpoint names another.
"""

from django.db.models import F, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotAuthenticated, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from tournaments.models import Club, Draw, Entrant, Match, Player, Round, Tournament, User
from tournaments.permissions import Permission, clubs_where, may, require
from tournaments.services.jobs import wait_for
from tournaments.services.refusals import Refusal


def actor(request: Request) -> User:
    if not isinstance(request.user, User):
        raise NotAuthenticated
    return request.user


def own_clubs(request: Request, needs: Permission = Permission.ORGANISE) -> QuerySet[Club]:
    return clubs_where(actor(request), needs)


def sees_unpublished(request: Request, club_id: str) -> bool:
    return may(request.user, Permission.SEE_UNPUBLISHED, club_id)


def club(request: Request, pk: str, needs: Permission = Permission.ORGANISE) -> Club:
    require(request.user, needs, pk)
    return Club.objects.get(pk=pk)


def chosen_club(request: Request, pk: str | None) -> Club:
    """The club that a body names, which someone with only one need not do."""
    clubs = own_clubs(request) if pk is None else own_clubs(request).filter(pk=pk)
    if not clubs:
        raise PermissionDenied(_("Only the club's organisers can do this."))
    if len(clubs) > 1:
        message = _("You belong to several clubs. Say which one in “club”.")
        raise Refusal.because("required", message, field="club")
    return clubs[0]


def player(request: Request, pk: str) -> Player:
    found = get_object_or_404(Player, pk=pk)
    require(request.user, Permission.ORGANISE, found.club_id)
    return found


def own_tournaments(request: Request) -> QuerySet[Tournament]:
    return Tournament.objects.live().filter(club__in=own_clubs(request, Permission.SEE_CLUB))


def listed_tournaments(club_id: str) -> QuerySet[Tournament]:
    return Tournament.objects.listed().filter(club=get_object_or_404(Club, pk=club_id))


def tournament(
    request: Request,
    pk: str,
    *,
    members_only: bool = False,
    needs: Permission = Permission.ORGANISE,
) -> Tournament:
    """`needs` is the permission to change it and, with `members_only`, to read it too."""
    found = get_object_or_404(Tournament.objects.live(), pk=pk)
    reading = request.method in SAFE_METHODS
    if members_only or not reading:
        require(request.user, needs, found.club_id)
    elif not may(request.user, Permission.SEE_CLUB, found.club_id):
        # This instance, and not the first, shows names as the public may see them.
        return get_object_or_404(Tournament.objects.readable(), pk=pk)
    if reading:
        wait_for(found)
    return found


def entrant(request: Request, pk: str) -> Entrant:
    found = get_object_or_404(Entrant, pk=pk)
    found.tournament = tournament(request, found.tournament_id)
    return found


def entrant_of(owner: Tournament, pk: str, field: str) -> Entrant:
    """An entrant that a body names."""
    found = owner.entrants.filter(pk=pk).first()
    if found is None:
        message = _("This tournament has no such entrant.")
        raise Refusal.because("unknown-entrant", message, field=field)
    return found


def match(
    request: Request,
    pk: str,
    *,
    members_only: bool = False,
    needs: Permission = Permission.ORGANISE,
) -> Match:
    found = get_object_or_404(Match.objects.select_related("stage", "round"), pk=pk)
    _hide_if_under_review(request, found.round)
    owner = tournament(request, found.stage.tournament_id, members_only=members_only, needs=needs)
    found.stage.tournament = owner
    return found


def round_(request: Request, pk: str) -> Round:
    found = get_object_or_404(Round.objects.select_related("stage"), pk=pk)
    _hide_if_under_review(request, found)
    found.stage.tournament = tournament(request, found.stage.tournament_id)
    return found


def rounds(request: Request, owner: Tournament) -> QuerySet[Round]:
    found = Round.objects.filter(stage__tournament=owner)
    if not sees_unpublished(request, owner.club_id):
        found = found.filter(published=True)
    return found.select_related("stage").order_by("stage__number", "number")


def draws(request: Request, owner: Tournament) -> QuerySet[Draw]:
    found = Draw.objects.filter(
        stage__drawn_rounds__in=rounds(request, owner), stage__drawn_rounds__number=F("round")
    )
    return found.select_related("stage").order_by("stage__number", "round")


def draw(request: Request, pk: str) -> Draw:
    owner = get_object_or_404(Tournament, stages__draws=pk)
    return get_object_or_404(draws(request, tournament(request, owner.pk)), pk=pk)


def _hide_if_under_review(request: Request, drawn: Round) -> None:
    if not drawn.published and not sees_unpublished(request, drawn.stage.tournament.club_id):
        raise Http404
