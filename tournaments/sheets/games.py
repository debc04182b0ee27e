"""A game, or a whole score, as it is typed. The rules engine judges the record."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.card_games import BRISCOLA, CARD_GAMES, OTHER, CardGame
from scoring.notation import read_tricks, write_tricks
from scoring.variants import VARIANTS, HouseRules
from tournaments.play.matches.cards import MatchCard
from tournaments.play.matches.sheets import (
    Sheet,
    games_used,
    score_sheet,
    sum_of_totals,
    summary_of,
    takes_totals,
)
from tournaments.web.forms import RecordDecoder, whole_number
from tournaments.web.rule_words import card_name, suit_name

# A phone's keypad for numbers has no hyphen, but it has a point or a comma.
TWO_FIGURES = re.compile(r"([0-9]{1,3})(?:\s*[-–:/.,]\s*|\s+a\s+|\s+)([0-9]{1,3})")
LONGEST_MATCH = 100
# Two scores in one box. In "305 -85" the stroke is a minus sign, and in "305-85" it is not.
TWO_SCORES = re.compile(r"(-?[0-9]{1,6})(?:\s+|\s*[-–:/]\s*)(-?[0-9]{1,6})")


def score_box(label: str) -> forms.CharField:
    """A text field, so that the rules engine judges whatever was typed."""
    attributes = {"inputmode": "numeric", "autocomplete": "off", "enterkeyhint": "done"}
    return forms.CharField(label=label, required=False, widget=forms.TextInput(attributes))


def declared_box(name: str) -> forms.CharField:
    return score_box(_("Declared by %(name)s") % {"name": name})


def as_number(text: str) -> int | str:
    number = whole_number(text.replace("\N{MINUS SIGN}", "-"))
    return text if number is None else number


def any_typed(figures: Sequence[int | str]) -> bool:
    return any(figure != "" for figure in figures)


def with_the_rest(typed: Sequence[int | str], total: int) -> list[int | str]:
    """The one blank gets what is left of a fixed sum.

    It stays within range, so that any error is about a number that was typed.

    >>> with_the_rest([7, ""], 11), with_the_rest(["", 13], 11)
    ([7, 4], [0, 13])
    """
    if not total or typed.count("") != 1:
        return list(typed)
    rest = total - sum(value for value in typed if isinstance(value, int))
    return [min(max(rest, 0), total) if value == "" else value for value in typed]


class Table(Protocol):
    """A tournament's match, or a friendly one."""

    @property
    def side_names(self) -> list[str]: ...

    @property
    def house(self) -> HouseRules:
        """They name the game, its target and whether declarations count."""


