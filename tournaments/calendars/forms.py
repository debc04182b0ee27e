"""The organiser's calendar, typed or pasted into one box."""

from datetime import time
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.calendars.lines import Names
from tournaments.calendars.selectors import calendar_rounds
from tournaments.calendars.text import MOST_FAULTS, Reader, in_line, running_backwards, write
from tournaments.formats.calendar import MOST_MATCHES, Appointment
from tournaments.models import Tournament
from tournaments.play.entrant_cards import entrant_cards
from tournaments.reading.grids import file_tabs
from tournaments.reading.lines import LONGEST_LINE
from tournaments.web.refusals import Refusal

EVENING = time(21)
MOST_LINES = 3 * MOST_MATCHES  # with a heading and an empty line for each


class CalendarForm(forms.Form):
    text = forms.CharField(
        label=_("The matches, one on each line"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 14, "spellcheck": "false", "wrap": "off"}),
    )
    file = forms.FileField(label=_("A file: Excel, ODS or CSV"), required=False)
    backwards = forms.BooleanField(label=_("The dates are right as they are"), required=False)
    usual_time = forms.TimeField(
        label=_("Time, for a date that has none"),
        required=False,
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
    )

    def __init__(
        self, data: Any, files: Any, *, tournament: Tournament, calendar: list[Appointment]
    ) -> None:
        self.saved, self.runs_backwards = calendar, False
        self.zone, self.names = tournament.zone, Names(entrant_cards(tournament).values())
        self.start = timezone.localtime(tournament.starts_at, self.zone)
        initial = {
            "text": lambda: write(calendar_rounds(tournament, calendar), self.names, self.zone),
            "usual_time": self.start.time() if tournament.starts_at else EVENING,
        }
        super().__init__(data and data.dict(), files or None, initial=initial)
        self.matches: dict[int, Appointment] = {}  # by line

    def clean(self) -> None:
        if self.errors:
            return
        typed, usual_time = self.cleaned_data, self.cleaned_data["usual_time"]
        reader = Reader(
            self.names, self.zone, self.start.date(), usual_time or self.initial["usual_time"]
        )
        try:
            if typed["file"]:  # it goes into the box, where it can be corrected
                typed["text"] = self.data["text"] = file_tabs(typed["file"])[0].text  # type: ignore[index]
                if not typed["text"]:
                    raise Refusal.because("empty", gettext("There are no names in this list."))
            _check_size(typed["text"].splitlines())
            self.matches = reader.read(typed["text"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        backwards = running_backwards(self.matches.values()) - running_backwards(self.saved)
        if backwards and not typed["backwards"]:
            self.runs_backwards, (number, moment) = True, min(backwards)
            message = gettext(
                "Matchday %(number)d is on %(date)s, before the one that it follows. "
                "Check the day, the month and the year."
            )
            facts = {"number": number, "date": date_format(moment.astimezone(self.zone), "j F Y")}
            raise forms.ValidationError(message % facts)

    def show(self, refusal: Refusal) -> None:
        numbers, lines = list(self.matches), self.cleaned_data["text"].splitlines()
        for reason in refusal.reasons[:MOST_FAULTS]:
            message = reason.message
            if match := reason.details.get("match"):
                number = numbers[match - 1]
                message = in_line(number, lines[number - 1], message)
            self.add_error(None, message)


def _check_size(lines: list[str]) -> None:
    if len(lines) > MOST_LINES:
        message = gettext("A calendar holds at most %(most)d matches.")
        raise forms.ValidationError(message % {"most": MOST_MATCHES})
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            message = in_line(number, line, gettext("It is too long for a match."))
            raise forms.ValidationError(message)
