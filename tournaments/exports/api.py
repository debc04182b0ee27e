"""A tournament or a season as spreadsheets."""

from itertools import product
from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request

from tournaments.exports.tables import SUBJECTS, export, export_season
from tournaments.models import Season, Tournament
from tournaments.web.api import access
from tournaments.web.api.endpoints import ANYONE, get
from tournaments.web.files import attachment
from tournaments.web.spreadsheets import MEDIA_TYPES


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
