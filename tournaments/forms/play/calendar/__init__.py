"""The organiser's calendar, typed or pasted into one box."""

from datetime import time
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.formats.calendar import MOST_MATCHES, Appointment
from tournaments.forms.play.calendar.names import Names
from tournaments.forms.play.calendar.text import MOST_FAULTS, Reader, in_line, write
from tournaments.models import Tournament
from tournaments.selectors.play.calendars import calendar_rounds
from tournaments.selectors.setup.entrants import entrant_cards
from tournaments.services.refusals import Refusal

EVENING = time(21)
LONGEST_LINE = 600
MOST_LINES = 3 * MOST_MATCHES  # with a heading and an empty line for each


class CalendarForm(forms.Form):
    text = forms.CharField(
        label=_("The matches, one on each line"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 14, "spellcheck": "false", "wrap": "off"}),
    )
    usual_time = forms.TimeField(
        label=_("Time, for a date that has none"),
        required=False,
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
    )

    def __init__(self, data: Any, *, tournament: Tournament, calendar: list[Appointment]) -> None:
        self.zone, self.names = tournament.zone, Names(entrant_cards(tournament).values())
        self.start = timezone.localtime(tournament.starts_at, self.zone)
        initial = {
            "text": lambda: write(calendar_rounds(tournament, calendar), self.names, self.zone),
            "usual_time": self.start.time() if tournament.starts_at else EVENING,
        }
        super().__init__(data, initial=initial)
        self.matches: dict[int, Appointment] = {}  # by line

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        lines = text.splitlines()
        if len(lines) > MOST_LINES:
            message = gettext("A calendar holds at most %(most)d matches.")
            raise forms.ValidationError(message % {"most": MOST_MATCHES})
        for number, line in enumerate(lines, 1):
            if len(line) > LONGEST_LINE:
                message = in_line(number, line, gettext("It is too long for a match."))
                raise forms.ValidationError(message)
        return text

    def clean(self) -> None:
        if self.errors:
            return
        usual_time = self.cleaned_data["usual_time"] or self.initial["usual_time"]
        reader = Reader(self.names, self.zone, self.start.date(), usual_time)
        self.matches = reader.read(self.cleaned_data["text"])

    def show(self, refusal: Refusal) -> None:
        numbers, lines = list(self.matches), self.cleaned_data["text"].splitlines()
        for reason in refusal.reasons[:MOST_FAULTS]:
            message = reason.message
            if match := reason.details.get("match"):
                number = numbers[match - 1]
                message = in_line(number, lines[number - 1], message)
            self.add_error(None, message)
