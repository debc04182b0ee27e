from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.response import Response

from tournaments.api.endpoints import ApiRequest, Values, put
from tournaments.api.fields import Body, Boolean, Integer
from tournaments.api.matches import MatchSerializer
from tournaments.api.problems import AffectedSerializer, refuse
from tournaments.models import Match
from tournaments.permissions import Permission
from tournaments.selectors.matches import MatchCard, match_card
from tournaments.selectors.sheets import Sheet
from tournaments.services.refusals import Conflict
from tournaments.services.results import record_result


@extend_schema_field({"type": "object", "example": {"points": [74, 46]}})
class GameRecord(serializers.JSONField):
    """Passed on untouched: the rules engine is the only judge."""


class Result(Body):
    """The whole sheet so far: `games`, `forfeit`, or both when a side retires."""

    version = Integer(help_text="The match's, as last seen.")
    confirm = Boolean(default=False, help_text="Allows later results to be voided.")
    games = serializers.ListField(child=GameRecord(), required=False)
    forfeit = serializers.ListField(child=Integer(), required=False, help_text="Sides, from 0.")
    time_called = Boolean(default=False, help_text="It ends here: on games won, then card points.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "games" not in attrs and "forfeit" not in attrs:
            message = _("Send “games”, “forfeit” or both. An empty “games” clears the sheet.")
            raise serializers.ValidationError(message, "required")
        return attrs


class SheetConflictSerializer(AffectedSerializer):
    match = MatchSerializer(required=False, help_text="With `stale`: the match as it now stands.")


@put(
    "matches/<slug:pk>/result/",
    {200: MatchSerializer, 409: SheetConflictSerializer},
    needs=Permission.ENTER_RESULTS,
    body=Result,
)
def send_result(request: ApiRequest, match: Match, body: Values) -> MatchCard | Response:
    """Enter or correct a sheet. The one that already counts changes nothing."""
    sheet = Sheet(body.pop("games", ()), body.pop("forfeit", ()), body.pop("time_called"))
    try:
        record_result(match, sheet, actor=request.user, **body)
    except Conflict as conflict:
        if "stale" not in conflict.codes:
            raise
        return refuse(conflict, match=MatchSerializer(match_card(match)).data)
    return match_card(match)
