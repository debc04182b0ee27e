"""A stage's options: their defaults and their limits."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from tournaments.formats.standings import TIEBREAKS
from tournaments.models import Stage, Tournament
from tournaments.services.refusals import Refusal, check_fields
from tournaments.wording.reasons import Reason

LENGTHS = ("best_of", "games", "target")
OPTIONS = (
    "format",
    "seeding",
    *LENGTHS,
    "final_best_of",
    "final_rounds",
    "third_place",
    "tiebreaks",
)
# These shape the draw, so they are fixed once it is made.
SHAPE = ("format", "seeding", "third_place")

RANGES = {
    "best_of": (1, 99),
    "games": (1, 99),
    "target": (1, 5000),
    "final_best_of": (1, 99),
    "final_rounds": (1, 20),
}
DEFAULT_TIEBREAKS: dict[str, list[str]] = {
    Stage.Format.ROUND_ROBIN: ["head-to-head", "game-difference", "games-won", "point-difference"],
}


def options_of(stage: Stage) -> dict[str, Any]:
    return {name: getattr(stage, name) for name in OPTIONS}


def build_stage(tournament: Tournament, number: int, options: Mapping[str, Any]) -> Stage:
    """A checked, unsaved stage. Whatever is missing or None takes its default."""
    given = {name: value for name, value in options.items() if value is not None}
    stage = Stage(tournament=tournament, number=number, **given)
    if not given.keys() & LENGTHS:
        stage.best_of = 3
    if "tiebreaks" not in given:
        stage.tiebreaks = list(DEFAULT_TIEBREAKS.get(stage.format, []))
    check_fields(stage, *OPTIONS)
    if reasons := [
        Reason("invalid", message, {"stage": number, "field": field})
        for field, message in _faults(stage)
    ]:
        raise Refusal(*reasons)
    return stage


def _faults(stage: Stage) -> Iterator[tuple[str, str]]:
    if sum(getattr(stage, name) is not None for name in LENGTHS) > 1:
        yield "best_of", _("Choose one length of match: best of, a number of games, or a target.")
    labels = {field.name: capfirst(field.verbose_name) for field in Stage._meta.fields}
    for name, (least, most) in RANGES.items():
        value = getattr(stage, name)
        if value is not None and not least <= value <= most:
            message = _("%(label)s: choose a number from %(least)d to %(most)d.")
            yield name, message % {"label": labels[name], "least": least, "most": most}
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
