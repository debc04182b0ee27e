"""The draws that have been made, and running one again from its random seed."""

from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import access
from tournaments.api.endpoints import PageQuery, PublicEndpoint, operation, page_of, paged
from tournaments.models import Draw
from tournaments.selectors.draw_check import DrawnMatch, replay


class DrawSerializer(serializers.Serializer[Draw]):
    id = serializers.CharField()
    stage = serializers.IntegerField(source="stage.number")
    round = serializers.IntegerField(help_text="The first that it made.")
    random_seed = serializers.IntegerField(source="request.random_seed")
    created_at = serializers.DateTimeField()


class DrawnMatchSerializer(serializers.Serializer[DrawnMatch]):
    round = serializers.IntegerField()
    group = serializers.IntegerField(allow_null=True)
    sides = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="Entrants' ids. An empty side is a bye, or is fed by another match.",
    )


class ReplaySerializer(serializers.Serializer[Any]):
    random_seed = serializers.IntegerField()
    same = serializers.BooleanField(help_text="As what came out when the draw was made.")
    matches = DrawnMatchSerializer(many=True)


class Draws(PublicEndpoint):
    @operation("list_draws", {200: page_of(DrawSerializer)}, query=PageQuery)
    def get(self, request: Request, pk: str) -> Response:
        """In playing order. One that was taken back is only in the history."""
        draws = access.draws(request, access.tournament(request, pk))
        return paged(request, draws.defer("result"), DrawSerializer)


class Replay(PublicEndpoint):
    @operation("replay_draw", {200: ReplaySerializer})
    def get(self, request: Request, pk: str) -> Response:
        """Run it again on what went into it. Later swaps and late entries are not part of it."""
        return Response(ReplaySerializer(replay(access.draw(request, pk))).data)


urlpatterns = [
    path("tournaments/<slug:pk>/draws/", Draws.as_view()),
    path("draws/<slug:pk>/replay/", Replay.as_view()),
]
