from datetime import datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from tournaments.formats.planner import Evening
from tournaments.forms.fields import ConditionalForm
from tournaments.models import Tournament

MOST_ENTRANTS = 5000
MOST_TABLES = 2000
MOST_HOURS = 48


class EveningForm(ConditionalForm):
    variant = forms.ChoiceField(
        label=capfirst(_("played in")),
        choices=Tournament.Variant.choices,
        initial=Tournament.Variant.PAIRS,
    )
    alone = forms.BooleanField(label=_("People come alone and change partner"), required=False)
    entrants = forms.IntegerField(
        label=_("Entrants"),
        help_text=_("A fixed pair or team counts as one."),
        min_value=2,
        max_value=MOST_ENTRANTS,
    )
    tables = forms.IntegerField(label=_("Tables in the room"), min_value=1, max_value=MOST_TABLES)
    hours = forms.FloatField(
        label=_("Hours available"), initial=3, min_value=0.5, max_value=MOST_HOURS
    )
    start = forms.TimeField(
        label=_("Play starts at"),
        initial=time(21),
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
    )

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.show_when("alone", self["variant"], [Tournament.Variant.PAIRS])

    def evening(self) -> Evening:
        given = self.cleaned_data
        minutes, alone = round(given["hours"] * 60), given.get("alone", False)
        return Evening(given["variant"], given["entrants"], given["tables"], minutes, alone)

    def starts_at(self, zone: ZoneInfo) -> datetime:
        """The planner asks for no day, so it is today."""
        return datetime.combine(timezone.localdate(timezone=zone), self.cleaned_data["start"], zone)
