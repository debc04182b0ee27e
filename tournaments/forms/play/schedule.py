from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from tournaments.forms.fields import WallClockField, to_instant, to_wall_clock
from tournaments.models import Match, Round


class ScheduleForm(forms.Form):
    starts_at = WallClockField(
        label=gettext_lazy("Date and time"),
        help_text=gettext_lazy("In local time. Leave it empty for no date of its own."),
        required=False,
    )

    def __init__(self, data: Any = None, *, subject: Round | Match) -> None:
        self.zone = subject.stage.tournament.zone
        super().__init__(data, initial={"starts_at": to_wall_clock(subject.starts_at, self.zone)})
        if isinstance(subject, Match):
            self.fields |= forms.fields_for_model(Match, ["venue"])
            self.initial["venue"] = subject.venue

    def clean_starts_at(self) -> datetime | None:
        typed = self.cleaned_data["starts_at"]
        return to_instant(typed, self.zone) if typed else None
