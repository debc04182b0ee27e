"""Fields and helpers that several forms share, and how every form is drawn."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from datetime import UTC, datetime
from functools import cache
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.standings.score_lines import by_line
from tournaments.web.refusals import Reason, Refusal

LARGEST_NUMBER = 10_000

Condition = tuple[forms.BoundField, Iterable[str]]


class Unless(NamedTuple):
    """The reverse of a condition."""

    control: forms.BoundField
    values: Iterable[str]


class Either(NamedTuple):
    first: Condition
    second: Condition


def shown_when(*conditions: Condition | Either) -> str:
    """For a `data-shown-when` attribute, which options.js reads: "variant:pairs:triples a!:b"."""
    return " ".join(
        "|".join(map(shown_when, one))
        if isinstance(one, Either)
        else ":".join([one[0].html_name + "!" * isinstance(one, Unless), *one[1]])
        for one in conditions
    )


class ConditionalForm(forms.Form):
    """A field that does not apply is hidden on the page, and ignored when the form is sent."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.conditions: dict[str, list[Condition | Either]] = {}

    def show_when(self, name: str, control: forms.BoundField, values: Iterable[str]) -> None:
        """The field applies only while `control` does, and has one of these values."""
        self.show_only_if(name, (control, list(values)))

    def show_only_if(self, name: str, condition: Condition | Either) -> None:
        self.conditions.setdefault(name, []).append(condition)
        self.fields[name].widget.attrs["data-shown-when"] = shown_when(*self.conditions[name])

    def applies(self, name: str) -> bool:
        return all(map(_holds, self.conditions.get(name, [])))

    def clean(self) -> None:
        for name in self.conditions:
            if not self.applies(name):
                self.cleaned_data.pop(name, None)
                self.errors.pop(name, None)

    def field_for(self, reason: Reason) -> str | None:
        field = reason.details.get("field")
        return field if field in self.fields and self.applies(field) else None


def _holds(condition: Condition | Either) -> bool:
    if isinstance(condition, Either):
        return any(map(_holds, condition))
    control, values = condition
    applies = not isinstance(control.form, ConditionalForm) or control.form.applies(control.name)
    return isinstance(condition, Unless) != (control.value() in values and applies)


@contextmanager
def showing_refusals(*shown: forms.BaseForm) -> Iterator[None]:
    """Put a service's reasons on the fields that they name, or else atop the first form."""
    try:
        yield
    except Refusal as refusal:
        for reason in refusal.reasons:
            places = ((form, field) for form in shown if (field := _field_for(form, reason)))
            form, field = next(places, (shown[0], None))
            form.add_error(field, reason.message)


def _field_for(form: forms.BaseForm, reason: Reason) -> str | None:
    if isinstance(form, ConditionalForm):
        return form.field_for(reason)
    field = reason.details.get("field")
    return field if field in form.fields else None


def number_field(label: Any, help_text: Any = "", **limits: Any) -> forms.IntegerField:
    # A text box, since a browser would silently block the form over a hidden number box.
    widget = forms.TextInput({"inputmode": "numeric"})
    limits = {"min_value": 0, "max_value": LARGEST_NUMBER} | limits
    return forms.IntegerField(
        label=label, help_text=help_text, required=False, widget=widget, **limits
    )


class PointsField(forms.FloatField):
    """Takes 0,5 as well as 0.5, and shows 2 rather than 2.0."""

    widget = forms.TextInput({"inputmode": "decimal"})

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.replace(",", ".") if isinstance(value, str) else value)

    def prepare_value(self, value: Any) -> Any:
        return int(value) if isinstance(value, float) and value.is_integer() else value


class NamesField(forms.CharField):
    """A list that is typed with commas between its items."""

    def to_python(self, value: Any) -> Any:
        typed = ", ".join(value) if isinstance(value, list) else super().to_python(value) or ""
        return [name for part in typed.split(",") if (name := " ".join(part.split()))]

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value


class NumbersField(forms.CharField):
    """Whole numbers that are typed with spaces between them."""

    def prepare_value(self, value: Any) -> Any:
        return " ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        # A comma between digits stays put: "7,5" may be a decimal, and must not become 7 and 5.
        words = re.split(r"(?:[\s;/]|,(?!\d)|(?<=\d)-)+", super().clean(self.prepare_value(value)))
        for word in filter(None, words):
            if not re.fullmatch(r"[0-9]+", word):
                message = _("“%(word)s” is not a whole number. Put a space between the points.")
                raise forms.ValidationError(message, "invalid", {"word": word})
        return [int(word) for word in words if word]


