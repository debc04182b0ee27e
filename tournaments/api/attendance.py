"""Leaving a tournament, missing a round of it, and coming back."""

from tournaments.api.endpoints import ApiRequest, Values, post
from tournaments.api.entrants import EntrantSerializer, entrant_row
from tournaments.api.fields import Body, Boolean
from tournaments.models import Entrant
from tournaments.services import attendance


class Absence(Body):
    missing = Boolean(default=True, help_text="False puts them back in.")


@post("entrants/<slug:pk>/withdraw/", EntrantSerializer, also=[409])
def withdraw_entrant(request: ApiRequest, entrant: Entrant) -> Values:
    """Their results stay, matches already drawn are forfeited, later draws leave them out."""
    attendance.withdraw(entrant, actor=request.user)
    return entrant_row(request, entrant)


@post("entrants/<slug:pk>/return/", EntrantSerializer, also=[409])
def reinstate_entrant(request: ApiRequest, entrant: Entrant) -> Values:
    """Undo a withdrawal, and those of its walkovers on which nothing has been built."""
    attendance.reinstate(entrant, actor=request.user)
    return entrant_row(request, entrant)


@post("entrants/<slug:pk>/miss-round/", EntrantSerializer, body=Absence, also=[409])
def miss_next_round(request: ApiRequest, entrant: Entrant, body: Values) -> Values:
    """Leave them out of the next draw of a Swiss, a baraonda or drawn tables."""
    attendance.miss_next_round(entrant, actor=request.user, **body)
    return entrant_row(request, entrant)


@post("entrants/<slug:pk>/reenter/", EntrantSerializer, also=[409])
def reenter_entrant(request: ApiRequest, entrant: Entrant) -> Values:
    """Rientro: a first-round loser of a knockout takes the place of a bye."""
    attendance.reenter(entrant, actor=request.user)
    return entrant_row(request, entrant)
