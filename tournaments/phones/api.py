"""Entrants' links, and what is sent through them. Only these routes take a link's key."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import serializers
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.addresses.selectors import room_url
from tournaments.entrants import links
from tournaments.entrants.links import entrant_path, linked_entrant
from tournaments.models import Entrant, Match, Tournament
from tournaments.models.reports import HIGHEST_NUMBER, TOKEN_LENGTH
from tournaments.phones import services
from tournaments.phones.own_page import Situation, Status, situation_of
from tournaments.phones.reports import waiting_reports
from tournaments.play.matches.cards import MatchCard, match_card
from tournaments.sheets.api import GameRecord, MatchSerializer
from tournaments.web.api.endpoints import ANYONE, ApiRequest, Values, get, page_of, paged, post
from tournaments.web.api.fields import Answer, Body, Boolean, Integer, Text
from tournaments.web.permissions import Permission
from tournaments.web.throttles import count_link_write
from tournaments.web.veils import public_tournament


class EntrantAuthentication(BaseAuthentication):
    """Refuses anything but the key of the entrant in the address, who becomes `request.auth`."""

    def authenticate(self, request: Request) -> tuple[None, Entrant]:
        pk = (request.parser_context or {})["kwargs"]["pk"]
        scheme, _space, key = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() == "entrant" and (entrant := linked_entrant(pk, key)):
            if request.method == "POST":
                count_link_write(entrant)
            return None, entrant
        get_object_or_404(Entrant, pk=pk, tournament__deleted_at=None)
        raise AuthenticationFailed(_("Send “Authorization: Entrant KEY”, with this link's key."))

    def authenticate_header(self, request: Request) -> str:
        return "Entrant"


class EntrantScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = EntrantAuthentication
    name = "entrantKey"

    def get_security_requirement(self, auto_schema: Any) -> dict[str, list[Any]]:
        return {"entrantKey": []}

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        description = "`Entrant KEY`, where KEY follows the `#` of the entrant's link."
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": description,
        }


class PlaceSerializer(Answer):
    rank = Integer()
    among = Integer()
    group = Integer(allow_null=True)
    outlook = Text(source="row.outlook", required=False, help_text="As in the standings.")
    prospect = Text(allow_blank=True, help_text="What they need to go through, in words.")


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


class MoveSerializer(Answer):
    table = Integer(allow_null=True, help_text="Null for a rest.")
    stays = Boolean()


class SituationSerializer(Answer):
    name = Text(source="entrant.name")
    status = serializers.ChoiceField([status.value for status in Status])
    match = MatchSerializer(source="next.card", allow_null=True, help_text="Their next one.")
    reports = ReportsSerializer(
        source="scoring.reports", allow_null=True, help_text="Null unless they can enter games."
    )
    results = serializers.SerializerMethodField(help_text="Matches' ids, newest first.")
    place = PlaceSerializer(allow_null=True)
    move = MoveSerializer(allow_null=True, help_text="In a Mitchell: where they go next round.")

    def get_results(self, situation: Situation) -> list[str]:
        return [result.card.match.pk for result in situation.results]


class WhichGame(Body):
    match = Text(source="match_id")
    version = Integer(min_value=0, max_value=HIGHEST_NUMBER, help_text="The match's, as last seen.")
    number = Integer(min_value=1, max_value=HIGHEST_NUMBER, help_text="The game's, from 1.")
    token = Text(
        max_length=TOKEN_LENGTH, required=False, help_text="Repeating one changes nothing."
    )


class GameReport(WhichGame):
    game = GameRecord()


class LinkRequest(Request):
    auth: Entrant


# No permission is needed, since the authentication has already refused everyone else.
BY_LINK: Values = {"needs": ANYONE, "authentication_classes": [EntrantAuthentication]}


@get("play/<slug:pk>/", SituationSerializer, **BY_LINK)
def get_situation(request: LinkRequest, pk: str) -> Response:
    """The entrant's next match, results and place."""
    return _situation(request.auth)


@post("play/<slug:pk>/games/", SituationSerializer, body=GameReport, also=[409, 429], **BY_LINK)
def report_game(request: LinkRequest, pk: str, body: Values) -> Response:
    """Enter a game. The same as an opponent's confirms it; a different one disputes it."""
    record = body.pop("game")
    services.report_game(services.Sending(request.auth, **body), record)
    return _situation(request.auth)


@post("play/<slug:pk>/take-back/", SituationSerializer, body=WhichGame, also=[409, 429], **BY_LINK)
def take_back_game(request: LinkRequest, pk: str, body: Values) -> Response:
    """Withdraw the side's last game, unless an opponent or the desk has stood by it."""
    services.take_back_game(services.Sending(request.auth, **body))
    return _situation(request.auth)


def _situation(entrant: Entrant) -> Response:
    entrant.refresh_from_db()
    entrant.tournament = public_tournament(entrants=entrant)
    data = SituationSerializer(situation_of(entrant)).data
    return Response(data, headers={"Cache-Control": "no-store"})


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
    services.accept_report(match, body["report"], actor=request.user)
    return match_card(match)


@post("matches/<slug:pk>/reports/dismiss/", MatchSerializer, needs=Permission.ENTER_RESULTS)
def dismiss_reports(request: ApiRequest, match: Match) -> MatchCard:
    """Throw away whatever waits in this match."""
    services.dismiss_reports(match, actor=request.user)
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
