"""A form for each stage that a tournament could have. One with no format is not a stage."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import (
    Condition,
    ConditionalForm,
    ConditionalMenu,
    ConditionalRadios,
    PointsField,
    RankingWidget,
    number_field,
    shown_when,
)
from tournaments.models import Stage, Tournament
from tournaments.services.stages import (
    BRACKETS,
    DEFAULT_TIEBREAKS,
    FORMATS_FOR,
    FORMATS_WITH,
    LENGTHS,
    OPTIONS,
    OUTCOME,
    SHAPE,
    build_stage,
    options_of,
)
from tournaments.services.tournaments import MOST_STAGES
from tournaments.standings.ranking import TIEBREAKS
from tournaments.wording.reasons import Reason
from tournaments.wording.standings import TIEBREAK_HELP, TIEBREAK_NAMES

Format, Variant = Stage.Format, Tournament.Variant
GROUPS = "groups"  # offered as a format of the first stage: a round robin that another follows
USUAL, OWN = "usual", "own"
FORMAT_NAMES = {GROUPS: _("Groups, then knockout"), **dict(Format.choices)}
FORMAT_HELP = {
    Format.KNOCKOUT: _("Lose a match and you are out. Any number can enter."),
    GROUPS: _("Everyone plays a few matches in a group, and the best go through."),
    Format.DOUBLE_KNOCKOUT: _("You are out only after losing twice."),
    Format.ROUND_ROBIN: _("Everyone meets everyone. Best with up to eight entrants."),
    Format.SWISS: _("Nobody is knocked out. Each round pairs those with similar scores."),
    Format.BARAONDA: _("People enter alone and change partner each round."),
    Format.TABLES: _("Tables are drawn afresh each round, and the scores add up."),
}
SUGGESTED = {
    **options_of(Stage()),
    **{"length": USUAL, "best_of": 3, "games": 4, "target": 121},
    **{"group_count": 4, "tiebreak_order": USUAL},
}
MORE_OPTIONS = (
    *("seeding", "heads", "groups", "home_and_away", "tables_of_six"),
    *("third_place", "consolation", "second_final", "final_best_of", "final_rounds"),
    *("ranking", "win_points", "draw_points", "bye_points", "tiebreak_order", "tiebreaks"),
)


def _tick(label: Any, help_text: Any = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def _with_groups(formats: Sequence[str]) -> list[str]:
    return [*formats, GROUPS] if Format.ROUND_ROBIN in formats else [*formats]


class StageForm(ConditionalForm):
    """One stage's options. The service checks their limits."""

    use_required_attribute = False

    length = forms.ChoiceField(
        label=_("Length of a match"),
        choices=[
            (USUAL, _("The usual")),
            ("best_of", _("Best of…")),
            ("games", _("A fixed number of games")),
            ("target", _("Up to a total of card points")),
        ],
        widget=ConditionalMenu,
    )
    best_of = number_field(_("Best of how many games"))
    games = number_field(_("How many games"))
    target = number_field(_("Card points to reach"))
    group_count = number_field(_("How many groups"), _("Four entrants to a group is usual."))
    rounds = number_field(_("How many rounds"), _("Leave it empty to suit the number of entrants."))
    qualify = number_field(
        _("How many go through"),
        _(
            "From each group, if there are groups. Leave it empty for the usual: "
            "two a group, one table, or a full bracket."
        ),
    )
    qualify_extra = number_field(
        _("Plus the best of the next-placed"), _("Such as the two best thirds of all the groups.")
    )
    seeding = forms.ChoiceField(label=_("Places in the draw"), choices=Stage.Seeding.choices)
    heads = number_field(
        _("Seeded entrants"), _("This many from the top of the list are kept apart.")
    )
    groups = number_field(_("How many groups"))
    home_and_away = _tick(_("Home and away"))
    tables_of_six = _tick(_("Tables of six"), _("Seat a sixth rather than have people sit out."))
    third_place = _tick(_("Play for third place"))
    consolation = _tick(_("Consolation bracket"), _("For those who lose their first match."))
    second_final = _tick(_("Second final"), _("Played if the unbeaten finalist loses the first."))
    final_best_of = number_field(
        _("Longer last rounds: best of"), _("Leave it empty to play every round alike.")
    )
    final_rounds = number_field(
        _("How many rounds are longer"), _("1 is the final alone; 2 adds the semi-finals.")
    )
    ranking = forms.ChoiceField(label=_("How players are ranked"), choices=Stage.Ranking.choices)
    win_points = PointsField(label=_("Points for a win"), required=False)
    draw_points = PointsField(label=_("Points for a draw"), required=False)
    bye_points = PointsField(
        label=_("Points for a round not played"),
        help_text=_("If empty: a win for a Swiss bye, and one's own average for sitting out."),
        required=False,
    )
    tiebreak_order = forms.ChoiceField(
        label=_("Tie-breaks"), choices=[(USUAL, _("The usual")), (OWN, _("In an order of my own"))]
    )

    def __init__(
        self, data: Any, number: int, variant: forms.BoundField, stages: Sequence[Stage]
    ) -> None:
        self.number, self.variant = number, variant
        stage, following = [*stages[number - 1 :], None, None][:2]
        self.stored = options_of(stage) if stage else {}
        self.drawn = stage is not None and stage.drawn_rounds.exists()
        decided = following is not None and following.drawn_rounds.exists()
        self.locked = [*(SHAPE if self.drawn else ()), *(OUTCOME if decided else ())]
        initial = SUGGESTED | {"format": Format.KNOCKOUT if number == 1 else ""}
        if stage:
            initial |= _as_chosen(stage, followed=following is not None)
        super().__init__(data, initial=initial, prefix=f"stage{number}" if number > 1 else "stage")
        tiebreaks = [(name, TIEBREAK_NAMES[name]) for name in TIEBREAKS]
        self.fields["format"] = self._first_format() if number == 1 else self._later_format()
        self.fields["tiebreaks"] = forms.MultipleChoiceField(
            label=_("Tie-breaks, in order"),
            choices=tiebreaks,
            required=False,
            widget=RankingWidget(tiebreaks),
        )
        self.fields["group_count"].disabled = self.drawn
        self.fields["tiebreak_order"].disabled = decided
        for name in self.locked:
            self.fields[name].disabled = True
        self._show_what_applies()

    def _first_format(self) -> forms.ChoiceField:
        explained = '<span><strong>{}</strong><br><span class="muted small">{}</span></span>'
        choices = [
            (name, format_html(explained, FORMAT_NAMES[name], line))
            for name, line in FORMAT_HELP.items()
            if not self.drawn or name == self.initial["format"]
        ]
        return forms.ChoiceField(label=_("Format"), choices=choices, widget=ConditionalRadios)

    def _later_format(self) -> forms.ChoiceField:
        choices = [("", _("Nothing: it ends here")), *Format.choices]
        return forms.ChoiceField(
            label=_("Followed by"), choices=choices, required=False, widget=ConditionalMenu
        )

    def _show_what_applies(self) -> None:
        formats = {name: _with_groups(formats) for name, formats in FORMATS_WITH.items()}
        formats |= {"groups": [Format.ROUND_ROBIN], "group_count": [GROUPS]}
        formats["tiebreak_order"] = formats["tiebreaks"]
        if self.number == 1:
            formats["qualify_extra"] = [GROUPS]
        else:  # it follows the ranking
            formats |= {"seeding": [], "heads": []}
        for name in self.fields.keys() - {"format"}:
            self.show_when(name, self["format"], formats.get(name, FORMAT_NAMES))
        for name in LENGTHS:
            self.show_when(name, self["length"], [name])
        self.show_when("heads", self["seeding"], [Stage.Seeding.RANDOM])
        self.show_when("tiebreaks", self["tiebreak_order"], [OWN])
        self.show_when("tables_of_six", self.variant, [Variant.CHIAMATA])
        by_points = [variant for variant in Variant if variant != Variant.CHIAMATA]
        self.fields["length"].widget.conditions = {"target": [(self.variant, by_points)]}
        self.offers: dict[str, list[Condition]] = {
            name: [(self.variant, [v for v in Variant if name in _with_groups(FORMATS_FOR[v])])]
            for name in FORMAT_NAMES
        }
        if not self.drawn:
            self.fields["format"].widget.conditions = self.offers

    def follow(self, before: "StageForm") -> None:
        self.before = before
        self.show_when("format", before["format"], [f for f in FORMAT_NAMES if f not in BRACKETS])
        for name in ("qualify", "qualify_extra"):
            before.show_when(name, self["format"], Format.values)
        for name, conditions in self.offers.items():
            alike = [f for f in FORMAT_NAMES if (f == Format.BARAONDA) == (name == Format.BARAONDA)]
            conditions.append((before["format"], alike))
        if not before.drawn:
            self.offers[""] = [(before["format"], ["", *Format.values])]

    def clean(self) -> None:
        super().clean()
        for name in (*LENGTHS, "group_count"):
            if self.cleaned_data.get(name, 0) is None:
                self.add_error(name, self.fields[name].error_messages["required"])

    def options(self) -> dict[str, Any]:
        """For the services. What is not shown takes its default, or after the draw stays as is."""
        chosen = dict(self.cleaned_data)
        if chosen["format"] == GROUPS:
            chosen |= {"format": Format.ROUND_ROBIN, "groups": chosen["group_count"]}
        kept = self.stored if self.drawn else {}
        usual = dict.fromkeys([*LENGTHS, "tiebreaks"] if "tiebreak_order" in chosen else LENGTHS)
        chosen = kept | usual | chosen | {name: self.stored[name] for name in self.locked}
        return {name: chosen.get(name) for name in OPTIONS}

    def field_for(self, reason: Reason) -> str | None:
        if reason.details.get("stage") != self.number:
            return None
        if reason.details.get("field") == "groups" and self.applies("group_count"):
            return "group_count"
        return super().field_for(reason)

    def chosen_when(self) -> str:
        return shown_when((self["format"], FORMAT_NAMES))

    def usual_lengths(self) -> list[tuple[str, Any]]:
        two_sided = [variant for variant in Variant if Format.KNOCKOUT in FORMATS_FOR[variant]]
        return [
            (shown_when((self["length"], [USUAL]), (self.variant, variants)), words)
            for variants, words in (
                (two_sided, _("Best of 3 games.")),
                ([Variant.THREE_HAND], _("3 games, so that each player deals once.")),
                ([Variant.CHIAMATA], _("5 games, so that each player deals once.")),
            )
        ]

    def usual_tiebreaks(self) -> list[tuple[str, list[Any]]]:
        return [
            (
                shown_when(
                    (self["tiebreak_order"], [USUAL]), (self["format"], _with_groups([one]))
                ),
                [TIEBREAK_NAMES[name] for name in names],
            )
            for one, names in DEFAULT_TIEBREAKS.items()
        ]

    def more_options(self) -> list[forms.BoundField]:
        return [self[name] for name in MORE_OPTIONS]

    def more_options_have_errors(self) -> bool:
        return any(field.errors for field in self.more_options())

    def tiebreak_meanings(self) -> list[tuple[Any, Any]]:
        return [(TIEBREAK_NAMES[name], TIEBREAK_HELP[name]) for name in TIEBREAKS]


