from collections.abc import Callable
from functools import partial

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from tournaments.entrants.api import EntrantSerializer, PersonSerializer, added_rows
from tournaments.lists import plans, services
from tournaments.lists.rows import Plan, Source
from tournaments.models import Club, Tournament
from tournaments.players.api import PlayerSerializer
from tournaments.reading.grids import Tab, file_tabs
from tournaments.reading.headings import Column
from tournaments.web.api.endpoints import ApiRequest, Values, page_of, post
from tournaments.web.api.fields import Answer, Body, Boolean, Integer, Integers, Text, Texts
from tournaments.web.api.problems import ProblemSerializer
from tournaments.web.refusals import Refusal


class Upload(Body):
    file = serializers.FileField(allow_empty_file=True, help_text="CSV, XLSX, XLS, ODS or text.")
    tab = Text(required=False, help_text="By default, a workbook's first tab with headings.")
    columns = serializers.ListField(
        child=serializers.ChoiceField([column.value for column in Column]),
        required=False,
        help_text="What each column holds, from the left. By default, what its heading says.",
    )
    answers = serializers.ListField(
        child=serializers.RegexField(r"^\d+(-\d+)?=[\w-]+$"),
        required=False,
        help_text="Who a name is: its `key`, then `=` and a candidate's id or `new`. "
        "Whether a row belongs in the list: its number, then `=keep`, `=skip`, or `=trim` to take "
        "it without the piece that is not understood. Whether a row's own club is the one that "
        "it resembles: its number, then `-0=same`.",
    )


class EntrantUpload(Upload):
    alone = serializers.BooleanField(
        required=False, help_text="A row with one name is someone who came alone."
    )


class PreviewNameSerializer(Answer):
    key = Text()
    name = Text(source="text")
    contact = Text(allow_blank=True)
    player = PersonSerializer(allow_null=True, help_text="The known player that it stands for.")
    candidates = PersonSerializer(many=True, help_text="Namesakes or near matches.")


class PreviewRowSerializer(Answer):
    row = Integer(source="record.row")
    team_name = Text(source="record.team_name", allow_blank=True)
    paid = Boolean(source="record.paid")
    affiliation = Text(source="own_club", allow_blank=True)
    resembles = Text(source="affiliation.text", allow_null=True, help_text="A known affiliation.")
    players = PreviewNameSerializer(source="names", many=True)
    present = Boolean(help_text="Already there, so it adds nobody.")


class PreviewSerializer(Answer):
    tabs = Texts(help_text="A workbook's tabs that hold anything. The one read comes first.")
    columns = Texts()
    rows = PreviewRowSerializer(many=True)
    skipped = Integers(help_text="Titles, totals.")
    problems = ProblemSerializer(many=True)


upload = partial(post, parser_classes=[MultiPartParser])


@upload(
    "tournaments/<slug:pk>/entrants/import/", {201: page_of(EntrantSerializer)}, body=EntrantUpload
)
def import_entrants(request: ApiRequest, tournament: Tournament, body: Values) -> Values:
    """All of them or none. Answers with those that were not already entered."""
    added = services.import_entrants(tournament, _source(body, _tabs(body)), actor=request.user)
    return added_rows(request, tournament, added)


@upload("tournaments/<slug:pk>/entrants/import/preview/", PreviewSerializer, body=EntrantUpload)
def preview_entrants(request: ApiRequest, tournament: Tournament, body: Values) -> Values:
    """How the file would be read. Nothing is stored."""
    return _preview(partial(plans.plan_entrants, tournament), body)


@upload("clubs/<slug:pk>/players/import/", {201: page_of(PlayerSerializer)}, body=Upload)
def import_players(request: ApiRequest, club: Club, body: Values) -> Values:
    """All of them or none. Answers with those that the club did not know."""
    return {
        "results": services.import_players(club, _source(body, _tabs(body)), actor=request.user)
    }


@upload("clubs/<slug:pk>/players/import/preview/", PreviewSerializer, body=Upload)
def preview_players(request: ApiRequest, club: Club, body: Values) -> Values:
    """How the file would be read. Nothing is stored."""
    return _preview(partial(plans.plan_players, club), body)


def _tabs(sent: Values) -> list[Tab]:
    """The one to read comes first."""
    tabs = file_tabs(sent["file"])
    if "tab" in sent and all(tab.name != sent["tab"] for tab in tabs):
        message = _("The file has no tab called “%(name)s” with anything in it.")
        raise Refusal.because("unknown-tab", message % {"name": sent["tab"][:40]}, field="tab")
    return sorted(tabs, key=lambda tab: tab.name != sent.get("tab"))


def _source(sent: Values, tabs: list[Tab]) -> Source:
    columns = [Column(name) for name in sent.get("columns", [])] or None
    answers = dict(answer.split("=") for answer in sent.get("answers", []))
    return Source(tabs[0].text, columns, sent.get("alone", False), answers)


def _preview(planner: Callable[[Source], Plan], sent: Values) -> Values:
    plan = planner(_source(sent, tabs := _tabs(sent)))
    return vars(plan) | {
        "tabs": [tab.name for tab in tabs if tab.name],
        "skipped": [row.number for row in plan.skipped],
        "problems": plan.reasons,
    }
