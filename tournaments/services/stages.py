"""A stage's options: their defaults and their limits."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from tournaments.models import Stage, Tournament
from tournaments.services.refusals import Refusal, check_fields
from tournaments.standings.ranking import TIEBREAKS
from tournaments.wording.reasons import Reason

LENGTHS = ("best_of", "games", "target")
# These shape the draw, so they are fixed once it is made.
SHAPE = (
    *("format", "seeding", "heads", "groups", "home_and_away"),
    *("third_place", "consolation", "second_final"),
)
# These decide who goes through, so they are fixed once the next stage is drawn.
OUTCOME = (
    *("rounds", "qualify", "qualify_extra"),
    *("ranking", "win_points", "draw_points", "bye_points", "tiebreaks"),
)
OPTIONS = (*SHAPE, *LENGTHS, "final_best_of", "final_rounds", "tables_of_six", *OUTCOME)

Format, Variant = Stage.Format, Tournament.Variant
BRACKETS = (Format.KNOCKOUT, Format.DOUBLE_KNOCKOUT)
BY_RESULTS = (Format.ROUND_ROBIN, Format.SWISS, Format.BARAONDA)
BY_ROUND = (Format.SWISS, Format.BARAONDA, Format.TABLES)
# The options that mean something in only some formats.
FORMATS_WITH: dict[str, tuple[str, ...]] = {
    "third_place": (Format.KNOCKOUT,),
    "consolation": (Format.KNOCKOUT,),
    "second_final": (Format.DOUBLE_KNOCKOUT,),
    "final_best_of": BRACKETS,
    "final_rounds": BRACKETS,
    "groups": (Format.ROUND_ROBIN,),
    "home_and_away": (Format.ROUND_ROBIN,),
    "qualify_extra": (Format.ROUND_ROBIN,),
    "qualify": (*BY_RESULTS, Format.TABLES),
    "tiebreaks": (*BY_RESULTS, Format.TABLES),
    "win_points": BY_RESULTS,
    "draw_points": BY_RESULTS,
    "rounds": BY_ROUND,
    "bye_points": BY_ROUND,
    "ranking": (Format.TABLES,),
    "tables_of_six": (Format.TABLES,),
}
TWO_SIDED = (*BRACKETS, Format.ROUND_ROBIN, Format.SWISS)
FORMATS_FOR: dict[str, tuple[str, ...]] = {
    Variant.SINGLES: TWO_SIDED,
    Variant.PAIRS: (*TWO_SIDED, Format.BARAONDA),
    Variant.TRIPLES: TWO_SIDED,
    Variant.THREE_HAND: (Format.TABLES,),
    Variant.CHIAMATA: (Format.TABLES,),
}
RANGES = {
    "best_of": (1, 99),
    "games": (1, 99),
    "target": (1, 5000),
    "final_best_of": (1, 99),
    "final_rounds": (1, 20),
    "groups": (1, 2000),
    "rounds": (1, 50),
    "qualify": (1, 9999),
    "win_points": (0.5, 100),
    "draw_points": (0, 100),
    "bye_points": (0, 100),
}
DEFAULT_TIEBREAKS: dict[str, list[str]] = {
    Format.ROUND_ROBIN: ["head-to-head", "game-difference", "games-won", "point-difference"],
    Format.SWISS: ["buchholz-cut-1", "buchholz", "game-difference", "point-difference"],
    Format.BARAONDA: ["game-difference", "point-difference"],
    Format.TABLES: ["games-won", "head-to-head"],
}


def options_of(stage: Stage) -> dict[str, Any]:
    return {name: getattr(stage, name) for name in OPTIONS}


def build_stage(tournament: Tournament, number: int, options: Mapping[str, Any]) -> Stage:
    """A checked, unsaved stage. Whatever is missing or None takes its default."""
    given = {name: value for name, value in options.items() if value is not None}
    stage = Stage(tournament=tournament, number=number, **given)
    if not given.keys() & LENGTHS:
        if stage.format == Format.TABLES:  # each player deals once
            stage.games = 5 if tournament.variant == Variant.CHIAMATA else 3
        else:
            stage.best_of = 3
    if "tiebreaks" not in given:
        stage.tiebreaks = list(DEFAULT_TIEBREAKS.get(stage.format, []))
    check_fields(stage, *OPTIONS, stage=number)
    _refuse(stage, _faults(stage))
    return stage


def check_sequence(stages: Sequence[Stage]) -> None:
    """Refuse stages that do not suit the game, or cannot follow one another."""
    for stage in stages:
        _refuse(stage, _sequence_faults(stage, stages))


def _refuse(stage: Stage, faults: Iterator[tuple[str, str]]) -> None:
    if reasons := [
        Reason("invalid", message, {"stage": stage.number, "field": field})
        for field, message in faults
    ]:
        raise Refusal(*reasons)


def _sequence_faults(stage: Stage, stages: Sequence[Stage]) -> Iterator[tuple[str, str]]:
    tournament = stage.tournament
    if stage.format not in FORMATS_FOR[tournament.variant]:
        names = {"format": stage.get_format_display(), "game": tournament.get_variant_display()}
        yield "format", _("“%(format)s” cannot be played as “%(game)s”.") % names
    elif (stage.format == Format.BARAONDA) != (stages[0].format == Format.BARAONDA):
        yield "format", _("In a baraonda people enter alone, so every stage must be one.")
    elif stage.is_bracket and stage is not stages[-1]:
        yield "format", _("A knockout ends with a winner, so no stage can follow it.")
    if stage.target and tournament.variant == Variant.CHIAMATA:
        yield "target", _("Chiamata is played for a number of games, not to a total of points.")


def _faults(stage: Stage) -> Iterator[tuple[str, str]]:
    if sum(getattr(stage, name) is not None for name in LENGTHS) > 1:
        yield "best_of", _("Choose one length of match: best of, a number of games, or a target.")
    labels = {field.name: capfirst(field.verbose_name) for field in Stage._meta.fields}
    for name, (least, most) in RANGES.items():
        value = getattr(stage, name)
        if value is not None and not least <= value <= most:
            message = _("%(label)s: choose a number from %(least)s to %(most)s.")
            yield name, message % {"label": labels[name], "least": least, "most": most}
    if stage.groups > 1 and stage.format != Format.ROUND_ROBIN:
        yield "groups", _("Only a round robin can be played in groups.")
    if stage.qualify_extra >= stage.groups > 0:
        yield "qualify_extra", _("The best runners-up must be fewer than the groups.")
    if stage.draw_points > stage.win_points:
        yield "draw_points", _("A draw cannot be worth more than a win.")
    for name in ("best_of", "final_best_of"):
        value = getattr(stage, name)
        if value and value % 2 == 0:
            message = _("A best of %(games)d can end level; choose an odd number.")
            yield name, message % {"games": value}
    for tiebreak in stage.tiebreaks:
        if tiebreak not in TIEBREAKS:
            yield "tiebreaks", _("There is no tie-break called “%(name)s”.") % {"name": tiebreak}
    if len(set(stage.tiebreaks)) < len(stage.tiebreaks):
        yield "tiebreaks", _("Each tie-break can be used only once.")
