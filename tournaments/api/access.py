"""Who may see and change what. Every object that an endpoint works on is fetched here.

Beyond reading what is public, an outsider finds nothing. A member without the role is forbidden,
and the role is an organiser's unless the endpoint names another.
"""

from django.db.models import F, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotAuthenticated, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from tournaments.models import Club, Draw, Entrant, Match, Player, Round, Tournament, User
from tournaments.selectors.members import Role, at_least, clubs_of, role_in
from tournaments.services.jobs import rescue
from tournaments.services.refusals import Refusal
from tournaments.wording.roles import NEEDED


def actor(request: Request) -> User:
    if not isinstance(request.user, User):
        raise NotAuthenticated
    return request.user


def own_clubs(request: Request, role: Role = Role.ORGANISER) -> QuerySet[Club]:
    return clubs_of(actor(request), role)


def is_member(request: Request, club_id: str, role: Role = Role.ORGANISER) -> bool:
    return _role_in(request, club_id) in at_least(role)


def require_role(request: Request, club_id: str, role: Role = Role.ORGANISER) -> None:
    _require(_role_in(request, club_id), role)


def club(request: Request, pk: str, role: Role = Role.ORGANISER) -> Club:
    require_role(request, pk, role)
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


def player(request: Request, pk: str, role: Role = Role.ORGANISER) -> Player:
    found = get_object_or_404(Player, pk=pk)
    require_role(request, found.club_id, role)
    return found


def own_tournaments(request: Request, role: Role = Role.ORGANISER) -> QuerySet[Tournament]:
    return Tournament.objects.live().filter(club__in=own_clubs(request, role))


def listed_tournaments(club_id: str) -> QuerySet[Tournament]:
    return Tournament.objects.listed().filter(club=get_object_or_404(Club, pk=club_id))


def tournament(
    request: Request, pk: str, *, members_only: bool = False, role: Role = Role.ORGANISER
) -> Tournament:
    """Changing it needs `role`, and so does reading it with `members_only`."""
    found = get_object_or_404(Tournament.objects.live(), pk=pk)
    held = _role_in(request, found.club_id)
    reading = request.method in SAFE_METHODS
    if members_only or not reading:
        _require(held, role)
    elif held is None:
        # This instance, and not the first, shows names as the public may see them.
        found = get_object_or_404(Tournament.objects.readable(), pk=pk)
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


def match(
    request: Request, pk: str, *, members_only: bool = False, role: Role = Role.ORGANISER
) -> Match:
    found = get_object_or_404(Match.objects.select_related("stage", "round"), pk=pk)
    _hide_if_under_review(request, found.round)
    owner = tournament(request, found.stage.tournament_id, members_only=members_only, role=role)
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


def _role_in(request: Request, club_id: str) -> Role | None:
    return role_in(request.user, club_id) if isinstance(request.user, User) else None


def _require(held: Role | None, needed: Role) -> None:
    if held is None:
        raise Http404
    if held not in at_least(needed):
        raise PermissionDenied(NEEDED[needed])
