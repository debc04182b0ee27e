from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import access
from tournaments.api.endpoints import (
    Endpoint,
    PageQuery,
    PublicEndpoint,
    operation,
    page_of,
    paged,
    read_body,
)
from tournaments.api.fields import Body, Moment
from tournaments.models import Round
from tournaments.services.tournaments import schedule


class RoundSerializer(serializers.Serializer[Round]):
    id = serializers.CharField()
    stage = serializers.IntegerField(source="stage.number")
    number = serializers.IntegerField()
    published = serializers.BooleanField(help_text="False while its draw awaits review.")
    starts_at = serializers.DateTimeField(allow_null=True)


class Schedule(Body):
    starts_at = Moment(allow_null=True, help_text="With its offset. Null takes the date away.")


class Rounds(PublicEndpoint):
    @operation("list_rounds", {200: page_of(RoundSerializer)}, query=PageQuery)
    def get(self, request: Request, pk: str) -> Response:
        """Those that have been drawn, in playing order."""
        rounds = access.rounds(request, access.tournament(request, pk))
        return paged(request, rounds, RoundSerializer)


class OneRound(Endpoint):
    @operation("schedule_round", {200: RoundSerializer}, body=Schedule)
    def patch(self, request: Request, pk: str) -> Response:
        """The date of all its matches that have none of their own."""
        round_ = access.round_(request, pk)
        schedule(round_, actor=access.actor(request), **read_body(request, Schedule))
        round_.refresh_from_db()
        return Response(RoundSerializer(round_).data)


urlpatterns = [
    path("tournaments/<slug:pk>/rounds/", Rounds.as_view()),
    path("rounds/<slug:pk>/", OneRound.as_view()),
]
