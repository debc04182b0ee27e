"""The organiser's own calendar."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tournaments.calendars.selectors import calendar_of
from tournaments.calendars.services import calendar_stage, set_calendar
from tournaments.formats.calendar import MOST_MATCHES, Appointment
from tournaments.models import Tournament
from tournaments.web.api.endpoints import ApiRequest, Values, get, put, read_query
from tournaments.web.api.fields import Answer, Body, Integer, Moment, Text, Texts

ID = {"type": "string"}


@extend_schema_field({"oneOf": [ID, {"type": "array", "items": ID, "minItems": 1, "maxItems": 1}]})
class Side(serializers.Field[Any, Any, Any, Any]):
    """An entrant's id, alone or in a list as a match's `sides` give it."""

    def to_internal_value(self, data: Any) -> str:
        alone = data[0] if isinstance(data, list) and len(data) == 1 else data
        return str(Text().run_validation(alone))


class CalendarMatch(Body):
    round = Integer(help_text="From 1, with none skipped.")
    sides = serializers.ListField(child=Side(), help_text="Two entrants' ids.")
    starts_at = Moment(allow_null=True, default=None, help_text="With its offset.")
    venue = Text(allow_blank=True, allow_null=True, default="")
    to_be_arranged = serializers.BooleanField(default=False, help_text="Put off, with no date.")


class NewCalendar(Body):
    stage = Integer(default=1)
    matches = serializers.ListField(child=CalendarMatch(), max_length=MOST_MATCHES)


class AppointmentSerializer(Answer):
    round = Integer()
    sides = Texts()
    starts_at = Moment(allow_null=True)
    to_be_arranged = serializers.BooleanField()
    venue = Text(allow_blank=True)


class CalendarSerializer(Answer):
    stage = Integer()
    matches = AppointmentSerializer(many=True)


class CalendarQuery(serializers.Serializer[Any]):
    stage = serializers.IntegerField(default=1)


@get("tournaments/<slug:pk>/calendar/", CalendarSerializer, query=CalendarQuery, also=[409])
def get_calendar(request: ApiRequest, tournament: Tournament) -> Values:
    """As it stands, in the shape in which it is sent."""
    return _calendar(tournament, read_query(request, CalendarQuery)["stage"])


@put("tournaments/<slug:pk>/calendar/", CalendarSerializer, body=NewCalendar, also=[409])
def put_calendar(request: ApiRequest, tournament: Tournament, body: Values) -> Values:
    """Replace it whole; `advance/` then starts it. Later, a match with a result must stay in it."""
    matches = [
        Appointment(
            one["round"],
            tuple(one["sides"]),
            one["starts_at"],
            one["venue"] or "",
            one["to_be_arranged"] and not one["starts_at"],
        )
        for one in body["matches"]
    ]
    set_calendar(tournament, body["stage"], matches, actor=request.user)
    return _calendar(tournament, body["stage"])


def _calendar(tournament: Tournament, stage: int) -> Values:
    return {"stage": stage, "matches": calendar_of(calendar_stage(tournament, stage))}
