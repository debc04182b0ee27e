"""Ratings, players' public profiles and the roll of honour. Only listed tournaments feed them."""

from functools import partial
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.endpoints import PageQuery, PublicEndpoint, operation, page_of, paged
from tournaments.models import Club, Player
from tournaments.selectors.bouts import rated_tournaments
from tournaments.selectors.placings import honours_of
from tournaments.selectors.profiles import (
    milestones,
    outings,
    profile,
    public_players,
    tournaments_entered,
)
from tournaments.selectors.ratings import club_ratings, ratings_pending
from tournaments.services.jobs import wait_for, wait_for_ratings

PENDING = "The latest results are not counted yet."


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


class RatedPlayerList(serializers.Serializer[Any]):
    results = RatedPlayer(many=True)
    next = serializers.URLField(allow_null=True)
    pending = serializers.BooleanField(help_text=PENDING)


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
    pending = serializers.BooleanField(help_text=PENDING)


class Honour(serializers.Serializer[Any]):
    tournament = NamedTournament()
    champions = serializers.ListField(
        child=NamedPlayer(many=True), help_text="One team, unless first place was shared."
    )


class Ratings(PublicEndpoint):
    @operation("list_ratings", {200: RatedPlayerList}, query=PageQuery)
    def get(self, request: Request, pk: str) -> Response:
        """Best first."""
        club = get_object_or_404(Club, pk=pk)
        wait_for_ratings(club.pk)
        pending = ratings_pending(club.pk)
        return Response(paged(request, club_ratings(club), RatedPlayer).data | {"pending": pending})


class Honours(PublicEndpoint):
    @operation("list_honours", {200: page_of(Honour)}, query=PageQuery)
    def get(self, request: Request, pk: str) -> Response:
        """Who won each tournament, newest first."""
        club, finished = get_object_or_404(Club, pk=pk), rated_tournaments(pk).reverse()
        for corrected in finished.pending():
            wait_for(corrected)
        return paged(request, finished, Honour, partial(honours_of, club))


class PlayerProfile(PublicEndpoint):
    @operation("get_player_profile", {200: Profile})
    def get(self, request: Request, pk: str) -> Response:
        """Someone who is in no listed tournament has none."""
        wait_for_ratings(get_object_or_404(Player, pk=pk).club_id)
        player = get_object_or_404(public_players(), pk=pk)
        pending, shown = ratings_pending(player.club_id), profile(player)
        lists = {
            "history": milestones(player.club, shown.ratings_after),
            "results": outings(player, tournaments_entered(player)),
        }
        return Response(Profile({**vars(shown), **lists, "pending": pending}).data)


urlpatterns = [
    path("clubs/<slug:pk>/ratings/", Ratings.as_view()),
    path("clubs/<slug:pk>/honours/", Honours.as_view()),
    path("players/<slug:pk>/profile/", PlayerProfile.as_view()),
]