def stage_forms(
    data: QueryDict | None, variant: forms.BoundField, stages: Sequence[Stage] = ()
) -> list[StageForm]:
    if data and data.get("stage-format") == GROUPS and not data.get("stage2-format"):
        data = data.copy()  # as the page's script would have done
        data["stage2-format"] = Format.KNOCKOUT
    shown = [StageForm(data, number, variant, stages) for number in range(1, MOST_STAGES + 1)]
    for before, form in pairwise(shown):
        form.follow(before)
    return shown


def stages_chosen(shown: Sequence[StageForm]) -> list[dict[str, Any]]:
    return [form.options() for form in shown if form.cleaned_data.get("format")]


def _as_chosen(stage: Stage, *, followed: bool) -> dict[str, Any]:
    """A stored stage as the fields show it. What is usual stays so if the format changes."""
    chosen = {name: value for name, value in options_of(stage).items() if value is not None}
    usual = build_stage(stage.tournament, stage.number, {"format": stage.format})
    length = next(name for name in LENGTHS if name in chosen)
    if chosen[length] != getattr(usual, length):
        chosen["length"] = length
    if stage.tiebreaks != usual.tiebreaks:
        chosen["tiebreak_order"] = OWN
    if stage.number == 1 and stage.groups > 1 and followed:
        chosen |= {"format": GROUPS, "group_count": stage.groups, "groups": 1}
    return chosen
