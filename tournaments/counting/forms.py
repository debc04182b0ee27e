"""Setting up a friendly match, and adding a game to it."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring import VARIANTS, MatchRules, check_game
from scoring.card_games import BRISCOLA, CARD_GAMES, CardGame
from tournaments.counting.friendly import LENGTHS, MOST_GAMES, Friendly
from tournaments.formats.sheets import SHEETS, games_with, usual_details, variants_with
from tournaments.models import Tournament
from tournaments.models.tournaments import HIGHEST_TARGET, game_titles
from tournaments.names.matching import fold
from tournaments.play.words.matches import length_name
from tournaments.setup.forms.tournaments import seatings_by_game
from tournaments.setup.services import check_seating
from tournaments.sheets.chiamata import ContractForm
from tournaments.sheets.games import PointsForm, RecordForm
from tournaments.web.forms import (
    ConditionalForm,
    ConditionalMenu,
    RecordDecoder,
    number_field,
    showing_refusals,
)
from tournaments.web.rule_words import describe_rule

LONGEST_NAME = 80
SEATS = range(max(variant.players for variant in VARIANTS.values()))


class TableForm(ConditionalForm):
    variant = forms.ChoiceField(
        label=gettext_lazy("How do you play?"),
        choices=Tournament.Variant.choices,
        initial="pairs",
        widget=ConditionalMenu,
    )
    pack = forms.ChoiceField(
        label=gettext_lazy("Which cards?"), choices=Tournament.Pack.choices, initial="italian"
    )

    def __init__(self, *args: Any, game: CardGame = BRISCOLA, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        seatings = [one for one in Tournament.Variant.choices if one[0] in game.variants]
        self.fields["variant"].choices = seatings  # type: ignore[attr-defined]
        self.fields["pack"].initial = usual_details(game)["pack"]


class FriendlyForm(TableForm):
    game = forms.ChoiceField(
        label=gettext_lazy("Which game?"), choices=game_titles, initial=BRISCOLA.name
    )
    game_target = number_field(
        gettext_lazy("A game ends at"),
        gettext_lazy("Leave it empty for the game's usual target."),
        min_value=1,
        max_value=HIGHEST_TARGET,
    )
    lowest_wins = forms.BooleanField(label=gettext_lazy("The lower score wins"), required=False)
    napola = forms.BooleanField(label=gettext_lazy("The napola counts"), required=False)
    best_of = forms.TypedChoiceField(
        label=gettext_lazy("How many games?"),
        choices=lambda: [(n, length_name(MatchRules(best_of=n), "pairs")) for n in LENGTHS],
        coerce=int,
        initial=3,
        widget=forms.RadioSelect,
    )
    trump_swap = forms.BooleanField(
        label=gettext_lazy("The 2 or 7 of trumps may be swapped for the face-up card"),
        required=False,
    )

    def __init__(self, data: Any = None) -> None:
        super().__init__(data and {"game": BRISCOLA.name, **data.dict()})
        for seat in SEATS:
            self.fields[f"seat{seat}"] = forms.CharField(
                label=_("Player %(number)d") % {"number": seat + 1},
                max_length=LONGEST_NAME,
                required=False,
                widget=forms.TextInput({"list": "club-players", "autocomplete": "off"}),
            )
            seated = [n for n, v in VARIANTS.items() if seat < v.players + SHEETS[n].spare_seats]
            self.show_when(f"seat{seat}", self["variant"], seated)
        self.show_when("trump_swap", self["variant"], variants_with("trump_swap"))
        for name in ("trump_swap", "napola", "pack"):
            self.show_when(name, self["game"], games_with(name))
        for name in ("game_target", "lowest_wins"):
            self.show_when(name, self["game"], [one for one in CARD_GAMES if one != BRISCOLA.name])
        self.fields["variant"].widget.conditions = seatings_by_game(self["game"])

    @property
    def seat_fields(self) -> list[forms.BoundField]:
        return [self[f"seat{seat}"] for seat in SEATS]

    def clean(self) -> None:
        super().clean()
        if not {"variant", "game"} <= self.cleaned_data.keys():
            return
        with showing_refusals(self):
            check_seating(CARD_GAMES[self.cleaned_data["game"]], self.cleaned_data["variant"])
        seen = set()
        for seat, field in enumerate(self.seat_fields):
            name = self.cleaned_data.get(field.name)
            if name == "" and seat < VARIANTS[self.cleaned_data["variant"]].players:
                self.add_error(field.name, _("Type this player's name."))
            elif name and fold(name) in seen:
                self.add_error(field.name, _("Two players have this name. Add an initial."))
            elif name:
                seen.add(fold(name))

    def friendly(self) -> Friendly:
        typed = self.cleaned_data
        names = [name for field in self.seat_fields if (name := typed.get(field.name))]
        game = CARD_GAMES[typed["game"]]
        return Friendly(
            variant=typed["variant"],
            pack=typed.get("pack", "french"),
            best_of=typed["best_of"],
            seat_names=names,
            game=game.name,
            game_target=typed.get("game_target") or game.usual_target,
            **{name: typed.get(name, False) for name in ("trump_swap", "lowest_wins", "napola")},
        )


class FriendlyGameForm(RecordForm):
    """A game as typed, or as the picker or the pile counter made it."""

    card: Friendly

    counted = forms.JSONField(decoder=RecordDecoder, required=False, widget=forms.HiddenInput)

    def extended(self) -> Friendly | None:
        """The match with this game, or None with the reasons on the form."""
        match = self.card
        if not self.is_valid():
            return None
        if not (self.cleaned_data["counted"] or self.record()):
            reasons: Sequence[str] = [_("Type the result of the game first.")]
        elif match.score.over:
            reasons = [_("This match is over. Undo its last game to change it.")]
        elif len(match.games) >= MOST_GAMES:
            reasons = [_("This sheet is full. Start a new match.")]
        else:
            record = self.cleaned_data["counted"] or self.record_after(match.games)
            sides = len(match.side_names)
            game = check_game(record, VARIANTS[match.variant], match.house, sides=sides)
            if game.ok:
                return match.with_games([*match.games, game.record])
            reasons = [
                describe_rule(one, match.card_game.pack(match.pack), match.seat_names)
                for one in game.problems
            ]
        for reason in reasons:
            self.add_error(None, reason)
        return None


class FriendlyPointsForm(FriendlyGameForm, PointsForm):
    template_name = "counting/friendly_points.html"

    def verdicts(self) -> list[tuple[str, str]]:
        # Friends have no referee.
        return [choice for choice in super().verdicts() if not choice[0].startswith("awarded")]


class FriendlyContractForm(FriendlyGameForm, ContractForm):
    template_name = "counting/friendly_contract.html"


def game_form(match: Friendly, data: Any = None) -> FriendlyGameForm:
    by_record = {"points": FriendlyPointsForm, "contract": FriendlyContractForm}
    return by_record[SHEETS[match.variant].record](data, card=match)
