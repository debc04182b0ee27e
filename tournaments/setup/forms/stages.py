"""A form for each stage that a tournament could have. One with no format is not a stage."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from scoring.card_games import BRISCOLA, CARD_GAMES
from tournaments.formats import knockout, round_robin
from tournaments.formats.format import Format
from tournaments.formats.options import (
    CARRIED,
    LENGTHS,
    MATCH_POINTS,
    OPTIONS,
    QUALIFYING,
    Fixed,
    fixed_at,
    with_defaults,
)
from tournaments.formats.registry import FORMATS
from tournaments.formats.sheets import SHEETS, variants_with
from tournaments.models import Stage, Tournament
from tournaments.play.conduct import conduct_of
from tournaments.play.words.formats import FORMAT_WORDS, FormatWords
from tournaments.play.words.games import usual_match
from tournaments.play.words.options import OPTION_WORDS
from tournaments.play.words.sheets import SHEET_WORDS
from tournaments.play.words.tiebreaks import IN_ANY_GAME, TiebreakWords
from tournaments.setup.services import MOST_STAGES
from tournaments.setup.stages import (
    build_stage,
    inherited,
    options_of,
    usual_decider,
    usual_margins,
    usual_ranking,
    usual_tiebreaks,
)
from tournaments.standings.tiebreaks import AFTER_VICTORY_POINTS, TIEBREAKS, needing
from tournaments.web.forms import (
    Condition,
    ConditionalForm,
    ConditionalMenu,
    Either,
    NamesField,
    NumbersField,
    PointsField,
    RankingWidget,
    ScorePointsField,
    Unless,
    number_field,
    shown_when,
)
from tournaments.web.refusals import Reason

GROUPS = "groups"  # offered as a format of the first stage: a round robin that a knockout follows
HEAT = "heat"  # also offered as a format: a knockout that stops when some are left
USUAL, OWN = "usual", "own"
BY_MARGIN = [name for name, game in CARD_GAMES.items() if game.by_victory_points]
SUGGESTED = {
    **{"length": USUAL, "best_of": 3, "games": 4, "target": 121, "minutes": 60},
    **{"group_count": 4, "stop_at": 2, "tiebreak_order": USUAL, "decided_by": "", "rank_by": ""},
}
OF_THE_FIRST = ("seeding", "heads")
# Any other option is under "More options".
IN_PLAIN_SIGHT = (
    "rounds",
    "matches_each",
    "stop_at",
    *LENGTHS,
    "decided_by",
    "carry_over",
    *QUALIFYING,
)


def _on_offer() -> dict[str, Format]:
    first = {knockout.FORMAT.name: knockout.FORMAT, GROUPS: round_robin.FORMAT}
    return first | {HEAT: knockout.FORMAT} | FORMATS


def _words(name: str) -> FormatWords:
    return FORMAT_WORDS["groups-knockout" if name == GROUPS else name]


def _offered(wanted: Callable[[Format], object]) -> list[str]:
    return [name for name, format_ in _on_offer().items() if wanted(format_)]


def _field(name: str) -> forms.Field:
    option, words = OPTIONS[name], OPTION_WORDS[name]
    texts: dict[str, Any] = {"label": words.label, "help_text": words.help}
    choices = [(choice, words.choices[choice]) for choice in option.choices]
    if option.kind is int:
        return number_field(**texts)
    if option.rising:
        return NumbersField(required=False, max_length=200, **texts)
    if option.kind is dict:
        return ScorePointsField(required=False, **texts)
    if option.kind is str:
        return forms.TypedChoiceField(choices=choices, required=False, empty_value=None, **texts)
    if option.kind is list and not choices:
        return NamesField(required=False, **texts)
    if option.kind is list:
        widget = RankingWidget(choices)
        return forms.MultipleChoiceField(choices=choices, widget=widget, required=False, **texts)
    return (PointsField if option.kind is float else forms.BooleanField)(required=False, **texts)


class CarryField(forms.BooleanField):
    """A menu, so that other fields can be shown while it says no."""

    widget = forms.Select(
        choices=[("", _("Start from nothing")), ("on", _("Go on from the stage before"))]
    )

    def prepare_value(self, value: Any) -> str:
        return "on" if self.to_python(value) else ""


class StageForm(ConditionalForm):
    """One stage's options. The service checks their limits."""

    use_required_attribute = False

    length = forms.ChoiceField(
        label=_("Length of a match"),
        choices=[
            (USUAL, _("The usual")),
            ("best_of", _("Best of…")),
            ("games", _("A fixed number of games or deals")),
            ("target", _("Up to a total of points")),
            ("minutes", _("By the clock")),
        ],
        widget=ConditionalMenu,
    )
    group_count = number_field(_("How many groups"), _("Four entrants to a group is usual."))
    tiebreak_order = forms.ChoiceField(
        label=_("Tie-breaks"), choices=[(USUAL, _("The usual")), (OWN, _("In an order of my own"))]
    )

    def __init__(
        self, data: Any, number: int, variant: forms.BoundField, stages: Sequence[Stage]
    ) -> None:
        self.number, self.variant = number, variant
        stage, following = [*stages[number - 1 :], None, None][:2]
        before = stages[number - 2] if stage and number > 1 else None
        # Left empty, its games are those of the stage before, unless it was saved without them.
        self.drops_games = bool(stage and before and before.game_names and not stage.game_names)
        self.stored = options_of(stage) if stage else {}
        self.own_ranking = _own_ranking(stage, before) if stage and before else {}
        self.drawn = stage is not None and conduct_of(stage).has_begun()
        decided = following is not None and following.drawn_rounds.exists()
        self.locked = ["format", *fixed_at(Fixed.AT_DRAW)] if self.drawn else []
        self.locked += fixed_at(Fixed.AT_NEXT_STAGE) if decided else []
        initial = with_defaults({}) | SUGGESTED
        initial["format"] = knockout.FORMAT.name if number == 1 else ""
        if stage:
            initial |= _as_chosen(stage, before, followed=following is not None)
        super().__init__(data, initial=initial, prefix=f"stage{number}" if number > 1 else "stage")
        self.fields |= {name: _field(name) for name in OPTIONS}
        self.fields["format"] = self._first_format() if number == 1 else self._later_format()
        self.fields["carry_over"] = CarryField(
            label=OPTION_WORDS["carry_over"].label, required=False
        )
        if number > 1:
            length: Any = self.fields["length"]
            length.choices = [(USUAL, _("As in the stage before")), *length.choices[1:]]
            self.fields["game_names"].help_text = _("Left empty, they are as in the stage before.")
        for menu in (self.fields["decided_by"], self.fields["rank_by"]):
            menu.choices = [("", _("The usual")), *menu.choices]  # type: ignore[attr-defined]
        self.fields["group_count"].disabled = self.drawn
        self.fields["tiebreak_order"].disabled = decided
        for name in self.locked:
            self.fields[name].disabled = True
        self._show_what_applies()
        if self.add_prefix("left_out") in self.data:
            self._take_what_is_suggested()

    def _take_what_is_suggested(self) -> None:
        """For a stage that was chosen on a page without its fields."""
        self.data = data = self.data.copy()  # type: ignore[attr-defined]
        for name, field in self.fields.items():
            if name != "format" and (value := self.initial.get(name)) is not None:
                data.setdefault(self.add_prefix(name), field.prepare_value(value))

    def _first_format(self) -> forms.ChoiceField:
        names = [self.initial["format"]] if self.drawn else _on_offer()
        choices = {name: _words(name).name for name in names}
        return forms.ChoiceField(label=_("Format"), choices=choices, widget=ConditionalMenu)

    def _later_format(self) -> forms.ChoiceField:
        names = _offered(lambda one: not one.stands_alone)
        later = {name: _words(name).name for name in names if name != GROUPS}
        choices = {"": _("Nothing: it ends here")} | later
        return forms.ChoiceField(
            label=_("Followed by"), choices=choices, required=False, widget=ConditionalMenu
        )

    def _show_what_applies(self) -> None:
        offer = _on_offer()
        formats = {name: [n for n in offer if name in offer[n].options] for name in OPTIONS}
        formats["groups"].remove(GROUPS)
        formats["third_place"].remove(HEAT)
        formats["title_best_of"].remove(HEAT)
        formats["stop_at"] = [HEAT]
        formats |= {"group_count": [GROUPS], "tiebreak_order": formats["tiebreaks"]}
        formats["length"] = formats["best_of"]
        if self.number == 1:
            formats |= {"qualify_extra": [GROUPS], "extra_from": [GROUPS], "carry_over": []}
        else:  # a later stage is seeded by the standings of the one before
            formats |= {name: [] for name in OF_THE_FIRST}
        for name in formats:
            self.show_when(name, self["format"], formats[name])
            if len(variants := variants_with(name)) < len(SHEETS) and name not in LENGTHS:
                self.show_when(name, self.variant, variants)
        for name in LENGTHS:
            self.show_when(name, self["length"], [name])
        self.show_when("decided_by", self["length"], ["games"])
        self.show_when("games_at_six", self["length"], [USUAL, "games"])
        for name in ("win_points", "draw_points", "score_points"):
            self.show_when(name, self["rank_by"], ["", "results"])
            self.show_only_if(name, self._not_usually_by_margin())
        for condition in self._by_margin():
            self.show_only_if("victory_points", condition)
        for name in (*CARRIED, "tiebreak_order") if self.number > 1 else ():
            self.show_when(name, self["carry_over"], [""])
        self.show_when("heads", self["seeding"], ["random"])
        self.show_when("tiebreaks", self["tiebreak_order"], [OWN])
        # Briscola's marks are not points, as another game's final scores are.
        hands_in, game = self.variant.form["hands_in"], self.variant.form["game"]
        with_points = Unless(hands_in, [Tournament.HandsIn.GAMES_WON])
        not_marks = Either(
            Unless(hands_in, [Tournament.HandsIn.FREE_SCORES]), Unless(game, [BRISCOLA.name])
        )
        by_deals = Unless(self.variant.form["hands_in_of_deals"], [Tournament.HandsIn.GAMES_WON])
        with_deals = (self.variant, [name for name in SHEETS if SHEETS[name].gives == "deals"])
        self.tiebreak_offers: dict[str, Sequence[Condition | Either]] = {
            **dict.fromkeys(needing("points"), (with_points, not_marks, by_deals)),
            **dict.fromkeys(needing("deals"), (with_deals,)),
        }
        for menu in self.fields["tiebreaks"].widget.widgets:
            menu.conditions = self.tiebreak_offers
        self.fields["length"].widget.conditions = {
            name: [(self.variant, variants_with(name))] for name in ("target", "minutes")
        }
        self.offers: dict[str, list[Condition]] = {
            name: [(self.variant, format_.variants)] for name, format_ in offer.items()
        }
        if not self.drawn:
            self.fields["format"].widget.conditions = self.offers

    def _by_margin(self) -> tuple[Condition, Either]:
        """Victory points are chosen, or are the usual ranking for the game."""
        menu, game = self["rank_by"], self.variant.form["game"]
        return (menu, ["", "victory-points"]), Either(Unless(menu, [""]), (game, BY_MARGIN))

    def _not_usually_by_margin(self) -> Either:
        return Either(Unless(self["rank_by"], [""]), Unless(self.variant.form["game"], BY_MARGIN))

    def follow(self, before: "StageForm") -> None:
        self.before = before
        leading_on = _offered(lambda one: not (one.stands_alone or one.knocks_out))
        self.show_when("format", before["format"], [HEAT, *leading_on])
        for name in QUALIFYING:
            before.show_when(name, self["format"], [HEAT, *FORMATS])
        alone = _offered(lambda one: one.changes_partners)
        for name, conditions in self.offers.items():
            control = before["format"]
            conditions.append((control, alone) if name in alone else Unless(control, alone))
        if not before.drawn:
            self.offers[""] = [Unless(before["format"], [GROUPS])]

    def clean(self) -> None:
        super().clean()
        for name in (*LENGTHS, "group_count", "stop_at"):
            if self.cleaned_data.get(name, 0) is None:
                self.add_error(name, self.fields[name].error_messages["required"])

    def options(self) -> dict[str, Any]:
        """For the services. What is not shown takes its default, or after the draw stays as is."""
        chosen = dict(self.cleaned_data)
        if chosen["format"] == GROUPS:
            chosen |= {"format": round_robin.FORMAT.name, "groups": chosen["group_count"]}
        elif chosen["format"] == HEAT:
            chosen["format"] = knockout.FORMAT.name
        if self.number > 1 and chosen.get("game_names") == [] and not self.drops_games:
            chosen["game_names"] = None
        if chosen.get("carry_over"):
            chosen = self.own_ranking | chosen
        kept = self.stored if self.drawn else {}
        usual = dict.fromkeys([*LENGTHS, "tiebreaks"] if "tiebreak_order" in chosen else LENGTHS)
        chosen = kept | usual | chosen | {name: self.stored[name] for name in self.locked}
        chosen["victory_points"] = chosen.get("victory_points") or None
        return {name: chosen.get(name) for name in ("format", *OPTIONS)}

    def field_for(self, reason: Reason) -> str | None:
        if reason.details.get("stage") != self.number:
            return None
        if reason.details.get("field") == "groups" and self.applies("group_count"):
            return "group_count"
        return super().field_for(reason)

    def format_meanings(self) -> list[tuple[str, Any]]:
        return [(shown_when((self["format"], [name])), _words(name).help) for name in _on_offer()]

    def chosen_when(self) -> str:
        return shown_when((self["format"], _offered(lambda one: bool(one.options))))

    def usual_lengths(self) -> list[tuple[str, Any]]:
        if self.number > 1:
            return []
        shown, usual, game = [], (self["length"], [USUAL]), self.variant.form["game"]
        for sheet in dict.fromkeys(SHEETS.values()):
            variants = [variant for variant in SHEETS if SHEETS[variant] is sheet]
            when = shown_when(usual, (self.variant, variants), (game, [BRISCOLA.name]))
            shown.append((when, SHEET_WORDS[sheet.name].usual_length))
        others = (one for one in CARD_GAMES.values() if one is not BRISCOLA)
        return shown + [(shown_when(usual, (game, [one.name])), usual_match(one)) for one in others]

    def usual_tiebreaks(self) -> list[tuple[str, list[Any]]]:
        offer, left_alone = _on_offer(), (self["tiebreak_order"], [USUAL])
        after_margins = [("", IN_ANY_GAME[name].name) for name in AFTER_VICTORY_POINTS]
        shown = [(shown_when(left_alone, *self._by_margin()), after_margins)]
        otherwise = Unless(self["rank_by"], ["victory-points"]), self._not_usually_by_margin()
        for usual in dict.fromkeys(one.tiebreaks for one in offer.values() if one.tiebreaks):
            formats = [name for name in offer if offer[name].tiebreaks == usual]
            when = shown_when(left_alone, (self["format"], formats))
            if "rank_by" in offer[formats[0]].options:
                when += f" {shown_when(*otherwise)}"
            offered = (shown_when(*self.tiebreak_offers.get(name, ())) for name in usual)
            names = (IN_ANY_GAME[name].name for name in usual)
            shown.append((when, list(zip(offered, names, strict=True))))
        return shown

    def more_options(self) -> list[forms.BoundField]:
        names = [name for name in OPTIONS if name not in IN_PLAIN_SIGHT]
        if self.number > 1:
            names = [name for name in names if name not in OF_THE_FIRST]
        names.insert(names.index("tiebreaks"), "tiebreak_order")
        return [self[name] for name in names]

    def more_options_have_errors(self) -> bool:
        return any(field.errors for field in self.more_options())

    def tiebreak_meanings(self) -> list[TiebreakWords]:
        return [IN_ANY_GAME[name] for name in TIEBREAKS]