class RecordForm(forms.Form):
    def __init__(self, *args: Any, card: Table, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.card = card

    def record(self) -> dict[str, Any]:
        """Empty when nothing was typed."""
        return {}

    def record_after(self, games: Sequence[Any]) -> dict[str, Any]:
        """The record, completed from the games before it: for example, with who sits out."""
        return self.record()


class PointsForm(RecordForm):
    """A deal's points by side. Where their sum is fixed, one side may be left to get the rest."""

    def __init__(self, *args: Any, card: Table, **kwargs: Any) -> None:
        super().__init__(*args, card=card, **kwargs)
        house = card.house
        game = self.card_game = CARD_GAMES[house.game]
        box = total_box if game.goes_below_zero else score_box
        for side, name in enumerate(card.side_names):
            self.fields[f"points{side}"] = box(name)
            if house.declarations and game.takes_declarations:
                self.fields[f"declared{side}"] = declared_box(name)
        if game.marks_for_all_tricks and house.game_target:
            self.fields["all_tricks"] = forms.ChoiceField(
                label=_("Did they take all ten tricks?"),
                required=False,
                choices=[("", "—"), ("yes", _("All ten tricks")), ("no", _("Not all ten tricks"))],
            )
        self.fields["verdict"] = forms.ChoiceField(
            label=_("Or, without points"), required=False, choices=self.verdicts
        )

    def boxes(self, prefix: str) -> list[forms.BoundField]:
        """By side, if the form has any of that name."""
        return [self[name] for name in self.fields if name.rstrip("0123456789") == prefix]

    @property
    def point_fields(self) -> list[forms.BoundField]:
        return self.boxes("points")

    @property
    def declaration_fields(self) -> list[forms.BoundField]:
        return self.boxes("declared")

    def typed_figures(self, prefix: str = "points") -> list[int | str]:
        return [as_number(self.cleaned_data.get(field.name, "")) for field in self.boxes(prefix)]

    def record(self) -> dict[str, Any]:
        return self.record_of(self.card_game)

    def record_of(self, game: CardGame) -> dict[str, Any]:
        """What was typed, as a deal of that game."""
        return self.deal(game, with_the_rest(self.typed_figures(), game.total)) | self.verdict()

    def deal(self, game: CardGame, points: list[int | str]) -> dict[str, Any]:
        record: dict[str, Any] = {"points": points} if any_typed(points) else {}
        answer = self.cleaned_data.get("all_tricks")
        if answer and game.marks_for_all_tricks and game.total in points:
            record["all_tricks"] = answer == "yes"
        if any_typed(declared := self.typed_figures("declared")):
            record["declared"] = [figure or 0 for figure in declared]
        return record

    def verdict(self) -> dict[str, int | None]:
        key, _colon, side = self.cleaned_data["verdict"].partition(":")
        return {key: int(side) if side else None} if key else {}

    def needs_every_side(self) -> bool:
        return not self.card_game.total

    def clean(self) -> dict[str, Any]:
        typed = self.typed_figures()
        if any_typed(typed) and "" in typed and self.needs_every_side():
            raise forms.ValidationError(_("Fill in the box of every side."))
        if any_typed(typed) and typed.count("") > 1:
            raise forms.ValidationError(_("Type the points of every side but one."))
        return self.cleaned_data

    def verdicts(self) -> list[tuple[str, str]]:
        won, awarded = _("Won by %(name)s"), _("Awarded to %(name)s by the referee")
        sides = list(enumerate(self.card.side_names))
        return [
            ("", "—"),
            *((f"winner:{side}", won % {"name": name}) for side, name in sides),
            ("winner:", _("Patta")),
            *((f"awarded:{side}", awarded % {"name": name}) for side, name in sides),
        ]


class TricksForm(RecordForm):
    """A game on the sheet's own page. Whatever is typed beside the tricks is checked by them."""

    card: MatchCard

    leader = forms.TypedChoiceField(label=gettext_lazy("First to play"), coerce=int, required=False)
    tricks = forms.CharField(
        label=gettext_lazy("Tricks"),
        help_text=gettext_lazy(
            "A line for each trick, with its cards in the order played, such as: "
            "asso di denari, 3 coppe, Rs, 2b"
        ),
        required=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "autocapitalize": "off"}),
    )

    def __init__(
        self,
        *args: Any,
        card: MatchCard,
        seats: Sequence[str],
        record: Mapping[str, Any],
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, card=card, **kwargs)
        self.pack = card.match.stage.tournament.pack
        self.fields["leader"].choices = list(enumerate(seats))  # type: ignore[attr-defined]
        self.initial = self.typed_form_of(record)

    def record(self) -> dict[str, Any]:
        return super().record() | self.typed_tricks(BRISCOLA)

    def typed_tricks(self, game: CardGame) -> dict[str, Any]:
        typed, pack = self.cleaned_data, game.pack(self.pack)
        if typed["tricks"] or typed.get("trump"):
            variant = VARIANTS[self.card.match.stage.tournament.variant]
            tricks = read_tricks(typed["tricks"], variant, pack)[0]
            # Spelt for the pack again, so that the engine reports every fault in one go.
            spelt = [write_tricks([trick], pack).split(", ") for trick in tricks]
            return {"pack": self.pack, "leader": typed["leader"] or 0, "tricks": spelt}
        return {}

    def typed_form_of(self, record: Mapping[str, Any]) -> dict[str, Any]:
        if "tricks" not in record:
            return {}
        pack = _game_of(record).pack(self.pack)
        return {"leader": record["leader"], "tricks": write_tricks(record["tricks"], pack)}


