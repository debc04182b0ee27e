"""Ties that no tie-break settles."""

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import access
from tournaments.api.endpoints import Endpoint, PageQuery, operation, page_of, paged, read_body
from tournaments.api.fields import Body, Boolean, Text
from tournaments.api.problems import AffectedSerializer
from tournaments.api.tournaments import TournamentSerializer, show_tournament
from tournaments.selectors.ties import OpenTie, open_ties
from tournaments.services.ties import LOT, PLAY_OFF, reopen_play_off, settle_tie


class TieSerializer(serializers.Serializer[OpenTie]):
    stage = serializers.IntegerField(source="stage.number")
    entrants = serializers.ListField(child=serializers.CharField())
    at_cut = serializers.BooleanField(
        help_text="It holds up the next step. Otherwise it is for first place, and may be shared."
    )


class Settlement(Body):
    entrants = serializers.ListField(
        child=Text(), help_text="All those in the tie. After a play-off, best first."
    )
    method = serializers.ChoiceField([PLAY_OFF, LOT])
    confirm = Boolean(default=False, help_text="Allows later results to be voided.")


class Reopening(Body):
    entrants = serializers.ListField(
        child=Text(), required=False, help_text="Who played it. Refused if it was others."
    )


class Ties(Endpoint):
    @operation("list_ties", {200: page_of(TieSerializer)}, query=PageQuery, also=[403])
    def get(self, request: Request, pk: str) -> Response:
        """Those for a qualifying place or for first, in stages that have been played out."""
        tournament = access.tournament(request, pk, members_only=True)
        return paged(request, open_ties(tournament), TieSerializer)


class Settle(Endpoint):
    @operation("settle_tie", {200: TournamentSerializer, 409: AffectedSerializer}, body=Settlement)
    def post(self, request: Request, pk: str) -> Response:
        """Record a play-off, or have a lot drawn. The standings then show the order."""
        tournament = access.tournament(request, pk)
        settle_tie(tournament, actor=access.actor(request), **read_body(request, Settlement))
        return show_tournament(request, tournament)


class Reopen(Endpoint):
    @operation("reopen_play_off", {200: TournamentSerializer}, body=Reopening, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Take back the last play-off that was recorded. A lot, once drawn, stands."""
        tournament = access.tournament(request, pk)
        reopen_play_off(tournament, actor=access.actor(request), **read_body(request, Reopening))
        return show_tournament(request, tournament)


urlpatterns = [
    path("tournaments/<slug:pk>/ties/", Ties.as_view()),
    path("tournaments/<slug:pk>/ties/settle/", Settle.as_view()),
    path("tournaments/<slug:pk>/ties/reopen/", Reopen.as_view()),
]
