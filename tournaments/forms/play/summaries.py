"""A match's score as it is typed whole, in place of its games."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from tournaments.forms.fields import RecordDecoder
from tournaments.forms.play.games import RecordForm, as_number, score_box
from tournaments.selectors.play.matches import MatchCard
from tournaments.selectors.play.sheets import Sheet, score_sheet, summary_of

# A phone's keypad for numbers has no hyphen, but it has a point or a comma.
TWO_FIGURES = re.compile(r"([0-9]{1,3})(?:\s*[-–:/.,]\s*|\s+a\s+|\s+)([0-9]{1,3})")
LONGEST_MATCH = 100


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
