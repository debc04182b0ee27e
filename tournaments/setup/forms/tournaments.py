"""A tournament's settings, and what a new one can begin from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.card_games import BRISCOLA, BURRACO, CARD_GAMES
from scoring.chiamata import HIGHEST_BID, LOWEST_BID
from scoring.variants import VARIANTS
from tournaments.formats.sheets import OF_SOME_GAMES, games_with, usual_details, variants_with
from tournaments.models import Club, Stage, Tournament
from tournaments.models.tournaments import HIGHEST_TARGET
from tournaments.setup.forms.money import PrizesField
from tournaments.setup.services import settings_of, unsaved_tournament
from tournaments.setup.stages import build_stages
from tournaments.web.amounts import EurosField
from tournaments.web.forms import (
    Condition,
    ConditionalForm,
    ConditionalRadios,
    WallClockField,
    number_field,
    shown_when,
    time_zone_field,
    to_instant,
    to_wall_clock,
)

MULTIPLIER_ROWS = 3
GAME = ("game", "game_name", "game_target")
OCCASION = ("starts_at", "venue")
ANNOUNCEMENT = ("description", "contact", "closes_at")
MOMENTS = ("starts_at", "closes_at")
MONEY = ("fee", "fee_per_player", "place_prizes", "prizes")
MORE_OPTIONS = (
    "tables",
    "pace",
    "visibility",
    "districts_compete",
    "signals",
    "direction",
    "pack",
    "patta",
    "trump_swap",
    "declarations",
    "napola",
    "lowest_wins",
    "other_rules",
    "time_zone",
    "all_pass",
    "cappotto_multiplier",
)
# The rest of a tournament's details are set where they are used, such as on the Room tab.
SHOWN = ("name", *GAME, "variant", "hands_in", *OCCASION, *ANNOUNCEMENT, *MONEY, *MORE_OPTIONS)
USUAL = "evening"


def seatings_by_game(game: forms.BoundField) -> dict[str, list[Condition]]:
    """Each variant is offered only for the games that can be played so."""
    return {
        name: [(game, [one.name for one in CARD_GAMES.values() if name in one.variants])]
        for name in VARIANTS
    }


class TournamentForm(ConditionalForm):
    starts_at = WallClockField(label=_("Date and time"), required=False)
    closes_at = WallClockField(
        label=_("Entries close"),
        help_text=_("After that, only you can add entrants."),
        required=False,
    )
    tables = number_field(
        _("Tables in the room"), _("Matches queue for a free table. Leave it empty for no limit.")
    )
    fee = EurosField(
        label=_("Entry fee, in euros"),
        help_text=_("For each pair or team, unless you tick the box below."),
        required=False,
        max_value=9999,
    )
    place_prizes = PrizesField(
        label=_("Prizes by place"),
        help_text=_(
            "One on each line, from the first. For several places: 5°-8° A bottle. "
            "A percentage is a share of the takings."
        ),
        required=False,
    )
    game_target = number_field(_("A game ends at"), min_value=1, max_value=HIGHEST_TARGET)
    hands_in_of_deals = forms.ChoiceField(
        label=_("What the tables hand in"),
        choices=[
            (Tournament.HandsIn.FREE_SCORES, _("Each game's final score, such as 41-33")),
            (Tournament.HandsIn.CARD_POINTS, _("Each deal's points")),
            (Tournament.HandsIn.GAMES_WON, Tournament.HandsIn.GAMES_WON.label),
        ],
        widget=forms.RadioSelect,
        required=False,
    )
    cappotto_multiplier = number_field(_("A cappotto multiplies the score by"), min_value=1)

    def __init__(self, data: Any = None, *, tournament: Tournament) -> None:
        initial = {name: getattr(tournament, name) for name in SHOWN}
        initial |= {name: to_wall_clock(initial[name], tournament.zone) for name in MOMENTS}
        # Briscola and the games of several deals each have their own question, and own default.
        if tournament.card_game is BRISCOLA:
            initial["hands_in_of_deals"] = Tournament.HandsIn.FREE_SCORES
        else:
            initial["hands_in_of_deals"] = initial["hands_in"]
            initial["hands_in"] = Tournament.HandsIn.GAMES_WON
        if tournament.game not in games_with("pack"):  # its pack was no choice to carry over
            initial["pack"] = usual_details(BRISCOLA)["pack"]
        if data is not None and "game" not in data:  # it is not sent once it is locked
            data = data.copy()
            data["game"] = tournament.game
        super().__init__(data, initial=initial)
        self.is_new = tournament._state.adding
        self.fields |= forms.fields_for_model(
            Tournament,
            [name for name in SHOWN if name not in self.fields],
            widgets={
                "name": forms.TextInput({"autofocus": not tournament.name and data is None}),
                "variant": ConditionalRadios,
                "hands_in": forms.RadioSelect,
                "all_pass": forms.RadioSelect,
                "description": forms.Textarea({"rows": 3}),
                "prizes": forms.Textarea({"rows": 2}),
                "other_rules": forms.Textarea({"rows": 3}),
            },
        )
        self.fields["hands_in"].help_text = _(
            "A stage that is played to, or ranked by, card points always asks for them."
        )
        self.fields["contact"].help_text = _(
            "Everyone can read it. With a mobile number, people can enter by WhatsApp."
        )
        self.fields["prizes"].help_text = _(
            "One on each line, such as “Oldest pair: two bottles”. "
            "You choose who gets them on the night."
        )
        self.fields["districts_compete"].help_text = _(
            "Its entrants' points are added up, and it takes the title and the prizes."
        )
        self.fields["time_zone"] = time_zone_field(tournament.time_zone)
        for name in ("game", "variant"):
            self.fields[name].disabled = tournament.state != Tournament.State.DRAFT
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
        self._show_what_suits_the_game()

    def _show_what_suits_the_game(self) -> None:
        game = self["game"]
        for name in OF_SOME_GAMES:
            self.show_when(name, game, games_with(name))
        self.show_when("lowest_wins", self["variant"], variants_with("lowest_wins"))
        self.show_when("hands_in", game, [BRISCOLA.name])
        self.show_when("hands_in_of_deals", game, games_with("game_target"))
        if not self.fields["variant"].disabled:
            self.fields["variant"].widget.conditions = seatings_by_game(game)

    def usual_targets(self) -> list[tuple[str, int]]:
        games = (game for game in CARD_GAMES.values() if game.usual_target)
        return [(shown_when((self["game"], [one.name])), one.usual_target or 0) for one in games]

    def clean(self) -> None:
        super().clean()
        for bid, factor in self.multiplier_rows():
            if self.cleaned_data.get(bid.name) and self.cleaned_data.get(factor.name, 0) is None:
                self.add_error(factor.name, factor.field.error_messages["required"])
        zone = self.cleaned_data.get("time_zone")
        for name in MOMENTS:
            if zone and (typed := self.cleaned_data.get(name)):
                try:
                    self.cleaned_data[name] = to_instant(typed, ZoneInfo(zone))
                except forms.ValidationError as error:
                    self.add_error(name, error)

    def details(self, stages: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        """The details for the services, without those that do not apply to the variant."""
        given = self.cleaned_data
        details = {name: given[name] for name in SHOWN if name in given}
        if given["game"] != self.initial["game"]:
            old = usual_details(CARD_GAMES[self.initial["game"]])
            for name in ("signals", "direction"):  # shown for every game, and left alone
                if details.get(name) == old[name]:
                    del details[name]
            details = usual_details(CARD_GAMES[given["game"]]) | details
        if given.get("hands_in_of_deals"):
            details["hands_in"] = given["hands_in_of_deals"]
        if self.is_new and "game_target" in given and any(one["best_of"] for one in stages):
            # The page has said what the usual is, and a best of is never made of single deals.
            usual = CARD_GAMES[given["game"]].usual_target
            details["game_target"] = given["game_target"] or usual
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

    def occasion_is_stated(self) -> bool:
        return any(self[name].value() for name in OCCASION)

    def announcement_is_stated(self) -> bool:
        return any(self[name].value() for name in ANNOUNCEMENT)

    def typed(self, leaving: Collection[str]) -> dict[str, Any]:
        """What has been changed, as it was typed, but for the seating and what is to be left."""
        changed = set(self.changed_data) - {"variant", *leaving}
        return {name: self[name].value() for name in changed if self.applies(name)}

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
    game: str = ""  # with none, it is the one that the club played last
    districts_compete: bool = False
    asks_for_more: bool = False  # than a name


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
        asks_for_more=True,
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
        districts_compete=True,
    ),
    "burraco": Kind(
        _("A Burraco evening"),
        _("Up to three rounds of Mitchell and one of Danese, in one ranking."),
        [{"format": "mitchell"}, {"format": "danese", "rounds": 1, "carry_over": True}],
        game=BURRACO.name,
    ),
    "chiamata": Kind(
        _("Chiamata"),
        _("People enter alone, and play at tables of five."),
        [{"format": "tables"}],
        Tournament.Variant.CHIAMATA,
        BRISCOLA.name,
    ),
}


@dataclass(frozen=True)
class Beginning:
    """A tournament's settings before anything is typed."""

    details: Mapping[str, Any]
    stage_options: Sequence[Mapping[str, Any]]

    @classmethod
    def of_kind(cls, kind: Kind, latest: Tournament | None) -> "Beginning":
        game = kind.game or (latest.game if latest else BRISCOLA.name)
        details: dict[str, Any] = {"game": game, "variant": kind.variant}
        details["districts_compete"] = kind.districts_compete
        if game == BRISCOLA.name:
            details["hands_in"] = Tournament.HandsIn.GAMES_WON
        elif latest:
            details["game_name"] = latest.game_name
        return cls(details, kind.stages)

    @classmethod
    def like(cls, past: Tournament) -> "Beginning":
        details, stages = settings_of(past)
        return cls(details | {"starts_at": None}, stages)

    def unsaved(self, club: Club) -> tuple[Tournament, list[Stage]]:
        tournament = unsaved_tournament(club, self.details)
        return tournament, build_stages(tournament, self.stage_options)
