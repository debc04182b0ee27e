"""Arranging the field: seeding it, drawing teams, and swapping places in a draw."""

from django.utils.translation import gettext as _

from tournaments.api.endpoints import ApiRequest, Values, page_of, post
from tournaments.api.fields import Body, Text, Texts
from tournaments.api.setup.entrants import EntrantSerializer, list_entrants
from tournaments.api.setup.tournaments import TournamentSerializer
from tournaments.models import Entrant, Tournament
from tournaments.services.club import ratings
from tournaments.services.play import swaps
from tournaments.services.refusals import Refusal
from tournaments.services.setup import entrants


class Seeds(Body):
    order = Texts(required=False, help_text="Entrants, best first.")


class Places(Body):
    first = Text(help_text="An entrant's id.")
    second = Text(help_text="Another entrant's id.")


@post("tournaments/<slug:pk>/seed/", page_of(EntrantSerializer), body=Seeds, also=[409])
def seed_entrants(request: ApiRequest, tournament: Tournament, body: Values) -> Values:
    """Those in `order` come first and the rest stay as they are. Without `order`, by lot."""
    entrants.order_entrants(tournament, body.get("order"), actor=request.user)
    return list_entrants(request, tournament)


@post("tournaments/<slug:pk>/seed-by-rating/", page_of(EntrantSerializer), also=[409])
def seed_by_rating(request: ApiRequest, tournament: Tournament) -> Values:
    """A team stands at its players' average, and a newcomer at 1500."""
    ratings.seed_by_rating(tournament, actor=request.user)
    return list_entrants(request, tournament)


@post("tournaments/<slug:pk>/draw-teams/", page_of(EntrantSerializer), also=[409])
def draw_teams(request: ApiRequest, tournament: Tournament) -> Values:
    """Draw those who entered alone into teams. Anyone left over goes on waiting."""
    entrants.draw_teams(tournament, actor=request.user)
    return list_entrants(request, tournament)


@post("tournaments/<slug:pk>/swap/", TournamentSerializer, body=Places, also=[409])
def swap_entrants(request: ApiRequest, tournament: Tournament, body: Values) -> Tournament:
    """Exchange two entrants' places in matches that have not begun."""
    first, second = (_entrant(tournament, body[field], field) for field in ("first", "second"))
    swaps.swap_entrants(first, second, actor=request.user)
    return tournament


def _entrant(tournament: Tournament, pk: str, field: str) -> Entrant:
    found = tournament.entrants.filter(pk=pk).first()
    if found is None:
        message = _("This tournament has no such entrant.")
        raise Refusal.because("unknown-entrant", message, field=field)
    return found
