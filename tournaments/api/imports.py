from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import access
from tournaments.api.endpoints import Endpoint, operation, page_of
from tournaments.api.entrants import EntrantSerializer, PersonSerializer, show_added
from tournaments.api.fields import Body
from tournaments.api.players import PlayerSerializer
from tournaments.api.problems import ProblemSerializer, problems
from tournaments.files.grids import file_text
from tournaments.files.headings import Column
from tournaments.services import import_plans as plans
from tournaments.services.imports import import_entrants, import_players


class Upload(Body):
    file = serializers.FileField(allow_empty_file=True, help_text="CSV, XLSX, ODS or plain text.")
    columns = serializers.ListField(
        child=serializers.ChoiceField([column.value for column in Column]),
        required=False,
        help_text="What each column holds, from the left. By default, what its heading says.",
    )
    answers = serializers.ListField(
        child=serializers.RegexField(r"^\d+-\d+=[\w-]+$"),
        required=False,
        help_text="Who a name is: its `key`, then `=` and a candidate's id or `new`.",
    )


class EntrantUpload(Upload):
    alone = serializers.BooleanField(
        required=False, help_text="A row with one name is someone who came alone."
    )


class PreviewNameSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField(source="text")
    player = PersonSerializer(allow_null=True, help_text="The known player that it stands for.")
    candidates = PersonSerializer(many=True, help_text="Namesakes or near matches.")


class PreviewRowSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField(source="record.row")
    team_name = serializers.CharField(source="record.team_name", allow_blank=True)
    players = PreviewNameSerializer(source="names", many=True)
    present = serializers.BooleanField(help_text="Already there, so it adds nobody.")


class PreviewSerializer(serializers.Serializer[Any]):
    columns = serializers.ListField(child=serializers.CharField())
    rows = PreviewRowSerializer(many=True)
    skipped = serializers.ListField(child=serializers.IntegerField(), help_text="Titles, totals.")
    problems = ProblemSerializer(many=True)


class Importer(Endpoint):
    parser_classes = [MultiPartParser]


class EntrantImport(Importer):
    @operation("import_entrants", {201: page_of(EntrantSerializer)}, body=EntrantUpload)
    def post(self, request: Request, pk: str) -> Response:
        """All of them or none. Answers with those that were not already entered."""
        tournament = access.tournament(request, pk)
        source = _source(request, EntrantUpload)
        added = import_entrants(tournament, source, actor=access.actor(request))
        return show_added(tournament, added)


class EntrantPreview(Importer):
    @operation("preview_entrants", {200: PreviewSerializer}, body=EntrantUpload)
    def post(self, request: Request, pk: str) -> Response:
        """How the file would be read. Nothing is stored."""
        tournament = access.tournament(request, pk)
        return _preview(plans.plan_entrants(tournament, _source(request, EntrantUpload)))


class PlayerImport(Importer):
    @operation("import_players", {201: page_of(PlayerSerializer)}, body=Upload)
    def post(self, request: Request, pk: str) -> Response:
        """All of them or none. Answers with those that the club did not know."""
        club = access.club(request, pk)
        added = import_players(club, _source(request, Upload), actor=access.actor(request))
        return Response({"results": PlayerSerializer(added, many=True).data, "next": None}, 201)


class PlayerPreview(Importer):
    @operation("preview_players", {200: PreviewSerializer}, body=Upload)
    def post(self, request: Request, pk: str) -> Response:
        """How the file would be read. Nothing is stored."""
        return _preview(plans.plan_players(access.club(request, pk), _source(request, Upload)))


def _source(request: Request, shape: type[Upload]) -> plans.Source:
    upload = shape(data=request.data)
    upload.is_valid(raise_exception=True)
    sent = upload.validated_data
    with plans.refusing_unreadable():
        text = file_text(sent["file"])
    columns = [Column(name) for name in sent.get("columns", [])] or None
    answers = dict(answer.split("=") for answer in sent.get("answers", []))
    return plans.Source(text, columns, sent.get("alone", False), answers)


def _preview(plan: plans.Plan) -> Response:
    return Response(
        {
            "columns": plan.columns,
            "rows": PreviewRowSerializer(plan.rows, many=True).data,
            "skipped": [row.number for row in plan.layout.skipped],
            "problems": problems(plan.reasons),
        }
    )


urlpatterns = [
    path("tournaments/<slug:pk>/entrants/import/", EntrantImport.as_view()),
    path("tournaments/<slug:pk>/entrants/import/preview/", EntrantPreview.as_view()),
    path("clubs/<slug:pk>/players/import/", PlayerImport.as_view()),
    path("clubs/<slug:pk>/players/import/preview/", PlayerPreview.as_view()),
]
