from rest_framework import serializers
from rest_framework.request import Request

from tournaments.api import access
from tournaments.api.endpoints import ANYONE, ApiRequest, Values, get, page_of, paged, patch
from tournaments.api.fields import Body, Moment
from tournaments.models import Round, Tournament
from tournaments.services.tournaments import schedule


class RoundSerializer(serializers.Serializer[Round]):
    id = serializers.CharField()
    stage = serializers.IntegerField(source="stage.number")
    number = serializers.IntegerField()
    published = serializers.BooleanField(help_text="False while its draw awaits review.")
    starts_at = serializers.DateTimeField(allow_null=True)


class Schedule(Body):
    starts_at = Moment(allow_null=True, help_text="With its offset. Null takes the date away.")


@get("tournaments/<slug:pk>/rounds/", page_of(RoundSerializer), needs=ANYONE)
def list_rounds(request: Request, tournament: Tournament) -> Values:
    """Those that have been drawn, in playing order."""
    return paged(request, access.rounds(request, tournament))


@patch("rounds/<slug:pk>/", RoundSerializer, body=Schedule)
def schedule_round(request: ApiRequest, round_: Round, body: Values) -> Round:
    """The date of all its matches that have none of their own."""
    schedule(round_, actor=request.user, **body)
    round_.refresh_from_db()
    return round_