def _game_of(record: Mapping[str, Any]) -> CardGame:
    """Of a stored deal, which names any game but Briscola."""
    return CARD_GAMES.get(record.get("game", ""), BRISCOLA)


class GameForm(TricksForm, PointsForm):
    template_name = "sheets/points/game.html"

    trump = forms.CharField(label=gettext_lazy("Face-up card"), required=False)
    game = forms.CharField(
        label=gettext_lazy("Another game, or one played to marks"),
        help_text=gettext_lazy("With a name here, such as tressette, any score is taken."),
        required=False,
    )

    deal_of = forms.ChoiceField(
        choices=[(name, name) for name in CARD_GAMES], required=False, widget=forms.HiddenInput
    )

    def __init__(self, *args: Any, card: MatchCard, record: Mapping[str, Any], **more: Any) -> None:
        super().__init__(*args, card=card, record=record, **more)
        hand_in = card.hand_in
        self.games = {hand_in.deal_of(game) for game in range(len(hand_in.game_names) or 1)}
        if record.keys() & {"points", "tricks", "pile"}:
            self.games = {_game_of(record)}
        if self.card_game is not BRISCOLA:
            self.fields["game"].label = _("Final score of a game of")
            self.fields["game"].help_text = _("With no name here, the figures are one deal's.")
        trumps = {game.trumps for game in self.games if game.total}
        if "suit" in trumps:
            self.fields["trump"].label = _("Trump suit")
        self.takes_tricks, self.takes_trump = bool(trumps), bool(trumps - {"none"})
        if any(game.captures for game in self.games):
            label = _("The cards taken by %(name)s") % {"name": card.side_names[0]}
            self.fields["pile"] = forms.CharField(label=label, required=False)
            for side, name in enumerate(card.side_names):
                self.fields[f"sweeps{side}"] = score_box(_("Scope by %(name)s") % {"name": name})
        if "declared" in record and not self.declaration_fields:  # in another game than the house's
            for side, name in enumerate(card.side_names):
                self.fields[f"declared{side}"] = declared_box(name)

    @property
    def sweep_fields(self) -> list[forms.BoundField]:
        return self.boxes("sweeps")

    def needs_every_side(self) -> bool:
        return bool(self.cleaned_data.get("game")) or not any(game.total for game in self.games)

    def record(self) -> dict[str, Any]:
        return self.record_after(())

    def record_after(self, games: Sequence[Any]) -> dict[str, Any]:
        """A deal stays one of its own game. A new one is of the game that is due."""
        typed, hand_in = self.cleaned_data, self.card.hand_in
        played = games_used(self.card.match, games) if hand_in.game_names else 0
        game = CARD_GAMES.get(typed["deal_of"]) or hand_in.deal_of(played)
        record = self.record_of(game) | self.typed_tricks(game) | self._typed_pile()
        if typed["trump"]:
            record["trump"] = typed["trump"]
        if record.keys() & {"tricks", "pile"} or ("points" in record and not typed["game"]):
            return {"game": game.name} | record
        if record.pop("points", None):
            is_own = typed["game"].casefold() == hand_in.title.casefold()
            name = OTHER.name if is_own and self.card_game is OTHER else typed["game"]
            record |= {"game": name, "score": self.typed_figures()}
        return record

    def _typed_pile(self) -> dict[str, Any]:
        if not (pile := self.cleaned_data.get("pile")):
            return {}
        cards = [card for card in map(str.strip, pile.split(",")) if card]
        sweeps = [figure or 0 for figure in self.typed_figures("sweeps")]
        return {"pack": self.pack, "pile": cards, "sweeps": sweeps}

    def typed_form_of(self, record: Mapping[str, Any]) -> dict[str, Any]:
        game, boxes = _game_of(record), dict[str, Any]()
        by_side = {"points": record.get("score"), **record}
        for name in ("points", "declared", "sweeps"):
            boxes |= {f"{name}{side}": one for side, one in enumerate(by_side.get(name) or ())}
        if "all_tricks" in record:
            boxes["all_tricks"] = "yes" if record["all_tricks"] else "no"
        if trump := record.get("trump"):
            name_of = card_name if game.trumps == "card" else suit_name
            boxes["trump"] = name_of(trump, game.pack(self.pack))
        if "pile" in record:
            boxes["pile"] = write_tricks([record["pile"]], self.pack)
        if record.keys() & {"points", "tricks", "pile"}:
            return boxes | {"deal_of": game.name} | super().typed_form_of(record)
        if name := record.get("game", ""):
            return boxes | {"game": self.card.hand_in.title if name == OTHER.name else name}
        for key in record.keys() & {"winner", "awarded"}:
            return {"verdict": f"{key}:{'' if record[key] is None else record[key]}"}
        return {}