class ScorePointsField(forms.CharField):
    """Lines such as "3-2 = 2", for the points that each score is worth."""

    BETWEEN = re.compile(r"[\n;]|,(?= ?[0-9]+ ?-)")
    LINE = re.compile(r"([0-9]{1,2}) ?[-a] ?([0-9]{1,2})(?: ?[=:] ?| )([0-9]{1,4}(?:[.,][0-9]+)?)")
    widget = forms.Textarea({"rows": 4})

    def to_python(self, value: Any) -> Any:
        typed = re.sub(r"[\u2010-\u2015\u2212]", "-", self.prepare_value(value) or "")
        points: dict[str, float] = {}
        for line in self.BETWEEN.split(re.sub(r"[^\S\n]+", " ", typed)):
            if not (line := line.strip()):
                continue
            if not (found := self.LINE.fullmatch(line)):
                message = _("“%(line)s” is not a score with its points. Write it as “3-2 = 2”.")
                raise forms.ValidationError(message, "invalid", {"line": line[:40]})
            score, worth = f"{int(found[1])}-{int(found[2])}", float(found[3].replace(",", "."))
            if points.setdefault(score, worth) != worth:
                message = _("%(score)s is there twice, with different points.")
                raise forms.ValidationError(message, "invalid", {"score": score})
        return points or None

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return "\n".join(f"{won}-{lost} = {each:g}" for (won, lost), each in by_line(value).items())


class RecordDecoder(json.JSONDecoder):
    """Reads a game's record. Python's own raises other errors on what is very long or deep."""

    LONGEST, MOST_BRACKETS = 4000, 64

    def decode(self, s: str, *args: Any, **kwargs: Any) -> Any:
        if len(s) > self.LONGEST or s.count("[") + s.count("{") > self.MOST_BRACKETS:
            raise json.JSONDecodeError("Too large for a game", s, 0)
        return super().decode(s, *args, **kwargs)


class ConditionalChoices(forms.widgets.ChoiceWidget):
    """Offers each choice in `conditions` only while they hold."""

    conditions: Mapping[str, Sequence[Condition | Either]] = {}

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        if value in self.conditions:
            option["attrs"]["data-offered-when"] = shown_when(*self.conditions[value])
        return option


class ConditionalMenu(ConditionalChoices, forms.Select):
    pass


class ConditionalRadios(ConditionalChoices, forms.RadioSelect):
    pass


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
    """When the clocks go back and a time occurs twice, the first is taken."""
    if not 1900 <= wall_clock.year <= 2999:
        raise forms.ValidationError(_("Check the year: it needs four digits, as in 2030."), "year")
    instant = wall_clock.replace(tzinfo=zone).astimezone(UTC)
    if to_wall_clock(instant, zone) != wall_clock:
        raise forms.ValidationError(
            _("There is no %(time)s on that day, because the clocks go forward."),
            "skipped-time",
            {"time": f"{wall_clock:%H:%M}"},
        )
    return instant


class RankingWidget(forms.MultiWidget):
    """An ordered choice as a menu for each place, which needs no dragging.

    Only the first empty menu is sent. ranking.js adds the next once that one is filled.
    """

    def __init__(self, choices: Sequence[tuple[str, Any]]) -> None:
        in_words = [(value, str(label)) for value, label in choices]
        menus = [
            ConditionalMenu(
                {"aria-label": _("Choice %(number)d") % {"number": place}},
                [("", "—"), *((value, f"{place}. {label}") for value, label in in_words)],
            )
            for place in range(1, len(choices) + 1)
        ]
        super().__init__(menus)

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        shown = copy(self)
        shown.widgets = self.widgets[: len(value or ()) + 1]
        return super(RankingWidget, shown).get_context(name, value, attrs)

    def decompress(self, value: Any) -> list[str]:
        return []

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[str]:
        return [value for value in super().value_from_datadict(data, files, name) if value]


def whole_number(text: str) -> int | None:
    """For a lone value that needs no form. None unless it is a number of a sensible size."""
    found = re.fullmatch(r"[-+]?[0-9]{1,9}", text.strip())
    return int(found[0]) if found else None


class Renderer(TemplatesSetting):
    """Gives each field its label, errors and help, in the markup that forms.css dresses."""

    form_template_name = "web/forms/form.html"
    field_template_name = "web/forms/field.html"


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    places = [zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc")]
    return [(zone, zone.replace("_", " ")) for zone in [*sorted(places), "UTC"]]
