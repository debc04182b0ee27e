from rest_framework.response import Response

from tournaments.api.endpoints import ApiRequest, Values, post
from tournaments.api.fields import Body, Boolean, Integer
from tournaments.api.tournaments import TournamentSerializer, show_tournament
from tournaments.models import Tournament
from tournaments.services import steps, sync


class Step(Body):
    step = Integer(required=False, help_text="As last seen. A past one changes nothing.")


class StepBack(Step):
    redraw = Boolean(default=False, help_text="Make a new draw in its place.")


@post("tournaments/<slug:pk>/advance/", {202: TournamentSerializer}, body=Step, also=[409])
def advance(request: ApiRequest, tournament: Tournament, body: Values) -> Response:
    """Ask for the next step, from the first draw to closing. A job then takes it."""
    steps.advance(tournament, actor=request.user, **body)
    return show_tournament(request, tournament, 202)


@post("tournaments/<slug:pk>/take-back/", {202: TournamentSerializer}, body=StepBack, also=[409])
def take_back_draw(request: ApiRequest, tournament: Tournament, body: Values) -> Response:
    """Undo the last draw, if no result has been entered for it. This counts as a step."""
    steps.take_back(tournament, actor=request.user, **body)
    return show_tournament(request, tournament, 202)


@post("tournaments/<slug:pk>/retry/", {202: TournamentSerializer})
def retry_job(request: ApiRequest, tournament: Tournament) -> Response:
    """Run the job again after it has reported `job_problems`."""
    sync.retry(tournament)
    return show_tournament(request, tournament, 202)
