"""Arranging the field: seeding it, drawing teams, and swapping places in a draw."""

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import access
from tournaments.api.endpoints import Endpoint, operation, page_of, read_body
from tournaments.api.entrants import EntrantSerializer, show_entrants
from tournaments.api.fields import Body, Text
from tournaments.api.tournaments import TournamentSerializer, show_tournament
from tournaments.services.entrants import draw_teams, order_entrants
from tournaments.services.ratings import seed_by_rating
from tournaments.services.swaps import swap_entrants


class Seeds(Body):
    order = serializers.ListField(child=Text(), required=False, help_text="Entrants, best first.")


class Places(Body):
    first = Text(help_text="An entrant's id.")
    second = Text(help_text="Another entrant's id.")


class Seed(Endpoint):
    @operation("seed_entrants", {200: page_of(EntrantSerializer)}, body=Seeds, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Those in `order` come first and the rest stay as they are. Without `order`, by lot."""
        tournament = access.tournament(request, pk)
        order = read_body(request, Seeds).get("order")
        order_entrants(tournament, order, actor=access.actor(request))
        return show_entrants(request, tournament)


class SeedByRating(Endpoint):
    @operation("seed_by_rating", {200: page_of(EntrantSerializer)}, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """A team stands at its players' average, and a newcomer at 1500."""
        tournament = access.tournament(request, pk)
        read_body(request)
        seed_by_rating(tournament, actor=access.actor(request))
        return show_entrants(request, tournament)


class DrawTeams(Endpoint):
    @operation("draw_teams", {200: page_of(EntrantSerializer)}, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Draw those who entered alone into teams. Anyone left over goes on waiting."""
        tournament = access.tournament(request, pk)
        read_body(request)
        draw_teams(tournament, actor=access.actor(request))
        return show_entrants(request, tournament)


class Swap(Endpoint):
    @operation("swap_entrants", {200: TournamentSerializer}, body=Places, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Exchange two entrants' places in matches that have not begun."""
        tournament = access.tournament(request, pk)
        body = read_body(request, Places)
        first, second = (access.entrant_of(tournament, body[f], f) for f in ("first", "second"))
        swap_entrants(first, second, actor=access.actor(request))
        return show_tournament(request, tournament)


urlpatterns = [
    path("tournaments/<slug:pk>/seed/", Seed.as_view()),
    path("tournaments/<slug:pk>/seed-by-rating/", SeedByRating.as_view()),
    path("tournaments/<slug:pk>/draw-teams/", DrawTeams.as_view()),
    path("tournaments/<slug:pk>/swap/", Swap.as_view()),
]
