from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import access
from tournaments.api.endpoints import Endpoint, operation, read_body
from tournaments.api.fields import Body, Integer
from tournaments.api.tournaments import TournamentSerializer, show_tournament
from tournaments.services.clock import MOST_MINUTES, extend_clock, start_clock, stop_clock


class Minutes(Body):
    minutes = Integer(help_text=f"From 1 to {MOST_MINUTES}.")


class Clock(Endpoint):
    @operation("start_clock", {200: TournamentSerializer}, body=Minutes)
    def put(self, request: Request, pk: str) -> Response:
        """Count down on the screen from now. The tournament then has a `clock_ends_at`."""
        tournament = access.tournament(request, pk)
        start_clock(tournament, actor=access.actor(request), **read_body(request, Minutes))
        return show_tournament(request, tournament)

    @operation("stop_clock", {200: TournamentSerializer}, also=[403])
    def delete(self, request: Request, pk: str) -> Response:
        """Take the clock off the screen."""
        tournament = access.tournament(request, pk)
        stop_clock(tournament, actor=access.actor(request))
        return show_tournament(request, tournament)


class ExtendClock(Endpoint):
    @operation("extend_clock", {200: TournamentSerializer}, body=Minutes, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Once time is up, the extra minutes count from now."""
        tournament = access.tournament(request, pk)
        extend_clock(tournament, actor=access.actor(request), **read_body(request, Minutes))
        return show_tournament(request, tournament)


urlpatterns = [
    path("tournaments/<slug:pk>/clock/", Clock.as_view()),
    path("tournaments/<slug:pk>/clock/extend/", ExtendClock.as_view()),
]
