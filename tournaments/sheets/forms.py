"""A match's score sheet: one more entry at the desk, or the whole of it on its own page."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import chain, count
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.card_games import BRISCOLA, CARD_GAMES, CardGame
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
    sum_of_totals,
    takes_totals,
)
from tournaments.sheets.chiamata import ChiamataGameForm, MatchContractForm, next_to_sit_out
from tournaments.sheets.games import (
    GameForm,
    KeptSummaryForm,
    PointsForm,
    RecordForm,
    SummaryForm,
    any_typed,
    as_number,
    briscola_record,
    line_in,
    scores_in,
    total_box,
    with_the_rest,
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

    def doubt_about(self, sheet: Sheet) -> str:
        """A question, if the entry that ends the sheet may have been meant as something else."""
        return ""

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
    """It takes a deal, a game's final score, a winner, a score line or the match's totals."""

    game_form, uncounted = GameForm, "sheets/points/uncounted.html"
    other_entries = "sheets/points/other_entries.html"

    line = forms.CharField(required=False)
    first = forms.IntegerField(required=False)  # the side whose figure the line begins with

    def __init__(self, *args: Any, card: MatchCard) -> None:
        super().__init__(*args, card=card)
        for side, name in enumerate(card.side_names if takes_totals(card.match) else ()):
            self.fields[f"total{side}"] = total_box(name)
            if card.totals_come_first:
                self.fields[f"deal{side}"] = total_box(name)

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

    @property
    def next_game(self) -> int:
        return self.card.score.played

    def game_name(self) -> str:
        hand_in = self.card.hand_in
        return hand_in.game_name(self.next_game) if hand_in.game_names else ""

    def deal_points(self) -> int:
        """What the boxes must add up to, or 0 if each has to be filled in."""
        hand_in = self.card.hand_in
        return 0 if hand_in.free_game(self.next_game) else hand_in.deal_of(self.next_game).total

    @cached_property
    def sum_of_totals(self) -> int:
        return sum_of_totals(self.card.match)

    @property
    def sides_with_fields(self) -> list[tuple[Side, forms.BoundField]]:
        return list(zip(self.card.sides, self.point_fields, strict=True))

    @property
    def total_fields(self) -> list[forms.BoundField]:
        return self.boxes("total")

    @property
    def deal_fields(self) -> list[forms.BoundField]:
        return self.boxes("deal")

    def clean(self) -> dict[str, Any]:
        """What the figures mean depends on the games before them, so `record_after` judges."""
        return self.cleaned_data

    def record_after(self, games: Sequence[Any]) -> dict[str, Any]:
        try:
            return self._entry(games)
        except forms.ValidationError as error:
            raise Refusal.because("invalid", " ".join(error.messages)) from error

    def _entry(self, games: Sequence[Any]) -> dict[str, Any]:
        typed, hand_in = self.cleaned_data, self.card.hand_in
        if typed["verdict"]:
            return self.verdict()
        if "line" in self.data:
            line = line_in(typed["line"])[:: -1 if typed.get("first") == 1 else 1]
            return briscola_record(line) if self.card_game is BRISCOLA else {"games_won": line}
        totals, deal = self._figures("total"), self._figures("deal")
        if sum(map(any_typed, (totals, deal, self.typed_figures()))) > 1:
            raise forms.ValidationError(_("Type one deal or the final totals, not both."))
        if any_typed(totals):
            return {"scores": _complete(totals, self.sum_of_totals)}
        if any_typed(deal):
            return self.deal(self.card_game, _complete(deal, 0))
        if self.card.totals_come_first and not games:
            return {"scores": _complete(self._figures("points"), 0)}
        played = games_used(self.card.match, games) if hand_in.game_names else 0
        if name := hand_in.free_game(played):
            return {"game": name, "score": _complete(self._figures("points"), 0)}
        return self._in_boxes_of_a_deal(hand_in.deal_of(played), is_first=not games)

    def _in_boxes_of_a_deal(self, game: CardGame, *, is_first: bool) -> dict[str, Any]:
        """Figures are taken as anything else only if no deal could have them.

        `match-end.js` reads them in the same way.
        """
        figures, target = self._figures("points"), self.card.house.game_target
        numbers = [figure for figure in figures if isinstance(figure, int)]
        is_deal = sum(numbers) == game.total or not (game.total and numbers)
        if not is_deal and len(figures) == 2:
            if is_first and self.total_fields and self._are_totals(numbers, game):
                return {"scores": _complete(figures, self.sum_of_totals)}
            if game is BRISCOLA and figures != self.typed_figures():
                return briscola_record(figures)
            # Marks are small, so larger figures are a deal that was miscounted.
            is_miscounted = game.marks and 2 * sum(numbers) > game.total
            has_ended = target and game is not BRISCOLA and max(numbers) >= target
            if len(numbers) == 2 and has_ended and not is_miscounted:
                return {"game": game.name, "score": figures}
        return self.deal(game, _complete(figures, game.total))

    def _are_totals(self, numbers: Sequence[int], game: CardGame) -> bool:
        if self.card.house.game_target or self.card.match.stage.target:
            return False
        return max(numbers) > game.total or (len(numbers) == 2 and sum(numbers) >= 2 * game.total)

    def _figures(self, prefix: str) -> list[int | str]:
        """By side. One box may hold both, beginning with that of its own side."""
        texts = [self.cleaned_data.get(field.name, "") for field in self.boxes(prefix)]
        text = "".join(texts)
        # In Briscola, two figures without a hyphen are more likely a slip in typing one.
        is_meant = "-" in text or self.card_game is not BRISCOLA
        pair = scores_in(text, signed=self.card_game.goes_below_zero)
        if pair and is_meant and texts in ([text, ""], ["", text]):
            return [*pair[:: 1 if texts[0] else -1]]
        return self.typed_figures(prefix)

    def doubt_about(self, sheet: Sheet) -> str:
        if not self.adds_game or self.cleaned_data["verdict"] or "line" in self.data:
            return ""
        deal = score_sheet(self.card.match, sheet).games[-1]
        if not deal.points:
            return ""
        typed, game = self._figures("points"), CARD_GAMES[deal.name]
        alone = [one for one in typed if isinstance(one, int)] if "" in typed else []
        may_be_total = alone and self.sum_of_totals and len(typed) == 2 and len(sheet.games) == 1
        target, message = self.card.house.game_target, ""
        may_be_final = game.captures and target and max(deal.points) >= target
        if figure := self._table_number_among(alone, game):
            message = _("%(game)s: is that right? %(figure)d looks more like a table's number.")
        elif may_be_total and 4 * alone[0] > 3 * game.total:
            message = _(
                "%(game)s: is that a single deal? If it is the whole match's total, type it "
                "under “Only the final totals”."
            )
        elif may_be_final and deal.running != deal.points:
            message = _("%(game)s: is that a single deal? It looks more like a final score.")
        facts = {"game": message and self.card.entries_of(sheet)[-1], "figure": figure}
        return message % facts

    def _table_number_among(self, figures: Sequence[int], game: CardGame) -> int | None:
        """A figure that was more probably meant for "Go to", or has lost a digit."""
        if game.total < BRISCOLA.total:
            return None
        tables = partial(open_matches, self.card.match.stage.tournament)
        low = (one for one in figures if 0 < one < game.total // len(self.card.sides) // 2)
        return next((one for one in low if one < 10 or tables().filter(table=one).exists()), None)


def _complete(figures: Sequence[int | str], total: int) -> list[int | str]:
    if "" not in (completed := with_the_rest(figures, total)):
        return completed
    if len(figures) > 2:
        message = _("Type the points of every side but one.")
        raise forms.ValidationError(message if total else _("Fill in the box of every side."))
    message = _("Type one side's points; the other's are worked out.")
    raise forms.ValidationError(message if total else _("Type both sides' scores."))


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
    if card.house.game_target and card.hand_in.is_by_deal:
        return 1 if score_sheet(card.match, sheet).over else MOST_BLANK_GAMES
    to_play = (rules.best_of or rules.games or 0) - len(sheet.single_games)
    return min(max(to_play, 1), MOST_BLANK_GAMES)
