from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import access
from tournaments.api.endpoints import Endpoint, operation, read_body
from tournaments.api.fields import Body, Boolean, Integer
from tournaments.api.tournaments import TournamentSerializer, show_tournament
from tournaments.services.steps import advance, take_back
from tournaments.services.sync import retry


class Step(Body):
    step = Integer(required=False, help_text="As last seen. A past one changes nothing.")


class StepBack(Step):
    redraw = Boolean(default=False, help_text="Make a new draw in its place.")


class Advance(Endpoint):
    @operation("advance", {202: TournamentSerializer}, body=Step, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Ask for the next step, from the first draw to closing. A job then takes it."""
        tournament = access.tournament(request, pk)
        advance(tournament, actor=access.actor(request), **read_body(request, Step))
        return show_tournament(request, tournament, 202)


class TakeBack(Endpoint):
    @operation("take_back_draw", {202: TournamentSerializer}, body=StepBack, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Undo the last draw, if no result has been entered for it. This counts as a step."""
        tournament = access.tournament(request, pk)
        take_back(tournament, actor=access.actor(request), **read_body(request, StepBack))
        return show_tournament(request, tournament, 202)


class Retry(Endpoint):
    @operation("retry_job", {202: TournamentSerializer})
    def post(self, request: Request, pk: str) -> Response:
        """Run the job again after it has reported `job_problems`."""
        tournament = access.tournament(request, pk)
        read_body(request)
        retry(tournament)
        return show_tournament(request, tournament, 202)


urlpatterns = [
    path("tournaments/<slug:pk>/advance/", Advance.as_view()),
    path("tournaments/<slug:pk>/take-back/", TakeBack.as_view()),
    path("tournaments/<slug:pk>/retry/", Retry.as_view()),
]
