"""A whole tournament as one JSON document."""

from collections.abc import Mapping
from typing import IO, Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.parsers import BaseParser
from rest_framework.response import Response

from tournaments.api.endpoints import ApiRequest, Values, get, post
from tournaments.api.tournaments import TournamentSerializer, show_tournament
from tournaments.files.archives import MOST_BYTES
from tournaments.files.downloads import attachment
from tournaments.models import Club, Tournament
from tournaments.services import archives


class ArchiveParser(BaseParser):
    """Leaves the reading to the service, whose limit is higher than that of other bodies."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        return {"content": stream.read(MOST_BYTES + 1)}


@get("tournaments/<slug:pk>/archive.json", OpenApiTypes.OBJECT)
def export_tournament(request: ApiRequest, tournament: Tournament) -> HttpResponse:
    """Settings, entrants, draws, every revision and the history, without keys or contacts."""
    return attachment(*archives.export_tournament(tournament))


@post(
    "clubs/<slug:pk>/tournaments/import/",
    {201: TournamentSerializer},
    body=OpenApiTypes.OBJECT,
    parser_classes=[ArchiveParser],
)
def import_tournament(request: ApiRequest, club: Club, body: Values) -> Response:
    """The body is an export, as it was downloaded. It becomes a new tournament."""
    tournament = archives.import_tournament(club, body.get("content", b""), actor=request.user)
    return show_tournament(request, tournament, 201)