def line_in(text: str) -> list[int]:
    found = TWO_FIGURES.fullmatch(text)
    if not found:
        raise forms.ValidationError(_("Type the games won by both sides, such as 2-1."))
    return [int(figure) for figure in found.groups()]


def scores_in(text: str, *, signed: bool) -> list[int]:
    """Both sides' scores, if they were typed in one box.

    >>> scores_in("305 -85", signed=True), scores_in("305-85", signed=True)
    ([305, -85], [305, 85])
    >>> scores_in("41 -33", signed=False), scores_in("1.250", signed=True)
    ([41, 33], [])
    """
    found = TWO_SCORES.fullmatch(text.replace("\N{MINUS SIGN}", "-"))
    if not found:
        return []
    first, second = map(int, found.groups())
    return [first, second if signed else abs(second)]


def briscola_record(figures: Sequence[Any]) -> dict[str, Any]:
    """Two figures are games won, unless they are so large that they must be card points.

    >>> briscola_record([3, 1]), briscola_record([74, 46])
    ({'games_won': [3, 1]}, {'points': [74, 46]})
    """
    return {"games_won" if sum(figures) <= LONGEST_MATCH else "points": list(figures)}


def total_box(label: str) -> forms.CharField:
    """It brings up a phone's whole keyboard, since the one for numbers has no minus sign."""
    field = score_box(label)
    del field.widget.attrs["inputmode"]
    return field


class SummaryForm(RecordForm):
    """A box for each side on the sheet's own page, showing how the match stands."""

    card: MatchCard

    def __init__(self, data: Any, *, card: MatchCard, sheet: Sheet) -> None:
        super().__init__(data, card=card, prefix="whole")
        match, score = card.match, score_sheet(card.match, sheet)
        ((self.name, figures),) = summary_of(score).items()
        self.sum = 0
        if not score.scores and takes_totals(match) and (score.points or not sheet.has_summary):
            self.name, figures, self.sum = "scores", list(score.points or ()), sum_of_totals(match)
        self.takes_points = self.name == "scores" and not score.scores
        self.comes_first = sheet.has_summary or card.hand_in.takes_games_won
        is_signed = self.takes_points and match.stage.tournament.card_game.goes_below_zero
        box = total_box if score.scores or is_signed else score_box
        for side, name in enumerate(card.side_names):
            field = self.fields[f"side{side}"] = box(name)
            field.show_hidden_initial = True
            field.initial = str(figures[side]) if sheet.games and self.comes_first else ""

    def record(self) -> dict[str, Any]:
        typed = [as_number(text) for text in self.cleaned_data.values()]
        return {self.name: with_the_rest(typed, self.sum)} if any_typed(typed) else {}

    def clean(self) -> dict[str, Any]:
        if "" in self.record().get(self.name, ()):
            raise forms.ValidationError(_("Fill in the box of every side."))
        return self.cleaned_data


class KeptSummaryForm(RecordForm):
    """Keeps a summary in its place among the games while those are corrected."""

    kept = forms.JSONField(decoder=RecordDecoder, widget=forms.HiddenInput)

    def __init__(self, *args: Any, record: Mapping[str, Any], **kwargs: Any) -> None:
        super().__init__(*args, initial={"kept": record}, **kwargs)

    def record(self) -> dict[str, Any]:
        kept = self.cleaned_data["kept"]
        return kept if isinstance(kept, dict) else {}
