"""A tournament as spreadsheets, and the whole of it as one JSON document."""

from itertools import product
from typing import IO, Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.parsers import BaseParser
from rest_framework.request import Request

from tournaments.api import access
from tournaments.api.endpoints import ANYONE, ApiRequest, Values, get, post
from tournaments.api.setup.tournaments import TournamentSerializer
from tournaments.files.archives import MOST_BYTES
from tournaments.files.downloads import attachment
from tournaments.files.spreadsheets import MEDIA_TYPES
from tournaments.models import Club, Season, Tournament
from tournaments.selectors.transfer.exports import SUBJECTS, export, export_season
from tournaments.services.transfer import archives


def _declare(subject: str, extension: str) -> None:
    def download(request: Request, tournament: Tournament) -> HttpResponse:
        """For a spreadsheet. CSV is in UTF-8 with a BOM, semicolons and decimal commas."""
        private = access.sees_unpublished(request, tournament)
        return attachment(*export(tournament, subject, extension, private=private))

    download.__name__ = f"download_{subject}" + ("" if extension == "csv" else f"_{extension}")
    get(f"tournaments/<slug:pk>/{subject}.{extension}", _answer(extension), needs=ANYONE)(download)


def _declare_season(extension: str) -> None:
    def download(request: Request, season: Season) -> HttpResponse:
        """The season's table, with a column for each evening."""
        return attachment(*export_season(season, extension))

    download.__name__ = f"download_season_{extension}"
    get(f"seasons/<slug:pk>/standings.{extension}", _answer(extension), needs=ANYONE)(download)


def _answer(extension: str) -> dict[Any, Any]:
    return {(200, MEDIA_TYPES[extension].partition(";")[0]): OpenApiTypes.BINARY}


for subject, extension in product(SUBJECTS, MEDIA_TYPES):
    _declare(subject, extension)
for extension in MEDIA_TYPES:
    _declare_season(extension)


class ArchiveParser(BaseParser):
    """Leaves the reading to the service, whose limit is higher than that of other bodies."""

    media_type = "application/json"

    def parse(self, stream: IO[Any], *args: Any, **kwargs: Any) -> Any:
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
def import_tournament(request: ApiRequest, club: Club, body: Values) -> Tournament:
    """The body is an export, as it was downloaded. It becomes a new tournament."""
    return archives.import_tournament(club, body.get("content", b""), actor=request.user)
