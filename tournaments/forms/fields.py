"""Fields and helpers that several forms share."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.forms.accounts import time_zone_choices
from tournaments.services.refusals import Refusal


@contextmanager
def showing_refusals(*shown: forms.BaseForm) -> Iterator[None]:
    """Put a service's reasons on the fields that they name, or else atop the first form."""
    try:
        yield
    except Refusal as refusal:
        for reason in refusal.reasons:
            field = reason.details.get("field")
            if form := next((form for form in shown if field in form.fields), None):
                form.add_error(field, reason.message)
            else:
                shown[0].add_error(None, reason.message)


def time_zone_field(current: str, help_text: str = "") -> forms.ChoiceField:
    """The usual zones, and the stored one even if it is not among them."""
    choices = {current: current} | dict(time_zone_choices())
    return forms.ChoiceField(
        label=_("Time zone"), choices=sorted(choices.items()), initial=current, help_text=help_text
    )


class WallClockField(forms.DateTimeField):
    """A date and time with no zone. `to_instant` and `to_wall_clock` convert it."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override(UTC):
            typed = super().to_python(value)
        return typed and typed.replace(tzinfo=None)


def to_wall_clock(instant: datetime | None, zone: ZoneInfo) -> datetime | None:
    return instant and timezone.make_naive(instant, zone)


def to_instant(wall_clock: datetime, zone: ZoneInfo) -> datetime:
    """A time that comes twice, as the clocks go back, means the first."""
    if not 1900 <= wall_clock.year <= 2999:
        raise forms.ValidationError(_("Check the year: it needs four digits, as in 2030."), "year")
    instant = wall_clock.replace(tzinfo=zone).astimezone(UTC)
    if to_wall_clock(instant, zone) != wall_clock:
        raise forms.ValidationError(
            _("There is no %(time)s on that day in %(zone)s, because the clocks go forward."),
            "skipped-time",
            {"time": f"{wall_clock:%H:%M}", "zone": zone.key},
        )
    return instant


class RankingWidget(forms.MultiWidget):
    """An ordered choice as a menu for each place, which needs no dragging."""

    def __init__(self, choices: Sequence[tuple[str, Any]]) -> None:
        menus = [
            forms.Select(
                {"aria-label": _("Choice %(number)d") % {"number": place}},
                [("", "—"), *((value, f"{place}. {label}") for value, label in choices)],
            )
            for place in range(1, len(choices) + 1)
        ]
        super().__init__(menus)

    def decompress(self, value: Any) -> list[str]:
        return []

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[str]:
        return [value for value in super().value_from_datadict(data, files, name) if value]
