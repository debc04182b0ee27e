"""Deleted tournaments."""

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import access
from tournaments.api.endpoints import Endpoint, PageQuery, operation, page_of, paged, read_body
from tournaments.api.players import Confirmed
from tournaments.api.tournaments import TournamentSerializer, show_tournament
from tournaments.models import Tournament
from tournaments.permissions import Permission, require
from tournaments.selectors.records import binned_tournaments
from tournaments.services.bin import delete_tournament, purge_tournament, restore_tournament


class BinnedSerializer(serializers.ModelSerializer[Tournament]):
    class Meta:
        model = Tournament
        fields = ("id", "name", "deleted_at")


class Delete(Endpoint):
    @operation("delete_tournament", {204: None})
    def post(self, request: Request, pk: str) -> Response:
        """Move it to the bin, from which it can be restored."""
        tournament = access.tournament(request, pk)
        read_body(request)
        delete_tournament(tournament, actor=access.actor(request))
        return Response(status=204)


class Bin(Endpoint):
    @operation("list_bin", {200: page_of(BinnedSerializer)}, query=PageQuery, also=[403])
    def get(self, request: Request, pk: str) -> Response:
        """The club's deleted tournaments, the latest first."""
        return paged(request, binned_tournaments(access.club(request, pk)), BinnedSerializer)


class Restore(Endpoint):
    @operation("restore_tournament", {200: TournamentSerializer})
    def post(self, request: Request, pk: str) -> Response:
        """It comes back whole, at the same addresses."""
        tournament = _binned(request, pk, Permission.ORGANISE)
        read_body(request)
        restore_tournament(tournament, actor=access.actor(request))
        return show_tournament(request, tournament)


class Purge(Endpoint):
    @operation("purge_tournament", {204: None}, body=Confirmed, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Delete it for good. For the club's owners."""
        tournament = _binned(request, pk, Permission.PURGE)
        read_body(request, Confirmed)
        purge_tournament(tournament, actor=access.actor(request))
        return Response(status=204)


def _binned(request: Request, pk: str, needs: Permission) -> Tournament:
    found = get_object_or_404(Tournament.objects.binned(), pk=pk)
    require(request.user, needs, found.club_id)
    return found


urlpatterns = [
    path("tournaments/<slug:pk>/delete/", Delete.as_view()),
    path("clubs/<slug:pk>/bin/", Bin.as_view()),
    path("bin/<slug:pk>/restore/", Restore.as_view()),
    path("bin/<slug:pk>/purge/", Purge.as_view()),
]
