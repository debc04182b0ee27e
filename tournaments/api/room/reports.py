"""Entrants' links, and the games sent through them."""

from rest_framework import serializers
from rest_framework.response import Response

from tournaments.addresses import room_url
from tournaments.api.endpoints import ApiRequest, Values, get, page_of, paged, post
from tournaments.api.fields import Answer, Body, Boolean, Integer, Text
from tournaments.api.play.matches import MatchSerializer
from tournaments.models import Entrant, Match, Tournament
from tournaments.permissions import Permission
from tournaments.selectors.play.matches import MatchCard, match_card
from tournaments.selectors.room.links import entrant_path
from tournaments.selectors.room.reports import waiting_reports
from tournaments.services.room import links, reports


class ClaimSerializer(Answer):
    id = Text(source="report.id")
    entrant = Text(source="report.entrant_id")
    side = Integer(source="report.side")
    number = Integer(source="report.number", help_text="The game's, from 1.")
    game = serializers.DictField(source="report.record")


class ReportsSerializer(Answer):
    match = Text(source="card.match.id")
    disputed = Boolean()
    games = ClaimSerializer(source="claims", many=True, help_text="Those that do not count yet.")


class Acceptance(Body):
    report = Text(help_text="A waiting game's id. It counts, with its side's games before it.")


class LinkSerializer(Answer):
    url = serializers.URLField()
    key = Text()


@get("tournaments/<slug:pk>/reports/", page_of(ReportsSerializer), needs=Permission.ENTER_RESULTS)
def list_reports(request: ApiRequest, tournament: Tournament) -> Values:
    """The matches in which games from phones await confirmation or are disputed."""
    return paged(request, waiting_reports(tournament))


@post(
    "matches/<slug:pk>/reports/accept/",
    MatchSerializer,
    needs=Permission.ENTER_RESULTS,
    body=Acceptance,
    also=[409],
)
def accept_report(request: ApiRequest, match: Match, body: Values) -> MatchCard:
    """Make one side's version count."""
    reports.accept_report(match, body["report"], actor=request.user)
    return match_card(match)


@post("matches/<slug:pk>/reports/dismiss/", MatchSerializer, needs=Permission.ENTER_RESULTS)
def dismiss_reports(request: ApiRequest, match: Match) -> MatchCard:
    """Throw away whatever waits in this match."""
    reports.dismiss_reports(match, actor=request.user)
    return match_card(match)


@get("entrants/<slug:pk>/link/", LinkSerializer)
def get_link(request: ApiRequest, entrant: Entrant) -> Response:
    """The entrant's secret link."""
    url = room_url(request, entrant_path(entrant.pk, entrant.link_key))
    return Response({"url": url, "key": entrant.link_key}, headers={"Cache-Control": "no-store"})


@post("entrants/<slug:pk>/link/renew/", LinkSerializer)
def renew_link(request: ApiRequest, entrant: Entrant) -> Response:
    """Make a new link. The old one stops working."""
    links.renew_link(entrant, actor=request.user)
    return get_link(request, entrant)
