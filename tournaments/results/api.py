"""Standings."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.models import Standings, Tournament
from tournaments.play.ranking.affiliations import affiliation_lines, district_lines
from tournaments.play.ranking.rows import Line, standings_lines
from tournaments.standings.outlook import Need, Verdict
from tournaments.web.api.endpoints import ANYONE, Values, get, read_query
from tournaments.web.api.fields import Answer, Boolean, Integer, Number, Text, Texts


class AdjustmentSerializer(Answer):
    id = Text()
    entrant = Text(source="entrant_id")
    stage = Integer(source="stage.number")
    points = Number()
    reason = Text()
    for_district = Boolean(help_text="It counts for the entrant's district, and not for them.")


class RowSerializer(Answer):
    entrant = Text()
    number = Integer()
    name = Text()
    group = Integer(allow_null=True)
    rank = Integer(help_text="Shared by rows that nothing separates.")
    score = Number()
    played = Integer()
    wins = Integer()
    draws = Integer()
    losses = Integer()
    byes = Integer()
    games_won = Number(allow_null=True, help_text="Null if a table handed in its points alone.")
    games_lost = Number(allow_null=True)
    points_for = Number(allow_null=True)
    points_against = Number(allow_null=True)
    credited = Boolean(help_text="A bye or a forfeit is credited in its figures.")
    decided_by = Text(
        allow_null=True, help_text="The tie-break that puts it above the next row of its group."
    )
    values = serializers.DictField(
        child=Number(allow_null=True), help_text="Its figures, by tie-break."
    )
    qualifies = Boolean(
        required=False, help_text="In a stage's table: it goes through, as things stand."
    )
    at_cut = Boolean(required=False, help_text="In a stage's table: level for a qualifying place.")
    outlook = serializers.ChoiceField(
        [verdict.value for verdict in Verdict],
        required=False,
        help_text="Where some go through: what is certain, however the matches end.",
    )
    needs = serializers.ChoiceField(
        [need.value for need in Need],
        required=False,
        allow_null=True,
        help_text="While it is open: the results that would settle it, if any would.",
    )
    stage = Integer(required=False, help_text="In the overall placings: the last that it reached.")
    explanation = Text(allow_blank=True)
    prize = Text(allow_null=True, help_text="For its final place, once the tournament is finished.")
    adjustments = AdjustmentSerializer(many=True, help_text="They are already in `score`.")


class AffiliationRow(Answer):
    affiliation = Text()
    rank = Integer(help_text="Shared by equal scores.")
    score = Number(help_text="The sum of its entrants'.")
    entrants = Texts()
    prize = Text(allow_null=True, help_text="Where districts compete, once it is finished.")
    adjustments = AdjustmentSerializer(many=True, help_text="Its own. They are in `score`.")


@extend_schema_field(
    PolymorphicProxySerializer(
        component_name="StandingsRow",
        serializers=[RowSerializer, AffiliationRow],
        resource_type_field_name=None,
        many=True,
    )
)
class Rows(serializers.ReadOnlyField):
    pass  # they are serialized already, as one kind or the other


class StandingsSerializer(Answer):
    rows = Rows(help_text="Entrants, or with `by=affiliation` their clubs.")
    pending = Boolean(help_text="True if a change has yet to be counted.")


class StageQuery(serializers.Serializer[Any]):
    stage = serializers.IntegerField(
        min_value=1, required=False, help_text="Without it, the overall placings."
    )
    by = serializers.ChoiceField(
        ["entrant", "affiliation"],
        default="entrant",
        help_text="`affiliation` adds up each club or district. Without a `stage`, it is the "
        "table that decides the tournament if `districts_compete`, and otherwise stage 1's.",
    )


@get("tournaments/<slug:pk>/standings/", StandingsSerializer, needs=ANYONE, query=StageQuery)
def get_standings(request: Request, tournament: Tournament) -> Values:
    """Best first within each group. There are no rows before the draw."""
    query = read_query(request, StageQuery)
    by_club = query["by"] == "affiliation"
    if by_club and tournament.districts_compete and "stage" not in query:
        rows = AffiliationRow(district_lines(tournament), many=True).data
        return {"rows": rows, "pending": tournament.pending}
    number = query.get("stage", 1 if by_club else Standings.OVERALL)
    if number != Standings.OVERALL:
        get_object_or_404(tournament.stages, number=number)
    lines = standings_lines(tournament, number)
    rows = _affiliation_rows(lines) if by_club else _entrant_rows(lines)
    return {"rows": rows, "pending": tournament.pending}


def _affiliation_rows(lines: list[Line]) -> Any:
    return AffiliationRow(affiliation_lines(lines), many=True).data


def _entrant_rows(lines: list[Line]) -> Any:
    rows = [
        {
            **line.known_row,
            "number": line.entrant.number,
            "name": line.entrant.name,
            "prize": line.prize,
            "explanation": line.explanation,
            "adjustments": line.adjustments,
        }
        for line in lines
    ]
    return RowSerializer(rows, many=True).data
