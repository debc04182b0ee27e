from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import access
from tournaments.api.endpoints import Endpoint, operation, read_body
from tournaments.api.fields import Body, Boolean, Integer
from tournaments.api.matches import MatchSerializer, match_data
from tournaments.api.problems import AffectedSerializer, refuse
from tournaments.permissions import Permission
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


class MatchResult(Endpoint):
    @operation("send_result", {200: MatchSerializer, 409: SheetConflictSerializer}, body=Result)
    def put(self, request: Request, pk: str) -> Response:
        """Enter or correct a sheet. The one that already counts changes nothing."""
        match = access.match(request, pk, needs=Permission.ENTER_RESULTS)
        body = read_body(request, Result)
        sheet = Sheet(body.pop("games", ()), body.pop("forfeit", ()), body.pop("time_called"))
        try:
            record_result(match, sheet, actor=access.actor(request), **body)
        except Conflict as conflict:
            if "stale" not in conflict.codes:
                raise
            return refuse(conflict, match=match_data(match))
        return Response(match_data(match))


urlpatterns = [path("matches/<slug:pk>/result/", MatchResult.as_view())]
