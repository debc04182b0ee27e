from typing import Any

from django.http import Http404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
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
from tournaments.api.fields import Body, Boolean, Text
from tournaments.models import Entrant, Tournament
from tournaments.selectors.entrants import EntrantCard, entrant_cards
from tournaments.services.attendance import withdraw
from tournaments.services.entrants import Entry, add_entrants, remove_entrant, update_entrant
from tournaments.services.players import PlayerChoice

LARGEST_BATCH = 5000


class PersonSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField()


class PublicEntrantSerializer(serializers.Serializer[EntrantCard]):
    id = serializers.CharField()
    name = serializers.CharField(help_text="The team's name, or else its players'.")
    team_name = serializers.CharField(allow_blank=True)
    players = PersonSerializer(many=True)
    withdrawn = serializers.BooleanField()


class EntrantSerializer(PublicEntrantSerializer):
    paid = serializers.BooleanField(required=False, help_text="For the club's organisers only.")


class KnownPlayer(Body):
    id = Text()


class NamedPlayer(Body):
    name = Text(allow_blank=True)
    new = Boolean(required=False)


def _object_of(properties: dict[str, Any], required: str) -> dict[str, Any]:
    closed = {"type": "object", "additionalProperties": False}
    return {**closed, "properties": properties, "required": [required]}


@extend_schema_field(
    {
        "description": "A name, a known player's id, or with `new` a namesake.",
        "oneOf": [
            {"type": "string"},
            _object_of({"id": {"type": "string"}}, required="id"),
            _object_of({"name": {"type": "string"}, "new": {"type": "boolean"}}, required="name"),
        ],
    }
)
class PlayerChoiceField(serializers.Field[PlayerChoice, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> PlayerChoice:
        if isinstance(data, str):
            return PlayerChoice(data)
        if not isinstance(data, dict):
            raise serializers.ValidationError(_("Send a name, or an object with “id” or “name”."))
        shape = KnownPlayer if "id" in data else NamedPlayer
        return PlayerChoice(**shape().run_validation(data))


class EntrantChange(Body):
    players = serializers.ListField(child=PlayerChoiceField(), required=False)
    name = Text(required=False, allow_blank=True, help_text="The team's name.")
    paid = Boolean(required=False)


class NewEntrant(EntrantChange):
    players = serializers.ListField(child=PlayerChoiceField())
    alone = Boolean(required=False, help_text="One person, to be drawn into a team.")


class NewEntrants(Body):
    entrants = serializers.ListField(child=NewEntrant(), min_length=1, max_length=LARGEST_BATCH)


def show_entrants(request: Request, tournament: Tournament) -> Response:
    return paged(request, list(entrant_cards(tournament).values()), _shape(request, tournament))


class Entrants(PublicEndpoint):
    @operation("list_entrants", {200: page_of(EntrantSerializer)}, query=PageQuery)
    def get(self, request: Request, pk: str) -> Response:
        """In the order of entry, or of seeding."""
        return show_entrants(request, access.tournament(request, pk))

    @operation("add_entrant", {201: EntrantSerializer}, body=NewEntrant, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """A name that the club knows means that player; any other makes a new one."""
        tournament = access.tournament(request, pk)
        entry = Entry(**read_body(request, NewEntrant))
        (entrant,) = add_entrants(tournament, [entry], actor=access.actor(request))
        return _show_entrant(request, entrant, 201)


class Batch(Endpoint):
    @operation("add_entrants", {201: page_of(EntrantSerializer)}, body=NewEntrants, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """All of them or none. Answers with those that were added."""
        tournament = access.tournament(request, pk)
        entries = [Entry(**entry) for entry in read_body(request, NewEntrants)["entrants"]]
        added = add_entrants(tournament, entries, actor=access.actor(request))
        cards: Any = entrant_cards(tournament, [entrant.pk for entrant in added]).values()
        return Response({"results": EntrantSerializer(cards, many=True).data, "next": None}, 201)


class OneEntrant(PublicEndpoint):
    @operation("get_entrant", {200: EntrantSerializer})
    def get(self, request: Request, pk: str) -> Response:
        """One person, or a fixed team."""
        return _show_entrant(request, access.entrant(request, pk))

    @operation("change_entrant", {200: EntrantSerializer}, body=EntrantChange, also=[409])
    def patch(self, request: Request, pk: str) -> Response:
        """New `players` take over from the next match; results stay."""
        entrant = access.entrant(request, pk)
        update_entrant(entrant, actor=access.actor(request), **read_body(request, EntrantChange))
        return _show_entrant(request, entrant)

    @operation("remove_entrant", {204: None}, also=[403, 409])
    def delete(self, request: Request, pk: str) -> Response:
        """Only before they are in a draw. After that, withdraw them."""
        remove_entrant(access.entrant(request, pk), actor=access.actor(request))
        return Response(status=204)


class Withdraw(Endpoint):
    @operation("withdraw_entrant", {200: EntrantSerializer}, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Their results stay, and each match still ahead of them is a walkover."""
        entrant = access.entrant(request, pk)
        read_body(request)
        withdraw(entrant, actor=access.actor(request))
        return _show_entrant(request, entrant)


def _shape(request: Request, tournament: Tournament) -> type[PublicEntrantSerializer]:
    is_member = access.is_member(request, tournament.club_id)
    return EntrantSerializer if is_member else PublicEntrantSerializer


def _show_entrant(request: Request, entrant: Entrant, status: int = 200) -> Response:
    card = entrant_cards(entrant.tournament, [entrant.pk]).get(entrant.pk)
    if card is None:
        raise Http404
    return Response(_shape(request, entrant.tournament)(card).data, status)


urlpatterns = [
    path("tournaments/<slug:pk>/entrants/", Entrants.as_view()),
    path("tournaments/<slug:pk>/entrants/batch/", Batch.as_view()),
    path("entrants/<slug:pk>/", OneEntrant.as_view()),
    path("entrants/<slug:pk>/withdraw/", Withdraw.as_view()),
]
