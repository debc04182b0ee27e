"""A game, or a whole score, as it is typed. The rules engine judges the record."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.card_games import CARD_GAMES, CardGame
from scoring.notation import read_tricks, write_tricks
from scoring.variants import VARIANTS, HouseRules
from tournaments.play.matches.cards import MatchCard
from tournaments.play.matches.sheets import Sheet, score_sheet, summary_of
from tournaments.web.forms import RecordDecoder, whole_number
from tournaments.web.rule_words import card_name

# A phone's keypad for numbers has no hyphen, but it has a point or a comma.
TWO_FIGURES = re.compile(r"([0-9]{1,3})(?:\s*[-–:/.,]\s*|\s+a\s+|\s+)([0-9]{1,3})")
LONGEST_MATCH = 100


def score_box(label: str) -> forms.CharField:
    """A text field, so that the rules engine judges whatever was typed."""
    attributes = {"inputmode": "numeric", "autocomplete": "off", "enterkeyhint": "done"}
    return forms.CharField(label=label, required=False, widget=forms.TextInput(attributes))


def as_number(text: str) -> int | str:
    number = whole_number(text.replace("\N{MINUS SIGN}", "-"))
    return text if number is None else number


def any_typed(figures: Sequence[int | str]) -> bool:
    return any(figure != "" for figure in figures)


def with_the_rest(typed: Sequence[int | str], total: int) -> list[int | str]:
    """The one blank gets what is left of a fixed sum.

    It stays within range, so that any error is about a number that was typed.

    >>> with_the_rest([7, ""], 11), with_the_rest(["", 130], 120)
    ([7, 4], [0, 130])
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
                self.fields[f"declared{side}"] = score_box(
                    _("Declared by %(name)s") % {"name": name}
                )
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
        record: dict[str, Any] = {}
        if any_typed(points := self.typed_figures()):
            record["points"] = with_the_rest(points, game.total)
            if game.marks_for_all_tricks and (answer := self.cleaned_data.get("all_tricks")):
                record["all_tricks"] = answer == "yes"
        if any_typed(declared := self.typed_figures("declared")):
            record["declared"] = [figure or 0 for figure in declared]
        if verdict := self.cleaned_data["verdict"]:
            key, side = verdict.split(":")
            record[key] = int(side) if side else None
        return record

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
        record, typed = super().record(), self.cleaned_data
        if typed["tricks"] or typed.get("trump"):
            variant = VARIANTS[self.card.match.stage.tournament.variant]
            tricks = read_tricks(typed["tricks"], variant, self.pack)[0]
            # Spelt for the pack again, so that the engine reports every fault in one go.
            spelt = [write_tricks([trick], self.pack).split(", ") for trick in tricks]
            record |= {"pack": self.pack, "leader": typed["leader"] or 0, "tricks": spelt}
        return record

    def typed_form_of(self, record: Mapping[str, Any]) -> dict[str, Any]:
        if "tricks" not in record:
            return {}
        return {"leader": record["leader"], "tricks": write_tricks(record["tricks"], self.pack)}


class GameForm(TricksForm, PointsForm):
    template_name = "sheets/points/game.html"

    trump = forms.CharField(label=gettext_lazy("Face-up card"), required=False)
    game = forms.CharField(
        label=gettext_lazy("Another game, or one played to marks"),
        help_text=gettext_lazy("With a name here, such as tressette, any score is taken."),
        required=False,
    )

    def needs_every_side(self) -> bool:
        return bool(self.cleaned_data.get("game")) or super().needs_every_side()

    def record(self) -> dict[str, Any]:
        record = super().record()
        trump, name = self.cleaned_data["trump"], self.cleaned_data["game"]
        if name and "points" in record and "tricks" not in record:
            record |= {"game": name, "score": record.pop("points")}
        return record | ({"trump": trump} if trump else {})

    def typed_form_of(self, record: Mapping[str, Any]) -> dict[str, Any]:
        if "tricks" in record:
            return {"trump": card_name(record["trump"], self.pack)} | super().typed_form_of(record)
        if record.keys() & {"points", "game"}:
            figures = record.get("points") or record.get("score", ())
            boxes = {f"points{side}": figure for side, figure in enumerate(figures)}
            return boxes | {"game": record.get("game", "")}
        for key in record.keys() & {"winner", "awarded"}:
            return {"verdict": f"{key}:{'' if record[key] is None else record[key]}"}
        return {}


def record_of_line(text: str) -> dict[str, list[int]]:
    """Two figures are games won, unless they are so large that they must be card points.

    >>> record_of_line("3-1"), record_of_line("74 46")
    ({'games_won': [3, 1]}, {'points': [74, 46]})
    """
    found = TWO_FIGURES.fullmatch(text)
    if not found:
        raise forms.ValidationError(_("Type the games won by both sides, such as 2-1."))
    figures = [int(figure) for figure in found.groups()]
    return {"games_won" if sum(figures) <= LONGEST_MATCH else "points": figures}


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
        ((self.name, figures),) = summary_of(score_sheet(card.match, sheet)).items()
        self.comes_first = sheet.has_summary or card.hand_in.takes_games_won
        box = total_box if card.score.scores else score_box
        for side, name in enumerate(card.side_names):
            field = self.fields[f"side{side}"] = box(name)
            field.show_hidden_initial = True
            field.initial = str(figures[side]) if sheet.games and self.comes_first else ""

    def record(self) -> dict[str, Any]:
        typed = [as_number(text) for text in self.cleaned_data.values()]
        return {self.name: typed} if set(typed) != {""} else {}

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data.values()
        if any(typed) and not all(typed):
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
