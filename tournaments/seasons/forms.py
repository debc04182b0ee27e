from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.models import Season, Tournament
from tournaments.models.clubs import NAME_LENGTH
from tournaments.players.selectors import by_name
from tournaments.seasons.next_year import proposed
from tournaments.seasons.selectors import season_tournaments
from tournaments.seasons.services import MOST_POINTS, RULES
from tournaments.web.forms import (
    ConditionalForm,
    NumbersField,
    WallClockField,
    number_field,
    to_instant,
    to_wall_clock,
)


class SeasonForm(ConditionalForm):
    name = forms.CharField(label=_("Name of the season"), max_length=NAME_LENGTH)
    ranked_by = forms.ChoiceField(
        label=_("Who collects the points"), choices=Season.RankedBy, widget=forms.RadioSelect
    )
    adds_up = forms.ChoiceField(
        label=_("What an evening gives"), choices=Season.AddsUp, widget=forms.RadioSelect
    )
    placing_points = NumbersField(
        label=_("Points for each place"),
        help_text=_("From first place down, with spaces between. Later places earn none."),
        required=False,
        max_length=1000,
    )
    attendance_points = number_field(_("Points for taking part"), max_value=MOST_POINTS)
    dropped = number_field(
        _("Worst evenings to drop"), _("A missed evening is a zero, so it goes first.")
    )
    best_evenings = number_field(
        _("Or count only the best evenings"), _("How many of each one's. With 0, all count.")
    )
    minimum_field = number_field(
        _("Fewest entrants for an evening to count"),
        _("A pair counts as one. With 0, every evening counts."),
        max_value=MOST_POINTS,
    )

    def __init__(self, data: Any = None, *, season: Season) -> None:
        if data and "adds_up" not in data:
            data = data.copy()
            data["adds_up"] = season.adds_up
        super().__init__(data, initial={name: getattr(season, name) for name in RULES})
        self.season = season
        for name in ("placing_points", "attendance_points"):
            self.show_when(name, self["adds_up"], [Season.AddsUp.PLACINGS])

    def changed_season(self) -> Season:
        for name, value in self.cleaned_data.items():
            setattr(self.season, name, 0 if value is None else value)
        return self.season


class JokerForm(forms.Form):
    def __init__(self, data: Any, season: Season) -> None:
        super().__init__(data)
        tournaments = season_tournaments(season)
        players = season.club.players.filter(entries__tournament__in=tournaments).distinct()
        self.fields["player"] = forms.ChoiceField(
            label=_("Player"),
            choices=[("", "—"), *((one.pk, one.name) for one in by_name(players))],
        )
        evenings = enumerate(tournaments.values_list("pk", "name"), 1)
        self.fields["tournament"] = forms.ChoiceField(
            label=_("Evening"), choices=[(pk, f"{n}. {name}") for n, (pk, name) in evenings][::-1]
        )


class WeightForm(forms.Form):
    weight = forms.IntegerField(required=False)


class NextWeekForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH, required=False)
    with_entrants = forms.BooleanField(required=False)


class NextYearForm(forms.Form):
    name = forms.CharField(label=_("What it will be called"), max_length=NAME_LENGTH)
    starts_at = WallClockField(
        label=_("Date and time"),
        help_text=_("Leave it empty if the day is not settled yet."),
        required=False,
    )
    description = forms.CharField(
        label=_("Description"),
        help_text=_("This is last year's. Check any date or number in it."),
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )

    def __init__(self, data: Any, source: Tournament) -> None:
        initial = proposed(source)
        initial["starts_at"] = to_wall_clock(initial["starts_at"], source.zone)
        super().__init__(data, initial=initial)
        self.zone = source.zone
        if not source.description:
            del self.fields["description"]

    def clean_starts_at(self) -> datetime | None:
        typed = self.cleaned_data["starts_at"]
        return to_instant(typed, self.zone) if typed else None
