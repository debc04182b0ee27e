"""A match's score sheet: one more entry at the desk, or the whole of it on its own page."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.forms.play.chiamata import ChiamataGameForm, ContractForm, next_to_sit_out
from tournaments.forms.play.games import GameForm, PointsForm, RecordForm, TricksForm
from tournaments.selectors.play.matches import MatchCard, Side
from tournaments.selectors.play.replays import seated_names
from tournaments.selectors.play.sheets import Sheet, match_rules
from tournaments.services.refusals import Refusal

MOST_BLANK_GAMES = 6
MOST_GAMES = 200


class EntryForm(RecordForm):
    """Adds a game, a forfeit or the call of time to a sheet, or takes its last entry off."""

    card: MatchCard

    version = forms.IntegerField()
    forfeit = forms.RegexField(r"^\d(,\d)*$", required=False)
    time_called = forms.BooleanField(required=False)
    undo = forms.BooleanField(required=False)

    def __init__(self, *args: Any, card: MatchCard) -> None:
        super().__init__(*args, card=card, auto_id=f"{card.match.pk}-%s")

    @property
    def adds_game(self) -> bool:
        return not any(self.cleaned_data.get(name) for name in ("undo", "forfeit", "time_called"))

    def applied_to(self, sheet: Sheet) -> Sheet:
        if self.cleaned_data["undo"]:
            return sheet.without_last_entry()
        if forfeit := self.cleaned_data["forfeit"]:
            return Sheet(sheet.games, [int(side) for side in forfeit.split(",")])
        if self.cleaned_data["time_called"]:
            return Sheet(sheet.games, time_called=True)
        return Sheet([*sheet.games, self.record_after(sheet.games)])


class PointsEntryForm(EntryForm, PointsForm):
    template_name = "organiser/desk/points.html"

    @property
    def adds_up_points(self) -> bool:
        rules = match_rules(self.card.match)
        return bool(rules.target or (rules.games and len(self.card.sides) > 2))

    @property
    def sides_with_fields(self) -> list[tuple[Side, forms.BoundField]]:
        return list(zip(self.card.sides, self.point_fields, strict=True))

    def clean(self) -> dict[str, Any]:
        if not self.adds_game or self.cleaned_data.get("verdict"):
            return {**self.cleaned_data, "points": None}
        typed = super().clean()
        if typed["points"]:
            return typed
        if len(self.card.sides) > 2:
            raise forms.ValidationError(_("Type the points of every side but one."))
        raise forms.ValidationError(_("Type one side's points; the other's are worked out."))


class ContractEntryForm(EntryForm, ContractForm):
    template_name = "organiser/desk/contract.html"

    @property
    def next_to_sit_out(self) -> Side:
        return self.card.sides[next_to_sit_out(self.card, self.card.sheet.games)]

    def clean(self) -> dict[str, Any]:
        if self.adds_game and not self.errors:
            self.require_contract(self.record())
        return self.cleaned_data


def entry_form(card: MatchCard, data: Any = None) -> EntryForm:
    contracts = card.match.stage.tournament.sheet_kind.has_contracts
    return (ContractEntryForm if contracts else PointsEntryForm)(data, card=card)


class SheetForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)
    rows = forms.IntegerField(min_value=0, max_value=MOST_GAMES, widget=forms.HiddenInput)
    forfeit = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Forfeit: who did not appear, or retired"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    time_called = forms.BooleanField(
        label=gettext_lazy("Time was called: the match ends with these games"), required=False
    )

    def __init__(self, data: Any = None, *, card: MatchCard, sheet: Sheet) -> None:
        """Unbound, it shows `sheet` with room for the games that may follow."""
        rows = len(sheet.games) + _blank_rows(card, sheet)
        initial = {"version": card.match.version, "rows": rows, "forfeit": list(sheet.forfeit)}
        super().__init__(data, initial=initial | {"time_called": sheet.time_called})
        self.fields["forfeit"].choices = list(enumerate(card.side_names))  # type: ignore[attr-defined]
        if self.is_bound:
            rows = self.cleaned_data["rows"] if super().is_valid() else rows
        records: list[Any] = [*sheet.games, *[{}] * rows][:rows]
        contracts = card.match.stage.tournament.sheet_kind.has_contracts
        game_form = ChiamataGameForm if contracts else GameForm
        self.seat_names = seated_names(card)
        self.games: list[TricksForm] = [
            game_form(data, card=card, seats=self.seat_names, record=record, prefix=f"game{number}")
            for number, record in enumerate(records, 1)
        ]

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(game.is_valid() for game in self.games)])

    @property
    def filled_games(self) -> list[TricksForm]:
        return [game for game in self.games if game.record()]

    def sheet(self) -> Sheet:
        games: list[dict[str, Any]] = []
        for game in self.filled_games:
            games.append(game.record_after(games))
        return Sheet(games, self.cleaned_data["forfeit"], self.cleaned_data["time_called"])

    def show(self, refusal: Refusal) -> None:
        """Put each reason beside the game that it is about."""
        filled = self.filled_games
        for reason in refusal.reasons:
            number = reason.details.get("game")
            (filled[number - 1] if number else self).add_error(None, reason.message)

    def rebase(self, version: int) -> None:
        """Quote the version that the page now shows, so that saving again replaces that sheet."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["version"] = version


def _blank_rows(card: MatchCard, sheet: Sheet) -> int:
    rules = match_rules(card.match)
    to_play = (rules.best_of or rules.games or 0) - len(sheet.games)
    return min(max(to_play, 1), MOST_BLANK_GAMES)
