"""The draws that have been made, and running one again from its random seed."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.api import access
from tournaments.api.endpoints import ANYONE, Values, get, page_of, paged
from tournaments.models import Draw, Tournament
from tournaments.selectors.draw_check import DrawnMatch, Replay, replay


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


@get("tournaments/<slug:pk>/draws/", page_of(DrawSerializer), needs=ANYONE)
def list_draws(request: Request, tournament: Tournament) -> Values:
    """In playing order. One that was taken back is only in the history."""
    return paged(request, access.draws(request, tournament).defer("result"))


@get("draws/<slug:pk>/replay/", ReplaySerializer, needs=ANYONE)
def replay_draw(request: Request, draw: Draw) -> Replay:
    """Run it again on what went into it. Later swaps and late entries are not part of it."""
    return replay(draw)
