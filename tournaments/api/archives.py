"""A whole tournament as one JSON document."""

from collections.abc import Mapping
from typing import IO, Any

from django.http import HttpResponse
from django.urls import path
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import access
from tournaments.api.endpoints import Endpoint, operation
from tournaments.api.tournaments import TournamentSerializer, show_tournament
from tournaments.files.archives import MOST_BYTES
from tournaments.services.archives import export_tournament, import_tournament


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


class Export(Endpoint):
    @operation("export_tournament", {200: OpenApiTypes.OBJECT}, also=[403])
    def get(self, request: Request, pk: str) -> HttpResponse:
        """Settings, entrants, draws, every revision and the history, without keys or contacts."""
        name, content = export_tournament(access.tournament(request, pk, members_only=True))
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        return HttpResponse(content, content_type="application/json", headers=headers)


class Import(Endpoint):
    parser_classes = [ArchiveParser]

    @extend_schema(request=OpenApiTypes.OBJECT)
    @operation("import_tournament", {201: TournamentSerializer})
    def post(self, request: Request, pk: str) -> Response:
        """The body is an export, as it was downloaded. It becomes a new tournament."""
        club = access.club(request, pk)
        content = dict(request.data).get("content", b"")
        tournament = import_tournament(club, content, actor=access.actor(request))
        return show_tournament(request, tournament, 201)


urlpatterns = [
    path("tournaments/<slug:pk>/archive.json", Export.as_view()),
    path("clubs/<slug:pk>/tournaments/import/", Import.as_view()),
]
