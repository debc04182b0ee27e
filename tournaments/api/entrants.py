from collections.abc import Collection
from dataclasses import asdict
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
from tournaments.api.fields import Body, Boolean, Integer, Text
from tournaments.models import Entrant, Tournament
from tournaments.selectors.attendance import absentees
from tournaments.selectors.entrants import entrant_cards
from tournaments.services.entrants import Entry, add_entrants, remove_entrant, update_entrant
from tournaments.services.players import PlayerChoice

LARGEST_BATCH = 5000


class PersonSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField()


class PublicEntrantSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField(help_text="The team's name, or else its players'.")
    team_name = serializers.CharField(allow_blank=True)
    players = PersonSerializer(many=True)
    affiliation = serializers.CharField(allow_blank=True, help_text="Their own club or town.")
    withdrawn = serializers.BooleanField()
    misses_next_round = serializers.BooleanField()


class EntrantSerializer(PublicEntrantSerializer):
    """`paid`, `checked_in` and `fixed_table` are for the club's organisers only."""

    paid = serializers.BooleanField(required=False)
    checked_in = serializers.BooleanField(required=False)
    fixed_table = serializers.IntegerField(required=False, allow_null=True)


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
    checked_in = Boolean(required=False)
    affiliation = Text(
        required=False, allow_blank=True, help_text="Clubmates are kept apart in round one."
    )
    fixed_table = Integer(required=False, allow_null=True, min_value=1)


class NewEntrant(EntrantChange):
    players = serializers.ListField(child=PlayerChoiceField())
    alone = Boolean(required=False, help_text="One person, to be drawn into a team.")


class NewEntrants(Body):
    entrants = serializers.ListField(child=NewEntrant(), min_length=1, max_length=LARGEST_BATCH)


def show_entrants(request: Request, tournament: Tournament) -> Response:
    return paged(request, _rows(tournament), _shape(request, tournament))


def show_entrant(request: Request, entrant: Entrant, status: int = 200) -> Response:
    rows = _rows(entrant.tournament, [entrant.pk])
    if not rows:
        raise Http404
    return Response(_shape(request, entrant.tournament)(rows[0]).data, status)


def show_added(tournament: Tournament, added: Collection[Entrant]) -> Response:
    rows = _rows(tournament, [entrant.pk for entrant in added])
    return Response({"results": EntrantSerializer(rows, many=True).data, "next": None}, 201)


class Entrants(PublicEndpoint):
    @operation("list_entrants", {200: page_of(EntrantSerializer)}, query=PageQuery)
    def get(self, request: Request, pk: str) -> Response:
        """In the order of entry, or of seeding."""
        return show_entrants(request, access.tournament(request, pk))

    @operation("add_entrant", {201: EntrantSerializer}, body=NewEntrant, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """A name that the club knows means that player; any other makes a new one.

        After the draw this is a late entry, which is refused if the format has no place for it.
        """
        tournament = access.tournament(request, pk)
        entry = Entry(**read_body(request, NewEntrant))
        (entrant,) = add_entrants(tournament, [entry], actor=access.actor(request))
        return show_entrant(request, entrant, 201)


class Batch(Endpoint):
    @operation("add_entrants", {201: page_of(EntrantSerializer)}, body=NewEntrants, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """All of them or none. Answers with those that were added."""
        tournament = access.tournament(request, pk)
        entries = [Entry(**entry) for entry in read_body(request, NewEntrants)["entrants"]]
        added = add_entrants(tournament, entries, actor=access.actor(request))
        return show_added(tournament, added)


class OneEntrant(PublicEndpoint):
    @operation("get_entrant", {200: EntrantSerializer})
    def get(self, request: Request, pk: str) -> Response:
        """One person, or a fixed team."""
        return show_entrant(request, access.entrant(request, pk))

    @operation("change_entrant", {200: EntrantSerializer}, body=EntrantChange, also=[409])
    def patch(self, request: Request, pk: str) -> Response:
        """New `players` take over from the next match; results stay."""
        entrant = access.entrant(request, pk)
        update_entrant(entrant, actor=access.actor(request), **read_body(request, EntrantChange))
        return show_entrant(request, entrant)

    @operation("remove_entrant", {204: None}, also=[403, 409])
    def delete(self, request: Request, pk: str) -> Response:
        """Only before they are in a draw. After that, withdraw them."""
        remove_entrant(access.entrant(request, pk), actor=access.actor(request))
        return Response(status=204)


def _shape(request: Request, tournament: Tournament) -> type[PublicEntrantSerializer]:
    private = access.sees_unpublished(request, tournament.club_id)
    return EntrantSerializer if private else PublicEntrantSerializer


def _rows(tournament: Tournament, ids: Collection[str] | None = None) -> list[Any]:
    absent = absentees(tournament)
    return [
        {**asdict(card), "name": card.name, "misses_next_round": card.id in absent}
        for card in entrant_cards(tournament, ids).values()
    ]


urlpatterns = [
    path("tournaments/<slug:pk>/entrants/", Entrants.as_view()),
    path("tournaments/<slug:pk>/entrants/batch/", Batch.as_view()),
    path("entrants/<slug:pk>/", OneEntrant.as_view()),
]
