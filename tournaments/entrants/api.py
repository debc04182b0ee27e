"""Entering a tournament, seeding it, paying for it, leaving it and coming back."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.entrants import services
from tournaments.entrants.phone_numbers import phones_of
from tournaments.models import Entrant, Tournament
from tournaments.models.entrants import EUROS
from tournaments.play.attendance import services as attendance_services
from tournaments.play.attendance.selectors import absentees
from tournaments.play.entrant_cards import entrant_cards
from tournaments.play.stages import MOST_ENTRANTS
from tournaments.play.till import Takings, takings_of
from tournaments.players.services import PlayerChoice
from tournaments.web.api import access
from tournaments.web.api.endpoints import (
    ANYONE,
    ApiRequest,
    Values,
    delete,
    get,
    page_of,
    paged,
    patch,
    post,
)
from tournaments.web.api.fields import Amount, Answer, Body, Boolean, Integer, Number, Text, Texts

PRIVATE = ("paid", "amount_paid", "phone", "checked_in", "fixed_table")


class PersonSerializer(Answer):
    id = Text()
    name = Text()


class EntrantSerializer(Answer):
    """`paid`, `amount_paid`, `phone`, `checked_in` and `fixed_table` are for organisers only."""

    id = Text()
    number = Integer()
    name = Text(help_text="The team's name, or else its players'.")
    shown_name = Text(help_text="`name`, with more if another entrant has it too.")
    team_name = Text(allow_blank=True)
    players = PersonSerializer(many=True)
    affiliation = Text(allow_blank=True, help_text="Their own club or town.")
    withdrawn = Boolean()
    misses_next_round = Boolean()
    paid = Boolean(required=False, help_text="They owe nothing more.")
    amount_paid = Number(required=False, allow_null=True, help_text="In euros.")
    phone = Text(required=False, allow_blank=True)
    checked_in = Boolean(required=False)
    fixed_table = Integer(required=False, allow_null=True)

    def to_representation(self, row: Values) -> Values:
        shown = super().to_representation(row)
        return {name: one for name, one in shown.items() if row["private"] or name not in PRIVATE}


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
    number = Integer(required=False, min_value=1, help_text="A new entrant gets the next one.")
    name = Text(required=False, allow_blank=True, help_text="The team's name.")
    paid = Boolean(required=False, help_text="Without `amount_paid`, true pays what is owed.")
    amount_paid = Amount(
        required=False,
        allow_null=True,
        min_value=0,
        help_text="All that they have paid, in euros. With `paid`, they are let off the rest.",
        **EUROS,
    )
    phone = Text(required=False, allow_blank=True, help_text="Never shown in public.")
    checked_in = Boolean(required=False)
    affiliation = Text(
        required=False, allow_blank=True, help_text="Clubmates are kept apart in round one."
    )
    fixed_table = Integer(required=False, allow_null=True, min_value=1)


class NewEntrant(EntrantChange):
    players = serializers.ListField(child=PlayerChoiceField())
    alone = Boolean(required=False, help_text="One person, to be drawn into a team.")


class NewEntrants(Body):
    entrants = serializers.ListField(child=NewEntrant(), min_length=1, max_length=MOST_ENTRANTS)


def entrant_rows(
    request: Request, tournament: Tournament, ids: Collection[str] | None = None
) -> list[Values]:
    absent, private = absentees(tournament), access.sees_unpublished(request, tournament)
    phones = phones_of(tournament) if private else {}
    return [
        {
            **asdict(card),
            "name": card.own_name,
            "shown_name": card.name,
            "misses_next_round": card.id in absent,
            "phone": phones.get(card.id, ""),
            "private": private,
        }
        for card in entrant_cards(tournament, ids).values()
    ]


def entrant_row(request: Request, entrant: Entrant) -> Values:
    rows = entrant_rows(request, entrant.tournament, [entrant.pk])
    if not rows:
        raise Http404
    return rows[0]


def added_rows(request: Request, tournament: Tournament, added: Collection[Entrant]) -> Values:
    return {"results": entrant_rows(request, tournament, [entrant.pk for entrant in added])}


@get("tournaments/<slug:pk>/entrants/", page_of(EntrantSerializer), needs=ANYONE)
def list_entrants(request: Request, tournament: Tournament) -> Values:
    """In the order of entry, or of seeding."""
    return paged(request, entrant_rows(request, tournament))


@post("tournaments/<slug:pk>/entrants/", {201: EntrantSerializer}, body=NewEntrant, also=[409])
def add_entrant(request: ApiRequest, tournament: Tournament, body: Values) -> Values:
    """A name that the club knows means that player; any other makes a new one.

    After the draw this is a late entry, which is refused if the format has no place for it.
    """
    (entrant,) = services.add_entrants(tournament, [services.Entry(**body)], actor=request.user)
    return entrant_row(request, entrant)


@post(
    "tournaments/<slug:pk>/entrants/batch/",
    {201: page_of(EntrantSerializer)},
    body=NewEntrants,
    also=[409],
)
def add_entrants(request: ApiRequest, tournament: Tournament, body: Values) -> Values:
    """All of them or none. Answers with those that were added."""
    entries = [services.Entry(**entry) for entry in body["entrants"]]
    added = services.add_entrants(tournament, entries, actor=request.user)
    return added_rows(request, tournament, added)


@get("entrants/<slug:pk>/", EntrantSerializer, needs=ANYONE)
def get_entrant(request: Request, entrant: Entrant) -> Values:
    """One person, or a fixed team."""
    return entrant_row(request, entrant)


@patch("entrants/<slug:pk>/", EntrantSerializer, body=EntrantChange, also=[409])
def change_entrant(request: ApiRequest, entrant: Entrant, body: Values) -> Values:
    """New `players` take over from the next match; results stay."""
    services.update_entrant(entrant, actor=request.user, **body)
    return entrant_row(request, entrant)


@delete("entrants/<slug:pk>/", {204: None}, also=[409])
def remove_entrant(request: ApiRequest, entrant: Entrant) -> None:
    """Before they are in a draw, or a latecomer who has not played. Otherwise withdraw them."""
    services.remove_entrant(entrant, actor=request.user)


class Absence(Body):
    missing = Boolean(default=True, help_text="False puts them back in.")


class Withdrawal(Body):
    pass_seat_on = Boolean(
        required=False,
        help_text="A qualifier who has not begun is replaced by the next in the standings. "
        "The default is true at drawn tables and in a baraonda.",
    )


@post("entrants/<slug:pk>/withdraw/", EntrantSerializer, body=Withdrawal, also=[409])
def withdraw_entrant(request: ApiRequest, entrant: Entrant, body: Values) -> Values:
    """Their results stay, matches already drawn are forfeited, later draws leave them out."""
    attendance_services.withdraw(entrant, actor=request.user, **body)
    return entrant_row(request, entrant)


@post("entrants/<slug:pk>/return/", EntrantSerializer, also=[409])
def reinstate_entrant(request: ApiRequest, entrant: Entrant) -> Values:
    """Undo a withdrawal, and those of its walkovers on which nothing has been built."""
    attendance_services.reinstate(entrant, actor=request.user)
    return entrant_row(request, entrant)


@post("entrants/<slug:pk>/miss-round/", EntrantSerializer, body=Absence, also=[409])
def miss_next_round(request: ApiRequest, entrant: Entrant, body: Values) -> Values:
    """Leave them out of the next draw of a Swiss, a baraonda or drawn tables."""
    attendance_services.miss_next_round(entrant, actor=request.user, **body)
    return entrant_row(request, entrant)


@post("entrants/<slug:pk>/reenter/", EntrantSerializer, also=[409])
def reenter_entrant(request: ApiRequest, entrant: Entrant) -> Values:
    """Rientro: a first-round loser of a knockout takes the place of a bye."""
    attendance_services.reenter(entrant, actor=request.user)
    return entrant_row(request, entrant)


class Seeds(Body):
    order = Texts(required=False, help_text="Entrants, best first.")


@post("tournaments/<slug:pk>/seed/", page_of(EntrantSerializer), body=Seeds, also=[409])
def seed_entrants(request: ApiRequest, tournament: Tournament, body: Values) -> Values:
    """Those in `order` come first and the rest stay as they are. Without `order`, by lot."""
    services.order_entrants(tournament, body.get("order"), actor=request.user)
    return list_entrants(request, tournament)


@post("tournaments/<slug:pk>/draw-teams/", page_of(EntrantSerializer), also=[409])
def draw_teams(request: ApiRequest, tournament: Tournament) -> Values:
    """Draw those who entered alone into teams. Anyone left over goes on waiting."""
    services.draw_teams(tournament, actor=request.user)
    return list_entrants(request, tournament)


class DebtSerializer(Answer):
    entrant = Text(source="entrant.id")
    number = Integer(source="entrant.number")
    name = Text(source="entrant.name")
    amount = Number(source="owed")


class TakingsSerializer(Answer):
    taken = Number(help_text="All that was paid, even by those who have withdrawn.")
    owed = Number()
    debts = DebtSerializer(many=True)


@get("tournaments/<slug:pk>/takings/", TakingsSerializer)
def get_takings(request: ApiRequest, tournament: Tournament) -> Takings:
    """In euros."""
    return takings_of(tournament)
