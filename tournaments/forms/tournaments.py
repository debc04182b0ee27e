from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import WallClockField, time_zone_field, to_instant, to_wall_clock
from tournaments.models import Tournament
from tournaments.services.tournaments import DETAILS

MORE_OPTIONS = (
    "prizes",
    "signals",
    "direction",
    "pack",
    "patta",
    "trump_swap",
    "other_rules",
    "time_zone",
)


class TournamentForm(forms.Form):
    """Its cleaned data are the `details` that the tournament services take."""

    starts_at = WallClockField(label=_("Date and time"), required=False)

    def __init__(self, data: Any = None, *, tournament: Tournament) -> None:
        initial = {name: getattr(tournament, name) for name in DETAILS}
        initial["starts_at"] = to_wall_clock(tournament.starts_at, tournament.zone)
        super().__init__(data, initial=initial)
        self.fields |= forms.fields_for_model(
            Tournament,
            [name for name in DETAILS if name not in self.fields],
            widgets={
                "name": forms.TextInput({"autofocus": not tournament.name and data is None}),
                "variant": forms.RadioSelect,
                "prizes": forms.Textarea({"rows": 3}),
                "other_rules": forms.Textarea({"rows": 3}),
            },
        )
        self.fields["time_zone"] = time_zone_field(tournament.time_zone)
        self.fields["variant"].disabled = tournament.state != Tournament.State.DRAFT

    def clean(self) -> None:
        starts_at, zone = self.cleaned_data.get("starts_at"), self.cleaned_data.get("time_zone")
        if starts_at and zone:
            try:
                self.cleaned_data["starts_at"] = to_instant(starts_at, ZoneInfo(zone))
            except forms.ValidationError as error:
                self.add_error("starts_at", error)

    def more_options(self) -> list[forms.BoundField]:
        return [self[name] for name in MORE_OPTIONS]

    def more_options_have_errors(self) -> bool:
        return any(field.errors for field in self.more_options())
