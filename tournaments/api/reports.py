"""Entrants' links, and the games sent through them."""

from typing import Any

from django.urls import path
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
from tournaments.api.fields import Body, Text
from tournaments.api.matches import MatchSerializer, match_data
from tournaments.models import Entrant
from tournaments.permissions import Permission
from tournaments.selectors.links import entrant_path
from tournaments.selectors.reports import Claim, Reports, waiting_reports
from tournaments.services.links import renew_link
from tournaments.services.reports import accept_report, dismiss_reports


class ClaimSerializer(serializers.Serializer[Claim]):
    id = serializers.CharField(source="report.id")
    entrant = serializers.CharField(source="report.entrant_id")
    side = serializers.IntegerField(source="report.side")
    number = serializers.IntegerField(source="report.number", help_text="The game's, from 1.")
    game = serializers.DictField(source="report.record")


class ReportsSerializer(serializers.Serializer[Reports]):
    match = serializers.CharField(source="card.match.id")
    disputed = serializers.BooleanField()
    games = ClaimSerializer(source="claims", many=True, help_text="Those that do not count yet.")


class Acceptance(Body):
    report = Text(help_text="A waiting game's id. It counts, with its side's games before it.")


class LinkSerializer(serializers.Serializer[Any]):
    url = serializers.URLField()
    key = serializers.CharField()


class WaitingReports(Endpoint):
    @operation("list_reports", {200: page_of(ReportsSerializer)}, query=PageQuery, also=[403])
    def get(self, request: Request, pk: str) -> Response:
        """The matches in which games from phones await confirmation or are disputed."""
        tournament = access.tournament(
            request, pk, members_only=True, needs=Permission.ENTER_RESULTS
        )
        return paged(request, waiting_reports(tournament), ReportsSerializer)


class AcceptReport(Endpoint):
    @operation("accept_report", {200: MatchSerializer}, body=Acceptance, also=[409])
    def post(self, request: Request, pk: str) -> Response:
        """Make one side's version count."""
        match = access.match(request, pk, needs=Permission.ENTER_RESULTS)
        accept_report(match, read_body(request, Acceptance)["report"], actor=access.actor(request))
        return Response(match_data(match))


class DismissReports(Endpoint):
    @operation("dismiss_reports", {200: MatchSerializer})
    def post(self, request: Request, pk: str) -> Response:
        """Throw away whatever waits in this match."""
        match = access.match(request, pk, needs=Permission.ENTER_RESULTS)
        read_body(request)
        dismiss_reports(match, actor=access.actor(request))
        return Response(match_data(match))


class Link(Endpoint):
    @operation("get_link", {200: LinkSerializer}, also=[403])
    def get(self, request: Request, pk: str) -> Response:
        """The entrant's secret link."""
        entrant = access.entrant(request, pk)
        access.tournament(request, entrant.tournament_id, members_only=True)
        return _link(request, entrant)


class RenewLink(Endpoint):
    @operation("renew_link", {200: LinkSerializer})
    def post(self, request: Request, pk: str) -> Response:
        """Make a new link. The old one stops working."""
        entrant = access.entrant(request, pk)
        read_body(request)
        renew_link(entrant, actor=access.actor(request))
        return _link(request, entrant)


def _link(request: Request, entrant: Entrant) -> Response:
    url = room_url(request, entrant_path(entrant.pk, entrant.link_key))
    return Response({"url": url, "key": entrant.link_key}, headers={"Cache-Control": "no-store"})


urlpatterns = [
    path("tournaments/<slug:pk>/reports/", WaitingReports.as_view()),
    path("matches/<slug:pk>/reports/accept/", AcceptReport.as_view()),
    path("matches/<slug:pk>/reports/dismiss/", DismissReports.as_view()),
    path("entrants/<slug:pk>/link/", Link.as_view()),
    path("entrants/<slug:pk>/link/renew/", RenewLink.as_view()),
]
