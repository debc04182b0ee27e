"""Ratings, players' public profiles and the roll of honour. Only listed tournaments feed them."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.endpoints import PageQuery, PublicEndpoint, operation, page_of, paged
from tournaments.models import Club, Player
from tournaments.selectors.placings import roll_of_honour
from tournaments.selectors.profiles import profile, public_players
from tournaments.selectors.ratings import club_ratings
from tournaments.services.jobs import rescue_ratings


class NamedPlayer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField()


class NamedTournament(NamedPlayer):
    starts_at = serializers.DateTimeField(allow_null=True)


class RatingEstimate(serializers.Serializer[Any]):
    value = serializers.IntegerField(help_text="A newcomer starts at 1500.")
    margin = serializers.IntegerField(help_text="Two standard deviations, either way.")


class RatedPlayer(serializers.Serializer[Any]):
    player = NamedPlayer()
    rating = RatingEstimate()
    matches = serializers.IntegerField()


class MatchRecord(serializers.Serializer[Any]):
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()


class Acquaintance(serializers.Serializer[Any]):
    player = NamedPlayer()
    record = MatchRecord()


class Outing(serializers.Serializer[Any]):
    tournament = NamedTournament()
    place = serializers.IntegerField(allow_null=True, help_text="Null until it is finished.")
    partners = NamedPlayer(many=True)


class Milestone(serializers.Serializer[Any]):
    tournament = NamedTournament()
    rating = RatingEstimate()


class Profile(serializers.Serializer[Any]):
    player = NamedPlayer()
    rating = RatingEstimate(allow_null=True)
    history = Milestone(many=True)
    record = MatchRecord()
    cappotti_made = serializers.IntegerField()
    cappotti_suffered = serializers.IntegerField()
    results = Outing(many=True)
    partners = Acquaintance(many=True)
    opponents = Acquaintance(many=True)


class Honour(serializers.Serializer[Any]):
    tournament = NamedTournament()
    champions = serializers.ListField(
        child=NamedPlayer(many=True), help_text="One team, unless first place was shared."
    )


class Ratings(PublicEndpoint):
    @operation("list_ratings", {200: page_of(RatedPlayer)}, query=PageQuery)
    def get(self, request: Request, pk: str) -> Response:
        """Best first."""
        club = get_object_or_404(Club, pk=pk)
        rescue_ratings(club.pk)
        return paged(request, club_ratings(club), RatedPlayer)


class Honours(PublicEndpoint):
    @operation("list_honours", {200: page_of(Honour)}, query=PageQuery)
    def get(self, request: Request, pk: str) -> Response:
        """Who won each tournament, newest first."""
        return paged(request, roll_of_honour(get_object_or_404(Club, pk=pk)), Honour)


class PlayerProfile(PublicEndpoint):
    @operation("get_player_profile", {200: Profile})
    def get(self, request: Request, pk: str) -> Response:
        """Someone who is in no listed tournament has none."""
        rescue_ratings(get_object_or_404(Player, pk=pk).club_id)
        return Response(Profile(profile(get_object_or_404(public_players(), pk=pk))).data)


urlpatterns = [
    path("clubs/<slug:pk>/ratings/", Ratings.as_view()),
    path("clubs/<slug:pk>/honours/", Honours.as_view()),
    path("players/<slug:pk>/profile/", PlayerProfile.as_view()),
]
