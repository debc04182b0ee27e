from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import access
from tournaments.api.endpoints import (
    Endpoint,
    PageQuery,
    operation,
    page_of,
    paged,
    read_body,
    read_query,
)
from tournaments.api.fields import ModelBody
from tournaments.models import Player
from tournaments.models.clubs import NAME_LENGTH
from tournaments.selectors.players import search_players
from tournaments.services.players import delete_player, save_player


class PlayerSerializer(serializers.ModelSerializer[Player]):
    class Meta:
        model = Player
        fields = ("id", "club", "name", "note")


class NewPlayer(ModelBody):
    class Meta:
        model = Player
        fields = ("name", "note")


class PlayerChange(ModelBody):
    class Meta(NewPlayer.Meta):
        extra_kwargs = {"name": {"required": False}}


class PlayerQuery(PageQuery):
    search = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=NAME_LENGTH,
        help_text="Parts of a name, in any order, case or accent.",
    )


class Players(Endpoint):
    @operation("list_players", {200: page_of(PlayerSerializer)}, query=PlayerQuery, also=[403])
    def get(self, request: Request, pk: str) -> Response:
        """The club's players, by name."""
        club = access.club(request, pk)
        players = search_players(club, read_query(request, PlayerQuery)["search"])
        return paged(request, players, PlayerSerializer)

    @operation("add_player", {201: PlayerSerializer}, body=NewPlayer)
    def post(self, request: Request, pk: str) -> Response:
        """Always a new person, even if the club has another of that name."""
        player = Player(club=access.club(request, pk), **read_body(request, NewPlayer))
        save_player(player, actor=access.actor(request))
        return Response(PlayerSerializer(player).data, 201)


class OnePlayer(Endpoint):
    @operation("get_player", {200: PlayerSerializer})
    def get(self, request: Request, pk: str) -> Response:
        """For the club's organisers."""
        return Response(PlayerSerializer(access.player(request, pk)).data)

    @operation("change_player", {200: PlayerSerializer}, body=PlayerChange)
    def patch(self, request: Request, pk: str) -> Response:
        """A new name shows in every tournament that they have played."""
        player = access.player(request, pk)
        for name, value in read_body(request, PlayerChange).items():
            setattr(player, name, value)
        save_player(player, actor=access.actor(request))
        return Response(PlayerSerializer(player).data)

    @operation("delete_player", {204: None}, also=[409])
    def delete(self, request: Request, pk: str) -> Response:
        """Only someone who is part of no tournament."""
        delete_player(access.player(request, pk), actor=access.actor(request))
        return Response(status=204)


urlpatterns = [
    path("clubs/<slug:pk>/players/", Players.as_view()),
    path("players/<slug:pk>/", OnePlayer.as_view()),
]