def stage_forms(
    data: QueryDict | None, variant: forms.BoundField, stages: Sequence[Stage] = ()
) -> list[StageForm]:
    if data and data.get("stage-format") == GROUPS and not data.get("stage2-format"):
        data = data.copy()  # as the page's script would have done
        data["stage2-format"] = knockout.FORMAT.name
    shown = [StageForm(data, number, variant, stages) for number in range(1, MOST_STAGES + 1)]
    for before, form in pairwise(shown):
        form.follow(before)
    return shown


def stages_chosen(shown: Sequence[StageForm]) -> list[dict[str, Any]]:
    return [form.options() for form in shown if form.cleaned_data.get("format")]


def _own_ranking(stage: Stage, before: Stage) -> dict[str, Any]:
    """Where a carried table is ranked otherwise than before. The page has no fields for that."""
    if not stage.carry_over:
        return {}
    length = {name: value for name in LENGTHS if (value := getattr(stage, name))}
    usual = with_defaults({"victory_points": usual_margins(stage)})
    usual |= inherited(before, {"carry_over": True, **length})
    own = {name: getattr(stage, name) for name in (*CARRIED, *MATCH_POINTS) if stage.takes(name)}
    return {name: value for name, value in own.items() if value != usual[name]}


def _as_chosen(stage: Stage, before: Stage | None, *, followed: bool) -> dict[str, Any]:
    """A stored stage as the fields show it. Defaults show as "usual", to follow the format."""
    chosen = {name: value for name, value in options_of(stage).items() if value is not None}
    basis = {"format": stage.format, "game_names": stage.game_names}
    usual = build_stage(stage.tournament, stage.number, basis, before)
    decider = before and stage.games and inherited(before, basis).get("decided_by")
    own_decider = stage.decided_by != (decider or usual_decider(stage))
    for name in LENGTHS:
        if name in chosen and (own_decider or chosen[name] != getattr(usual, name)):
            chosen["length"] = name
    if stage.decided_by == usual_decider(stage):
        chosen["decided_by"] = ""
    if before and stage.game_names == before.game_names:
        chosen["game_names"] = []
    if before and stage.carry_over and stage.bye_points == before.bye_points:
        chosen["bye_points"] = None
    if stage.rank_by == usual_ranking(stage):
        chosen["rank_by"] = ""
    if stage.victory_points == usual_margins(stage):
        chosen["victory_points"] = None
    if stage.has_table and stage.tiebreaks != usual_tiebreaks(stage):
        chosen["tiebreak_order"] = OWN
    if stage.number == 1 and stage.groups > 1 and followed:
        chosen |= {"format": GROUPS, "group_count": stage.groups, "groups": 1}
    if stage.survivors > 1:
        chosen["format"] = HEAT
    return chosen
