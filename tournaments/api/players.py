from django.urls import path
from django.utils.translation import gettext as _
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
from tournaments.api.fields import Body, Boolean, ModelBody, Text
from tournaments.models import Player
from tournaments.models.clubs import NAME_LENGTH
from tournaments.selectors.players import search_players
from tournaments.selectors.records import likely_duplicates
from tournaments.services.anonymising import anonymise_player
from tournaments.services.merging import merge_players
from tournaments.services.players import delete_player, save_player
from tournaments.services.refusals import Refusal


class PlayerSerializer(serializers.ModelSerializer[Player]):
    class Meta:
        model = Player
        fields = ("id", "club", "name", "note", "contact", "anonymous")


class NewPlayer(ModelBody):
    class Meta:
        model = Player
        fields = ("name", "note", "contact")


class PlayerChange(ModelBody):
    class Meta(NewPlayer.Meta):
        extra_kwargs = {"name": {"required": False}}


class Duplicate(Body):
    duplicate = Text(help_text="The id of the record that goes.")


class Confirmed(Body):
    confirm = Boolean(help_text="Must be true, since this cannot be undone.")

    def validate_confirm(self, confirm: bool) -> bool:
        if not confirm:
            raise serializers.ValidationError(_("This cannot be undone: send true to go ahead."))
        return confirm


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
    @operation("get_player", {200: PlayerSerializer}, also=[403])
    def get(self, request: Request, pk: str) -> Response:
        """For the club's organisers."""
        return Response(PlayerSerializer(access.player(request, pk)).data)

    @operation("change_player", {200: PlayerSerializer}, body=PlayerChange, also=[409])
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


class Duplicates(Endpoint):
    @operation("list_duplicates", {200: page_of(PlayerSerializer)}, query=PageQuery, also=[403])
    def get(self, request: Request, pk: str) -> Response:
        """Records that may be the same person, the likeliest first."""
        return paged(request, likely_duplicates(access.player(request, pk)), PlayerSerializer)


class Merge(Endpoint):
    @operation("merge_players", {200: PlayerSerializer}, body=Duplicate, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """This player keeps their name, and takes the duplicate's entries and details."""
        player = access.player(request, pk)
        duplicate = player.club.players.filter(
            pk=read_body(request, Duplicate)["duplicate"]
        ).first()
        if duplicate is None:
            message = _("This club has no such player.")
            raise Refusal.because("unknown-player", message, field="duplicate")
        merge_players(player, duplicate, actor=access.actor(request))
        return Response(PlayerSerializer(player).data)


class Anonymise(Endpoint):
    @operation("anonymise_player", {200: PlayerSerializer}, body=Confirmed)
    def post(self, request: Request, pk: str) -> Response:
        """Remove their name, note and contact everywhere. No result changes."""
        player = access.player(request, pk)
        read_body(request, Confirmed)
        anonymise_player(player, actor=access.actor(request))
        return Response(PlayerSerializer(player).data)


urlpatterns = [
    path("clubs/<slug:pk>/players/", Players.as_view()),
    path("players/<slug:pk>/", OnePlayer.as_view()),
    path("players/<slug:pk>/duplicates/", Duplicates.as_view()),
    path("players/<slug:pk>/merge/", Merge.as_view()),
    path("players/<slug:pk>/anonymise/", Anonymise.as_view()),
]
