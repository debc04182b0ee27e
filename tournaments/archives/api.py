from typing import IO, Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.parsers import BaseParser

from tournaments.archives import services
from tournaments.archives.format import MOST_BYTES
from tournaments.models import Club, Tournament
from tournaments.setup.api import TournamentSerializer
from tournaments.web.api.endpoints import ApiRequest, Values, get, post
from tournaments.web.files import attachment


class ArchiveParser(BaseParser):
    """Leaves the reading to the service, whose limit is higher than that of other bodies."""

    media_type = "application/json"

    def parse(self, stream: IO[Any], *args: Any, **kwargs: Any) -> Any:
        return {"content": stream.read(MOST_BYTES + 1)}


@get("tournaments/<slug:pk>/archive.json", OpenApiTypes.OBJECT)
def export_tournament(request: ApiRequest, tournament: Tournament) -> HttpResponse:
    """Settings, entrants, draws, every revision and the history, without keys. It has phones."""
    return attachment(*services.export_tournament(tournament))


@post(
    "clubs/<slug:pk>/tournaments/import/",
    {201: TournamentSerializer},
    body=OpenApiTypes.OBJECT,
    parser_classes=[ArchiveParser],
)
def import_tournament(request: ApiRequest, club: Club, body: Values) -> Tournament:
    """The body is an export, as it was downloaded. It becomes a new tournament."""
    return services.import_tournament(club, body.get("content", b""), actor=request.user)
