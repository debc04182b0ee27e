from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from tournaments.formats.standings import TIEBREAKS
from tournaments.forms.fields import RankingWidget
from tournaments.models import Stage
from tournaments.services.stages import DEFAULT_TIEBREAKS, LENGTHS, OPTIONS, SHAPE, options_of
from tournaments.wording.standings import TIEBREAK_HELP, TIEBREAK_NAMES

FORMAT_HELP = {
    Stage.Format.KNOCKOUT: _("Lose a match and you are out. Any number can enter."),
    Stage.Format.ROUND_ROBIN: _("Everyone meets everyone. Best with up to eight entrants."),
}
# Each of these options applies only while another field has one of some values.
APPLIES_WHEN: dict[str, tuple[str, list[str]]] = {
    **{length: ("length", [length]) for length in LENGTHS},
    "third_place": ("format", [Stage.Format.KNOCKOUT]),
    "final_best_of": ("format", [Stage.Format.KNOCKOUT]),
    "final_rounds": ("format", [Stage.Format.KNOCKOUT]),
    "tiebreaks": ("format", [Stage.Format.ROUND_ROBIN]),
}
SUGGESTED = {
    "format": Stage.Format.KNOCKOUT,
    "seeding": Stage.Seeding.RANDOM,
    "best_of": 3,
    "games": 4,
    "target": 121,
    "final_rounds": 1,
    "tiebreaks": DEFAULT_TIEBREAKS[Stage.Format.ROUND_ROBIN],
}
MORE_OPTIONS = ("seeding", "third_place", "final_best_of", "final_rounds", "tiebreaks")


def _number(label: Any, help_text: Any = "") -> forms.IntegerField:
    # A text box, since a browser would silently block the form over a hidden number box.
    widget = forms.TextInput({"inputmode": "numeric"})
    return forms.IntegerField(label=label, help_text=help_text, required=False, widget=widget)


def _formats() -> list[tuple[str, str]]:
    explained = '<span><strong>{}</strong><br><span class="muted small">{}</span></span>'
    return [(one, format_html(explained, one.label, FORMAT_HELP[one])) for one in Stage.Format]


class StageForm(forms.Form):
    """One stage's options. The service checks their limits."""

    prefix = "stage"

    format = forms.ChoiceField(label=_("Format"), choices=_formats, widget=forms.RadioSelect)
    length = forms.ChoiceField(
        label=_("Length of a match"),
        choices=[
            ("best_of", _("Best of…")),
            ("games", _("A fixed number of games")),
            ("target", _("Up to a total of card points")),
        ],
    )
    best_of = _number(_("Best of how many games"))
    games = _number(_("How many games"))
    target = _number(_("Card points to reach"))
    seeding = forms.ChoiceField(label=_("Places in the draw"), choices=Stage.Seeding.choices)
    third_place = forms.BooleanField(label=_("Play for third place"), required=False)
    final_best_of = _number(
        _("Longer last rounds: best of"), _("Leave it empty to play every round alike.")
    )
    final_rounds = _number(
        _("How many rounds are longer"), _("1 is the final alone; 2 adds the semi-finals.")
    )

    def __init__(
        self, data: Any = None, *, stage: Stage | None = None, prefix: str | None = None
    ) -> None:
        self.stored = options_of(stage) if stage else {}
        initial = SUGGESTED | {name: value for name, value in self.stored.items() if value}
        initial["length"] = next((name for name in LENGTHS if self.stored.get(name)), "best_of")
        if self.stored.get("format") in DEFAULT_TIEBREAKS:
            initial["tiebreaks"] = self.stored["tiebreaks"]
        super().__init__(data, initial=initial, prefix=prefix)
        tiebreaks = [(name, TIEBREAK_NAMES[name]) for name in TIEBREAKS]
        self.fields["tiebreaks"] = forms.MultipleChoiceField(
            label=_("Tie-breaks, in order"),
            choices=tiebreaks,
            required=False,
            widget=RankingWidget(tiebreaks),
        )
        self.drawn = stage is not None and stage.drawn_rounds.exists()
        for name in SHAPE:
            self.fields[name].disabled = self.drawn
        for name, (control, values) in APPLIES_WHEN.items():
            self.fields[name].widget.attrs |= {
                "data-shown-by": self.add_prefix(control),
                "data-shown-for": " ".join(values),
            }

    def clean(self) -> None:
        for name, (control, values) in APPLIES_WHEN.items():
            if self.cleaned_data.get(control) not in values:
                self.cleaned_data.pop(name, None)
                self.errors.pop(name, None)
        length = self.cleaned_data.get("length")
        if length and self.cleaned_data.get(length) is None and not self.has_error(length):
            self.add_error(length, self.fields[length].error_messages["required"])

    def options(self) -> dict[str, Any]:
        """For the services. An option that is not shown stays as stored while the format does."""
        kept = self.stored if self.stored.get("format") == self.cleaned_data["format"] else {}
        chosen = kept | dict.fromkeys(LENGTHS) | self.cleaned_data
        return {name: chosen.get(name) for name in OPTIONS}

    def more_options(self) -> list[forms.BoundField]:
        return [self[name] for name in MORE_OPTIONS]

    def more_options_have_errors(self) -> bool:
        return any(field.errors for field in self.more_options())

    def tiebreak_meanings(self) -> list[tuple[Any, Any]]:
        return [(TIEBREAK_NAMES[name], TIEBREAK_HELP[name]) for name in TIEBREAKS]
