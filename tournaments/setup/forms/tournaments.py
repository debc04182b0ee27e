"""A tournament's settings, and what a new one can begin from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.chiamata import HIGHEST_BID, LOWEST_BID
from tournaments.formats.sheets import variants_with
from tournaments.models import Club, Stage, Tournament
from tournaments.setup.forms.money import FeeField, PrizesField
from tournaments.setup.services import settings_of
from tournaments.setup.stages import build_stage
from tournaments.web.forms import (
    ConditionalForm,
    WallClockField,
    number_field,
    time_zone_field,
    to_instant,
    to_wall_clock,
)

MULTIPLIER_ROWS = 3
MONEY = ("fee", "place_prizes", "prizes")
MORE_OPTIONS = (
    "tables",
    "pace",
    "visibility",
    "signals",
    "direction",
    "pack",
    "patta",
    "trump_swap",
    "other_rules",
    "time_zone",
    "all_pass",
    "cappotto_multiplier",
)
# The rest of a tournament's details are set where they are used, such as on the Room tab.
SHOWN = ("name", "variant", "hands_in", "starts_at", "venue", *MONEY, *MORE_OPTIONS)
USUAL = "evening"


class TournamentForm(ConditionalForm):
    starts_at = WallClockField(label=_("Date and time"), required=False)
    tables = number_field(
        _("Tables in the room"), _("Matches queue for a free table. Leave it empty for no limit.")
    )
    fee = FeeField(
        label=_("Entry fee, in euros"),
        help_text=_("For each pair or team; in an individual tournament, for each player."),
        required=False,
        min_value=0,
        max_value=9999,
        decimal_places=2,
    )
    place_prizes = PrizesField(
        label=_("Prizes by place"),
        help_text=_("One on each line, from the first. For several places: 5°-8° A bottle."),
        required=False,
    )
    cappotto_multiplier = number_field(_("A cappotto multiplies the score by"), min_value=1)

    def __init__(self, data: Any = None, *, tournament: Tournament) -> None:
        initial = {name: getattr(tournament, name) for name in SHOWN}
        initial["starts_at"] = to_wall_clock(tournament.starts_at, tournament.zone)
        super().__init__(data, initial=initial)
        self.fields |= forms.fields_for_model(
            Tournament,
            [name for name in SHOWN if name not in self.fields],
            widgets={
                "name": forms.TextInput({"autofocus": not tournament.name and data is None}),
                "variant": forms.RadioSelect,
                "hands_in": forms.RadioSelect,
                "all_pass": forms.RadioSelect,
                "prizes": forms.Textarea({"rows": 2}),
                "other_rules": forms.Textarea({"rows": 3}),
            },
        )
        self.fields["hands_in"].help_text = _(
            "A stage that is played to, or ranked by, card points always asks for them."
        )
        self.fields["time_zone"] = time_zone_field(tournament.time_zone)
        self.fields["variant"].disabled = tournament.state != Tournament.State.DRAFT
        self.rows = range(max(MULTIPLIER_ROWS, len(tournament.bid_multipliers)))
        for row in self.rows:
            self.fields[f"bid_{row}"] = number_field(
                _("From a bid of"), min_value=LOWEST_BID, max_value=HIGHEST_BID
            )
            self.fields[f"factor_{row}"] = number_field(_("Multiply by"), min_value=1)
            initial[f"factor_{row}"] = row + 2
        for row, (bid, factor) in enumerate(tournament.bid_multipliers):
            initial |= {f"bid_{row}": bid, f"factor_{row}": factor}
        for field in (field for row in self.multiplier_rows() for field in row):
            self.show_when(field.name, self["variant"], variants_with("bid_multipliers"))
        for name in ("cappotto_multiplier", "patta", "trump_swap", "hands_in", "all_pass"):
            self.show_when(name, self["variant"], variants_with(name))

    def clean(self) -> None:
        super().clean()
        for bid, factor in self.multiplier_rows():
            if self.cleaned_data.get(bid.name) and self.cleaned_data.get(factor.name, 0) is None:
                self.add_error(factor.name, factor.field.error_messages["required"])
        starts_at, zone = self.cleaned_data.get("starts_at"), self.cleaned_data.get("time_zone")
        if starts_at and zone:
            try:
                self.cleaned_data["starts_at"] = to_instant(starts_at, ZoneInfo(zone))
            except forms.ValidationError as error:
                self.add_error("starts_at", error)

    def details(self) -> dict[str, Any]:
        """The details for the services, without those that do not apply to the variant."""
        given = self.cleaned_data
        details = {name: given[name] for name in SHOWN if name in given}
        if given["variant"] in variants_with("bid_multipliers"):
            rows = ([given[field.name] for field in row] for row in self.multiplier_rows())
            details["bid_multipliers"] = sorted(row for row in rows if row[0])
            details["cappotto_multiplier"] = given["cappotto_multiplier"] or 1
        return details

    def leave_out_other_zones(self) -> None:
        menu = self.fields["time_zone"].widget
        menu.choices = [choice for choice in menu.choices if choice[0] == self.initial["time_zone"]]

    def multiplier_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"bid_{row}"], self[f"factor_{row}"]) for row in self.rows]

    def money_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in MONEY]

    def money_is_stated(self) -> bool:
        return any(field.value() for field in self.money_fields())

    def more_options(self) -> list[forms.BoundField]:
        return [self[name] for name in MORE_OPTIONS]

    def more_options_have_errors(self) -> bool:
        rows = [field for row in self.multiplier_rows() for field in row]
        return any(field.errors for field in (*self.more_options(), *rows))


@dataclass(frozen=True)
class Kind:
    name: Any
    help: Any
    stages: Sequence[Mapping[str, Any]]
    variant: str = Tournament.Variant.PAIRS


KINDS = {
    USUAL: Kind(
        _("One evening, knockout"),
        _("A name is all it needs."),
        [{"format": "knockout"}],
    ),
    "groups": Kind(
        _("Groups, then a final"),
        _("Say how many groups. The first two of each go on to a knockout."),
        [{"format": "round-robin", "groups": 4}, {"format": "knockout"}],
    ),
    "heats": Kind(
        _("Heats over several evenings"),
        _(
            "This is the first evening. Make each of the others from it, and then a knockout"
            " for the final, whose Entrants page brings in those who qualified."
        ),
        [{"format": "knockout", "stop_at": 2}],
    ),
    "districts": Kind(
        _("Districts against districts"),
        _(
            "Enter each team with its district as its own club or town, and then write the"
            " calendar. Every game won scores, and each district's teams are added up."
        ),
        [{"format": "calendar", "rank_by": "games-won"}],
    ),
    "chiamata": Kind(
        _("Chiamata"),
        _("People enter alone, and play at tables of five."),
        [{"format": "tables"}],
        Tournament.Variant.CHIAMATA,
    ),
}


@dataclass(frozen=True)
class Beginning:
    """A tournament's settings before anything is typed."""

    details: Mapping[str, Any]
    stage_options: Sequence[Mapping[str, Any]]

    @classmethod
    def of_kind(cls, kind: Kind) -> "Beginning":
        details = {"variant": kind.variant, "hands_in": Tournament.HandsIn.GAMES_WON}
        return cls(details, kind.stages)

    @classmethod
    def like(cls, past: Tournament) -> "Beginning":
        details, stages = settings_of(past)
        return cls(details | {"starts_at": None}, stages)

    def unsaved(self, club: Club) -> tuple[Tournament, list[Stage]]:
        tournament = Tournament(club=club, **{"time_zone": club.time_zone, **self.details})
        numbered = enumerate(self.stage_options, 1)
        return tournament, [build_stage(tournament, number, one) for number, one in numbered]
