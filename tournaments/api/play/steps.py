"""Moving a tournament on or back, the draws that this makes, and replaying one."""

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.api import access
from tournaments.api.endpoints import ANYONE, ApiRequest, Values, get, page_of, paged, post
from tournaments.api.fields import Answer, Body, Boolean, Integer, Moment, Text, Texts
from tournaments.api.setup.tournaments import TournamentSerializer
from tournaments.models import Draw, Tournament
from tournaments.selectors.play.draw_check import Replay, replay
from tournaments.services.play import catching_up, steps


class Step(Body):
    step = Integer(required=False, help_text="As last seen. A past one changes nothing.")


class StepBack(Step):
    redraw = Boolean(default=False, help_text="Make a new draw in its place.")


@post("tournaments/<slug:pk>/advance/", {202: TournamentSerializer}, body=Step, also=[409])
def advance(request: ApiRequest, tournament: Tournament, body: Values) -> Tournament:
    """Ask for the next step, from the first draw to closing. A job then takes it."""
    steps.advance(tournament, actor=request.user, **body)
    return tournament


@post("tournaments/<slug:pk>/take-back/", {202: TournamentSerializer}, body=StepBack, also=[409])
def take_back_draw(request: ApiRequest, tournament: Tournament, body: Values) -> Tournament:
    """Undo the last draw, if no result has been entered for it. This counts as a step."""
    steps.take_back(tournament, actor=request.user, **body)
    return tournament


@post("tournaments/<slug:pk>/retry/", {202: TournamentSerializer})
def retry_job(request: ApiRequest, tournament: Tournament) -> Tournament:
    """Run the job again after it has reported `job_problems`."""
    catching_up.retry(tournament)
    return tournament


class DrawSerializer(Answer):
    id = Text()
    stage = Integer(source="stage.number")
    round = Integer(help_text="The first that it made.")
    random_seed = Integer()
    created_at = Moment()


class DrawnMatchSerializer(Answer):
    round = Integer()
    group = Integer(allow_null=True)
    sides = serializers.ListField(
        child=Texts(),
        help_text="Entrants' ids. An empty side is a bye, or is fed by another match.",
    )


class ReplaySerializer(Answer):
    random_seed = Integer()
    same = Boolean(help_text="As what came out when the draw was made.")
    matches = DrawnMatchSerializer(many=True)


@get("tournaments/<slug:pk>/draws/", page_of(DrawSerializer), needs=ANYONE)
def list_draws(request: Request, tournament: Tournament) -> Values:
    """In playing order. One that was taken back is only in the history."""
    return paged(request, access.draws(request, tournament))


@get("draws/<slug:pk>/replay/", ReplaySerializer, needs=ANYONE)
def replay_draw(request: Request, draw: Draw) -> Replay:
    """Run it again on what went into it. Later swaps and late entries are not part of it."""
    return replay(draw)
