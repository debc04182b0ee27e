"""Seasons, their tables, and next week's tournament."""

from typing import Any

from django.shortcuts import get_object_or_404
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
from tournaments.api.fields import Body, Boolean, Integer, ModelBody, Text
from tournaments.api.ratings import NamedPlayer, NamedTournament
from tournaments.api.tournaments import TournamentSerializer, show_tournament
from tournaments.models import Club, Evening, Season
from tournaments.selectors.seasons import counted_evenings, season_table
from tournaments.services.jobs import wait_for
from tournaments.services.next_week import create_next_week
from tournaments.services.seasons import RULES, delete_season, save_season, set_season


class SeasonSerializer(serializers.ModelSerializer[Season]):
    placing_points = serializers.ListField(child=serializers.IntegerField())

    class Meta:
        model = Season
        fields = ("id", "club", *RULES)


class NewSeason(ModelBody):
    placing_points = serializers.ListField(
        child=Integer(), required=False, help_text="From first place down."
    )

    class Meta:
        model = Season
        fields = RULES


class SeasonChange(NewSeason):
    class Meta(NewSeason.Meta):
        extra_kwargs = {"name": {"required": False}}


class EveningScore(serializers.Serializer[Any]):
    place = serializers.IntegerField(allow_null=True, help_text="Null for a missed evening.")
    shared = serializers.BooleanField()
    points = serializers.FloatField()
    dropped = serializers.BooleanField()


class SeasonRow(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    players = NamedPlayer(many=True)
    total = serializers.FloatField()
    scores = EveningScore(many=True, help_text="One for each of `evenings`.")


class SeasonStandings(serializers.Serializer[Any]):
    evenings = serializers.ListField(
        child=NamedTournament(allow_null=True), help_text="Null for an unlisted tournament."
    )
    rows = SeasonRow(many=True, source="lines")


class SeasonChoice(Body):
    season = Text(allow_null=True, help_text="A season's id, or null for none.")


class NextWeek(Body):
    name = Text(required=False, help_text="By default, the same.")
    with_entrants = Boolean(default=False)


class Seasons(PublicEndpoint):
    @operation("list_seasons", {200: page_of(SeasonSerializer)}, query=PageQuery)
    def get(self, request: Request, pk: str) -> Response:
        """Newest first."""
        return paged(request, get_object_or_404(Club, pk=pk).seasons.all(), SeasonSerializer)

    @operation("create_season", {201: SeasonSerializer}, body=NewSeason)
    def post(self, request: Request, pk: str) -> Response:
        """Everything but `name` has a default."""
        season = Season(club=access.club(request, pk), **read_body(request, NewSeason))
        save_season(season, actor=access.actor(request))
        return Response(SeasonSerializer(season).data, 201)


class OneSeason(PublicEndpoint):
    @operation("get_season", {200: SeasonSerializer})
    def get(self, request: Request, pk: str) -> Response:
        """Its name and its rules."""
        return Response(SeasonSerializer(get_object_or_404(Season, pk=pk)).data)

    @operation("change_season", {200: SeasonSerializer}, body=SeasonChange)
    def patch(self, request: Request, pk: str) -> Response:
        """New rules apply to the evenings already played too."""
        season = _own_season(request, pk)
        for name, value in read_body(request, SeasonChange).items():
            setattr(season, name, value)
        save_season(season, actor=access.actor(request))
        return Response(SeasonSerializer(season).data)

    @operation("delete_season", {204: None}, also=[403])
    def delete(self, request: Request, pk: str) -> Response:
        """Its tournaments stay."""
        delete_season(_own_season(request, pk), actor=access.actor(request))
        return Response(status=204)


class Table(PublicEndpoint):
    @operation("get_season_standings", {200: SeasonStandings})
    def get(self, request: Request, pk: str) -> Response:
        """Best first, over the season's finished tournaments that are not private."""
        season = get_object_or_404(Season, pk=pk)
        for corrected in counted_evenings(season).pending():
            wait_for(corrected)
        return Response(SeasonStandings(season_table(season)).data)


class TournamentSeason(PublicEndpoint):
    @operation("get_tournament_season", {200: SeasonChoice})
    def get(self, request: Request, pk: str) -> Response:
        """The season that the tournament belongs to."""
        evening = Evening.objects.filter(tournament=access.tournament(request, pk)).first()
        return Response({"season": evening.season_id if evening else None})

    @operation("set_tournament_season", {200: SeasonChoice}, body=SeasonChoice)
    def put(self, request: Request, pk: str) -> Response:
        """A tournament belongs to one season at most."""
        tournament, body = access.tournament(request, pk), read_body(request, SeasonChoice)
        set_season(tournament, body["season"], actor=access.actor(request))
        return Response(body)


class Repeat(Endpoint):
    @operation("create_next_week", {201: TournamentSerializer}, body=NextWeek)
    def post(self, request: Request, pk: str) -> Response:
        """A new tournament with the same settings and season, seven days later."""
        source, body = access.tournament(request, pk), read_body(request, NextWeek)
        tournament = create_next_week(source, **body, actor=access.actor(request))
        return show_tournament(request, tournament, 201)


def _own_season(request: Request, pk: str) -> Season:
    season = get_object_or_404(Season, pk=pk)
    season.club = access.club(request, season.club_id)
    return season


urlpatterns = [
    path("clubs/<slug:pk>/seasons/", Seasons.as_view()),
    path("seasons/<slug:pk>/", OneSeason.as_view()),
    path("seasons/<slug:pk>/standings/", Table.as_view()),
    path("tournaments/<slug:pk>/season/", TournamentSeason.as_view()),
    path("tournaments/<slug:pk>/next-week/", Repeat.as_view()),
]
