"""A match's score sheet: one more entry at the desk, or the whole of it on its own page."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import chain, count
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.card_games import BRISCOLA
from scoring.records import is_summary
from tournaments.play.matches.cards import MatchCard, Side, open_matches
from tournaments.play.matches.match_end import match_end
from tournaments.play.matches.sheets import (
    MOST_GAMES,
    Sheet,
    already_says,
    final_lines,
    games_used,
    match_rules,
    score_sheet,
)
from tournaments.sheets.chiamata import ChiamataGameForm, MatchContractForm, next_to_sit_out
from tournaments.sheets.games import (
    TWO_FIGURES,
    GameForm,
    KeptSummaryForm,
    PointsForm,
    RecordForm,
    SummaryForm,
    any_typed,
    as_number,
    record_of_line,
    total_box,
)
from tournaments.web.refusals import Refusal

MOST_BLANK_GAMES = 6


class EntryForm(RecordForm):
    """Adds a game, a forfeit or the call of time to a sheet, or takes its last entry off."""

    card: MatchCard
    game_form: type[GameForm | ChiamataGameForm]  # for one game on the match's own page
    # Templates: the buttons for a game whose points were not counted, any buttons that stand
    # beside Save, and any entries that are not a game.
    uncounted: str
    quick_buttons = other_entries = ""

    version = forms.IntegerField()
    forfeit = forms.RegexField(r"^\d(,\d)*$", required=False)
    time_called = forms.BooleanField(required=False)
    undo = forms.BooleanField(required=False)
    sure = forms.BooleanField(required=False)  # the entry is meant, whatever the desk would ask
    named = forms.BooleanField(required=False)  # the match was found by a name, not by its table
    age = forms.IntegerField(required=False, min_value=0)  # seconds since it was typed

    def __init__(self, *args: Any, card: MatchCard) -> None:
        super().__init__(*args, card=card, auto_id=f"{card.match.pk}-%s")

    def match_end(self) -> str:
        return match_end(self.card)

    @property
    def adds_game(self) -> bool:
        return not any(self.cleaned_data.get(name) for name in ("undo", "forfeit", "time_called"))

    @property
    def pressed(self) -> list[forms.BoundField]:
        """What a button sent, which a page that asks about it must send again."""
        names = ("verdict", "time_called", "forfeit", "made", "thrown_in")
        return [self[name] for name in names if name in self.fields and self.data.get(name)]

    def unlikely_figure(self) -> int | None:
        """A figure that was more probably meant for "Go to", or has lost a digit."""
        return None

    def applied_to(self, sheet: Sheet) -> Sheet:
        if self.cleaned_data["undo"]:
            return sheet.without_last_entry()
        if sheet.forfeit or sheet.time_called:
            message = _("This match is over. To change its result, open the score sheet.")
            raise Refusal.because("match-already-over", message)
        if forfeit := self.cleaned_data["forfeit"]:
            return Sheet(sheet.games, [int(side) for side in forfeit.split(",")])
        if self.cleaned_data["time_called"]:
            return Sheet(sheet.games, time_called=True)
        return Sheet([*sheet.games, self.record_after(sheet.games)])


class PointsEntryForm(EntryForm, PointsForm):
    """It takes card points, a winner or a score line, whichever of them its page asks for."""

    game_form, uncounted = GameForm, "sheets/points/uncounted.html"

    line = forms.CharField(required=False)
    first = forms.IntegerField(required=False)  # the side whose figure the line begins with
    game_points = BRISCOLA.total

    @property
    def template_name(self) -> str:
        by_games = self.card.hand_in.takes_games_won
        return "sheets/points/games_won.html" if by_games else "sheets/points/entry.html"

    def possible_lines(self) -> list[tuple[str, list[tuple[str, str]]]]:
        """Under each outcome, the lines that can still end the match: as sent, and as shown."""
        rules, so_far = match_rules(self.card.match), self.card.score.games_won
        headings = [_("Won by %(name)s") % {"name": name} for name in self.card.side_names]
        groups: dict[int, list[tuple[str, str]]] = {0: [], 1: [], 2: []}
        for won, lost in final_lines(rules):
            turns = {2: (won, lost)} if won == lost else {0: (won, lost), 1: (lost, won)}
            for outcome, (first, second) in turns.items():
                if first >= so_far[0] and second >= so_far[1]:
                    groups[outcome].append((f"{first}-{second}", f"{won}-{lost}"))
        headings.append(_("Drawn match"))
        return [(headings[outcome], lines) for outcome, lines in groups.items() if lines]

    @cached_property
    def next_game(self) -> int:
        return games_used(self.card.match, self.card.sheet.games)

    def game_name(self) -> str:
        hand_in = self.card.hand_in
        return hand_in.game_name(self.next_game) if hand_in.game_names else ""

    def takes_free_score(self) -> bool:
        return bool(self.card.hand_in.free_game(self.next_game))

    def record(self) -> dict[str, Any]:
        if self.cleaned_data["verdict"]:
            self.cleaned_data |= {field.name: "" for field in self.point_fields}
        return self.cleaned_data.get("whole") or super().record()

    def record_after(self, games: Sequence[Any]) -> dict[str, Any]:
        """The games before it say which game this is, and so what its figures mean."""
        match, typed = self.card.match, self.cleaned_data
        name = self.card.hand_in.free_game(games_used(match, games))
        if not name or typed["verdict"] or "line" in self.data:
            return self.record()
        figures = next(iter(typed["whole"].values())) if "whole" in typed else self.typed_figures()
        if "" in figures:
            raise Refusal.because("invalid", _("Type both sides' scores."))
        return {"game": name, "score": figures}

    def unlikely_figure(self) -> int | None:
        typed = self.typed_figures()
        if (
            "" not in typed
            or not self.adds_game
            or self.cleaned_data["verdict"]
            or "whole" in self.cleaned_data
        ):
            return None
        tables = partial(open_matches, self.card.match.stage.tournament)
        half_a_share = BRISCOLA.total // len(typed) // 2
        low = (figure for figure in typed if isinstance(figure, int) and 0 < figure < half_a_share)
        return next((one for one in low if one < 10 or tables().filter(table=one).exists()), None)

    @property
    def sides_with_fields(self) -> list[tuple[Side, forms.BoundField]]:
        return list(zip(self.card.sides, self.point_fields, strict=True))

    def clean(self) -> dict[str, Any]:
        if not self.adds_game or self.cleaned_data.get("verdict"):
            return {**self.cleaned_data, "points": None}
        if whole := self._both_figures():
            return {**self.cleaned_data, "whole": whole}
        typed = super().clean()
        if any_typed(self.typed_figures()):
            return typed
        if self.takes_free_score():
            raise forms.ValidationError(_("Type both sides' scores."))
        if len(self.card.sides) > 2:
            raise forms.ValidationError(_("Type the points of every side but one."))
        raise forms.ValidationError(_("Type one side's points; the other's are worked out."))

    def _both_figures(self) -> dict[str, list[int]]:
        """A line in its own box, or in one side's box for points with that side's figure first."""
        if "line" in self.data:
            return _line(self.cleaned_data["line"], turned=self.cleaned_data.get("first") == 1)
        typed = [self.cleaned_data.get(field.name, "") for field in self.point_fields]
        text = "".join(typed)
        # Without a hyphen, it is more likely a slip in typing card points.
        in_one_box = typed in ([text, ""], ["", text])
        if not (in_one_box and "-" in text and TWO_FIGURES.fullmatch(text)):
            return {}
        return _line(text, turned=not typed[0])


def _line(text: str, *, turned: bool) -> dict[str, list[int]]:
    order = -1 if turned else 1
    return {name: figures[::order] for name, figures in record_of_line(text).items()}


class ContractEntryForm(EntryForm, MatchContractForm):
    game_form = ChiamataGameForm
    uncounted = quick_buttons = "sheets/contract/outcome.html"
    other_entries = "sheets/contract/other_entries.html"
    template_name = "sheets/contract/entry.html"

    def __init__(self, *args: Any, card: MatchCard) -> None:
        super().__init__(*args, card=card)
        for side, name in enumerate(card.side_names):
            self.fields[f"total{side}"] = total_box(name)

    @property
    def total_fields(self) -> list[forms.BoundField]:
        return [self[f"total{side.number}"] for side in self.card.sides]

    def typed_totals(self) -> list[str]:
        typed = [(field.value() or "").strip() for field in self.total_fields]
        return typed if any(typed) else []

    def record(self) -> dict[str, Any]:
        totals = self.typed_totals()
        return {"scores": list(map(as_number, totals))} if totals else super().record()

    @property
    def next_to_sit_out(self) -> Side:
        return self.card.sides[next_to_sit_out(self.card, self.card.sheet.games)]

    def clean(self) -> dict[str, Any]:
        if not self.adds_game or self.errors:
            return self.cleaned_data
        if "" in self.typed_totals():
            self.add_error(None, _("Fill in the box of every side."))
        elif not self.typed_totals():
            self.require_contract(self.record())
        return self.cleaned_data


FORMS: dict[str, type[EntryForm]] = {"points": PointsEntryForm, "contract": ContractEntryForm}


def entry_form(card: MatchCard, data: Any = None) -> EntryForm:
    return FORMS[card.match.stage.tournament.sheet_kind.record](data, card=card)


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
        game_form = FORMS[card.match.stage.tournament.sheet_kind.record].game_form
        self.seat_names = card.seat_names
        self.card, self.shown = card, score_sheet(card.match, sheet).games
        self.summary = SummaryForm(data, card=card, sheet=sheet)
        self.games: list[RecordForm] = []
        used = games_used(card.match, sheet.games)
        for row, record in enumerate(records, 1):
            if not record and (name := card.hand_in.free_game(used + row - len(sheet.games) - 1)):
                record = {"game": name}
            facts = {"card": card, "record": record, "prefix": f"game{row}"}
            if f"game{row}-kept" in data if data else is_summary(record):
                self.games.append(KeptSummaryForm(data, **facts))
            else:
                self.games.append(game_form(data, seats=self.seat_names, **facts))

    def is_valid(self) -> bool:
        parts = [self.summary, *self.games]
        return all([super().is_valid(), *(part.is_valid() for part in parts)])

    def numbered_games(self) -> list[tuple[int, RecordForm]]:
        """A summary counts as all the games that it stands for."""
        numbers = [game.number for game in self.shown]
        return list(
            zip(chain(numbers, count(max(numbers, default=0) + 1)), self.games, strict=False)
        )

    def shows_games(self) -> bool:
        """Whether the boxes for single games are unfolded."""
        return not self.summary.comes_first or any(game.errors for game in self.games)

    @property
    def filled_games(self) -> list[RecordForm]:
        return [game for game in self.games if game.record()]

    def _entries(self) -> list[dict[str, Any]]:
        games: list[dict[str, Any]] = []
        for game in self.filled_games:
            games.append(game.record_after(games))
        if not self.summary.has_changed():
            return games
        summary = self.summary.record()
        if not summary:
            return list(Sheet(games).single_games)
        score = score_sheet(self.card.match, Sheet(games))
        return games if score.ok and already_says(score, summary) else [summary]

    def sheet(self) -> Sheet:
        games = self._entries()
        return Sheet(games, self.cleaned_data["forfeit"], self.cleaned_data["time_called"])

    def show(self, refusal: Refusal) -> None:
        """Put each reason beside the game that it is about."""
        entries = zip(
            score_sheet(self.card.match, self.sheet()).games, self.filled_games, strict=False
        )
        rows = {game.number: row for game, row in entries if not is_summary(row.record())}
        for reason in refusal.reasons:
            rows.get(reason.details.get("game", 0), self).add_error(None, reason.message)

    def rebase(self, version: int) -> None:
        """Quote the version that the page now shows, so that saving again replaces that sheet."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["version"] = version


def _blank_rows(card: MatchCard, sheet: Sheet) -> int:
    rules = match_rules(card.match)
    if rules.minutes:
        return MOST_BLANK_GAMES
    to_play = (rules.best_of or rules.games or 0) - len(sheet.single_games)
    return min(max(to_play, 1), MOST_BLANK_GAMES)
