"""Leaving a tournament, missing a round of it, and coming back."""

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import access
from tournaments.api.endpoints import Endpoint, operation, read_body
from tournaments.api.entrants import EntrantSerializer, show_entrant
from tournaments.api.fields import Body, Boolean
from tournaments.services.attendance import miss_next_round, reenter, reinstate, withdraw


class Absence(Body):
    missing = Boolean(default=True, help_text="False puts them back in.")


class Withdraw(Endpoint):
    @operation("withdraw_entrant", {200: EntrantSerializer}, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Their results stay, matches already drawn are forfeited, later draws leave them out."""
        entrant = access.entrant(request, pk)
        read_body(request)
        withdraw(entrant, actor=access.actor(request))
        return show_entrant(request, entrant)


class Return(Endpoint):
    @operation("reinstate_entrant", {200: EntrantSerializer}, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Undo a withdrawal, and those of its walkovers on which nothing has been built."""
        entrant = access.entrant(request, pk)
        read_body(request)
        reinstate(entrant, actor=access.actor(request))
        return show_entrant(request, entrant)


class MissRound(Endpoint):
    @operation("miss_next_round", {200: EntrantSerializer}, body=Absence, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Leave them out of the next draw of a Swiss, a baraonda or drawn tables."""
        entrant = access.entrant(request, pk)
        miss_next_round(entrant, actor=access.actor(request), **read_body(request, Absence))
        return show_entrant(request, entrant)


class Reenter(Endpoint):
    @operation("reenter_entrant", {200: EntrantSerializer}, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Rientro: a first-round loser of a knockout takes the place of a bye."""
        entrant = access.entrant(request, pk)
        read_body(request)
        reenter(entrant, actor=access.actor(request))
        return show_entrant(request, entrant)


urlpatterns = [
    path("entrants/<slug:pk>/withdraw/", Withdraw.as_view()),
    path("entrants/<slug:pk>/return/", Return.as_view()),
    path("entrants/<slug:pk>/miss-round/", MissRound.as_view()),
    path("entrants/<slug:pk>/reenter/", Reenter.as_view()),
]
