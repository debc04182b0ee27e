"""Who may see and change what. Every object that an endpoint works on is fetched here.

What a caller may not read is not found. What they may read but not change is forbidden.
"""

from django.db.models import F, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotAuthenticated, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from tournaments.models import Club, Draw, Entrant, Match, Player, Round, Tournament, User
from tournaments.services.jobs import rescue
from tournaments.services.refusals import Refusal


def actor(request: Request) -> User:
    if not isinstance(request.user, User):
        raise NotAuthenticated
    return request.user


def own_clubs(request: Request) -> QuerySet[Club]:
    return Club.objects.filter(memberships__user=actor(request))


def is_member(request: Request, club_id: str) -> bool:
    return request.user.is_authenticated and own_clubs(request).filter(pk=club_id).exists()


def club(request: Request, pk: str) -> Club:
    found = get_object_or_404(Club, pk=pk)
    _require_member(request, found.pk)
    return found


def chosen_club(request: Request, pk: str | None) -> Club:
    """The club that a body names, which someone with only one need not do."""
    if pk is not None:
        _require_member(request, pk)
        return Club.objects.get(pk=pk)
    clubs = list(own_clubs(request))
    if not clubs:
        raise _members_only()
    if len(clubs) > 1:
        message = _("You belong to several clubs. Say which one in “club”.")
        raise Refusal.because("required", message, field="club")
    return clubs[0]


def player(request: Request, pk: str) -> Player:
    return get_object_or_404(Player, pk=pk, club__in=own_clubs(request))


def own_tournaments(request: Request) -> QuerySet[Tournament]:
    return Tournament.objects.managed_by(actor(request))


def listed_tournaments(club_id: str) -> QuerySet[Tournament]:
    return Tournament.objects.listed().filter(club=get_object_or_404(Club, pk=club_id))


def tournament(request: Request, pk: str, *, members_only: bool = False) -> Tournament:
    """For reading or for changing, as the request's method says."""
    found = get_object_or_404(Tournament, pk=pk)
    reading = request.method in SAFE_METHODS
    if not is_member(request, found.club_id):
        get_object_or_404(Tournament.objects.readable(), pk=pk)
        if members_only or not reading:
            raise _members_only()
    if reading:
        rescue(found)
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


def match(request: Request, pk: str, *, members_only: bool = False) -> Match:
    found = get_object_or_404(Match.objects.select_related("stage", "round"), pk=pk)
    _hide_if_under_review(request, found.round)
    owner = tournament(request, found.stage.tournament_id, members_only=members_only)
    found.stage.tournament = owner
    return found


def round_(request: Request, pk: str) -> Round:
    found = get_object_or_404(Round.objects.select_related("stage"), pk=pk)
    _hide_if_under_review(request, found)
    found.stage.tournament = tournament(request, found.stage.tournament_id)
    return found


def rounds(request: Request, owner: Tournament) -> QuerySet[Round]:
    found = Round.objects.filter(stage__tournament=owner)
    if not is_member(request, owner.club_id):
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
    if not drawn.published and not is_member(request, drawn.stage.tournament.club_id):
        raise Http404


def _require_member(request: Request, club_id: str) -> None:
    if not is_member(request, club_id):
        raise _members_only()


def _members_only() -> PermissionDenied:
    return PermissionDenied(_("Only the club's organisers can do this."))
