"""Sign-ups and check-in."""

from dataclasses import replace
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.addresses import room_url
from tournaments.api import access
from tournaments.api.endpoints import (
    Endpoint,
    PageQuery,
    operation,
    page_of,
    paged,
    read_body,
)
from tournaments.api.entrants import EntrantSerializer, PlayerChoiceField, show_entrant
from tournaments.api.fields import Body, Boolean, Text
from tournaments.models import Registration, Tournament
from tournaments.selectors.door import queue
from tournaments.services.door import check_in, leave_out_absent
from tournaments.services.registrations import approve, decline, entry_of, sign_up


class RegistrationSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    players = serializers.ListField(child=serializers.CharField())
    name = serializers.CharField(allow_blank=True, help_text="The team's name.")
    contact = serializers.CharField(allow_blank=True)
    state = serializers.ChoiceField(Registration.State.values)
    waiting_list = serializers.IntegerField(
        allow_null=True, help_text="Their position on it, or null if they are not on it."
    )
    status_url = serializers.CharField(help_text="Their private page. Give it to them only.")
    created_at = serializers.DateTimeField()


class LeftOutSerializer(serializers.Serializer[Any]):
    entrants = serializers.ListField(child=serializers.CharField())


class NewRegistration(Body):
    players = serializers.ListField(child=Text(), help_text="A whole team, or one person alone.")
    name = Text(required=False, allow_blank=True, help_text="The team's name.")
    contact = Text(required=False, allow_blank=True)


class Approval(Body):
    players = serializers.ListField(
        child=PlayerChoiceField(), required=False, help_text="To say which namesake is meant."
    )


class Arrival(Body):
    here = Boolean(default=True, help_text="False undoes it.")


class Registrations(Endpoint):
    @operation(
        "list_registrations", {200: page_of(RegistrationSerializer)}, query=PageQuery, also=[403]
    )
    def get(self, request: Request, pk: str) -> Response:
        """In order of arrival."""
        tournament = access.tournament(request, pk, members_only=True)
        return paged(
            request,
            tournament.registrations.all(),
            RegistrationSerializer,
            lambda found: _rows(request, tournament, list(found)),
        )

    @operation("sign_up", {201: RegistrationSerializer}, body=NewRegistration, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Join the queue, as from the public page."""
        tournament = access.tournament(request, pk)
        return _show(request, sign_up(tournament, **read_body(request, NewRegistration)), 201)


class Approve(Endpoint):
    @operation("approve_registration", {200: EntrantSerializer}, body=Approval, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Enter them. Answers with the entrant."""
        registration = _registration(request, pk)
        entry = replace(entry_of(registration), **read_body(request, Approval))
        return show_entrant(request, approve(registration, entry, actor=access.actor(request)))


class Decline(Endpoint):
    @operation("decline_registration", {200: RegistrationSerializer}, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """It can still be approved later."""
        registration = _registration(request, pk)
        read_body(request)
        decline(registration, actor=access.actor(request))
        return _show(request, registration)


class CheckIn(Endpoint):
    @operation("check_in_entrant", {200: EntrantSerializer}, body=Arrival, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """This also brings back someone who was left out of the draw."""
        entrant = access.entrant(request, pk)
        check_in(entrant, actor=access.actor(request), **read_body(request, Arrival))
        return show_entrant(request, entrant)


class LeaveOutAbsent(Endpoint):
    @operation("leave_out_absent", {200: LeftOutSerializer}, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Before the draw, withdraw everyone who has not checked in."""
        tournament = access.tournament(request, pk)
        read_body(request)
        return Response({"entrants": leave_out_absent(tournament, actor=access.actor(request))})


def _registration(request: Request, pk: str) -> Registration:
    found = get_object_or_404(Registration, pk=pk)
    found.tournament = access.tournament(request, found.tournament_id)
    return found


def _show(request: Request, registration: Registration, status: int = 200) -> Response:
    (row,) = _rows(request, registration.tournament, [registration])
    return Response(RegistrationSerializer(row).data, status)


def _rows(request: Request, tournament: Tournament, found: list[Registration]) -> list[Any]:
    waiting = queue(tournament)
    return [
        {
            "id": each.pk,
            "players": each.names,
            "name": each.team_name,
            "contact": each.contact,
            "state": each.state,
            "waiting_list": waiting.position(each),
            "status_url": room_url(request, reverse("public:sign_up_status", args=[each.key])),
            "created_at": each.created_at,
        }
        for each in found
    ]


urlpatterns = [
    path("tournaments/<slug:pk>/registrations/", Registrations.as_view()),
    path("registrations/<slug:pk>/approve/", Approve.as_view()),
    path("registrations/<slug:pk>/decline/", Decline.as_view()),
    path("entrants/<slug:pk>/check-in/", CheckIn.as_view()),
    path("tournaments/<slug:pk>/leave-out-absent/", LeaveOutAbsent.as_view()),
]
