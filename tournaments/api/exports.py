from itertools import product

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request

from tournaments.api import access
from tournaments.api.endpoints import ANYONE, get
from tournaments.files.downloads import attachment
from tournaments.files.tables import MEDIA_TYPES
from tournaments.models import Tournament
from tournaments.selectors.exports import SUBJECTS, export


def _declare(subject: str, extension: str) -> None:
    def download(request: Request, tournament: Tournament) -> HttpResponse:
        """For a spreadsheet. CSV is in UTF-8 with a BOM, semicolons and decimal commas."""
        private = access.sees_unpublished(request, tournament)
        return attachment(*export(tournament, subject, extension, private=private))

    download.__name__ = f"download_{subject}" + ("" if extension == "csv" else f"_{extension}")
    answer = {(200, MEDIA_TYPES[extension].partition(";")[0]): OpenApiTypes.BINARY}
    get(f"tournaments/<slug:pk>/{subject}.{extension}", answer, needs=ANYONE)(download)


for subject, extension in product(SUBJECTS, MEDIA_TYPES):
    _declare(subject, extension)
