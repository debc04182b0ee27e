from django.http import HttpResponse
from django.urls import URLPattern, path
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request

from tournaments.api import access
from tournaments.api.endpoints import PublicEndpoint, operation
from tournaments.files.tables import MEDIA_TYPES
from tournaments.selectors.exports import SUBJECTS, export


def _route(subject: str, extension: str) -> URLPattern:
    name = f"download_{subject}" + ("" if extension == "csv" else f"_{extension}")
    media_type = MEDIA_TYPES[extension].partition(";")[0]

    class Spreadsheet(PublicEndpoint):
        @operation(name, {(200, media_type): OpenApiTypes.BINARY})
        def get(self, request: Request, pk: str) -> HttpResponse:
            """For a spreadsheet. CSV is in UTF-8 with a BOM, semicolons and decimal commas."""
            tournament = access.tournament(request, pk)
            private = access.sees_unpublished(request, tournament.club_id)
            file = export(tournament, subject, extension, private=private)
            headers = {"Content-Disposition": content_disposition_header(True, file.filename)}
            return HttpResponse(file.content, file.media_type, headers=headers)

    return path(f"tournaments/<slug:pk>/{subject}.{extension}", Spreadsheet.as_view())


urlpatterns = [_route(subject, extension) for subject in SUBJECTS for extension in MEDIA_TYPES]
