"""Where a tournament stands, what its next step is, and what holds that step up."""

from dataclasses import dataclass, field
from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models import Stage, Tournament
from tournaments.selectors.entrants import incomplete_entrants
from tournaments.selectors.matches import open_matches
from tournaments.wording.reasons import Reason

LARGEST_ROUND_ROBIN = 128
TABLES_NAMED = 12


class StepKind(StrEnum):
    DRAW = "draw"
    CLOSE = "close"


@dataclass(frozen=True)
class Step:
    kind: StepKind
    stage: Stage
    blockers: list[Reason] = field(default_factory=list)

    @property
    def label(self) -> str:
        return _("Make the draw") if self.kind == StepKind.DRAW else _("Close the tournament")


def current_stage(tournament: Tournament) -> Stage | None:
    """The last stage that has been drawn."""
    return tournament.stages.filter(drawn_rounds__number=1).last()


def next_step(tournament: Tournament) -> Step | None:
    """None once the tournament is finished."""
    if tournament.state == Tournament.State.FINISHED:
        return None
    stage = current_stage(tournament)
    if stage is None:
        first = tournament.stages.get(number=1)
        return Step(StepKind.DRAW, first, _field_blockers(first))
    return Step(StepKind.CLOSE, stage, _open_match_blockers(tournament))


def _field_blockers(stage: Stage) -> list[Reason]:
    tournament = stage.tournament
    if alone := [card.name for card in incomplete_entrants(tournament) if not card.withdrawn]:
        message = _("Still without a full team: %(names)s. Draw them into teams, or remove them.")
        return [Reason("incomplete-team", message % {"names": ", ".join(alone)})]
    entrants = tournament.entrants.filter(withdrawn=False).count()
    if entrants < 2:
        message = _("This needs at least %(least)d entrants, and there are %(count)d.")
        return [Reason("too-few-entrants", message % {"least": 2, "count": entrants})]
    if stage.format == Stage.Format.ROUND_ROBIN and entrants > LARGEST_ROUND_ROBIN:
        message = _("A round robin holds at most %(most)d entrants in a group.")
        return [Reason("too-many-entrants", message % {"most": LARGEST_ROUND_ROBIN})]
    return []


def _open_match_blockers(tournament: Tournament) -> list[Reason]:
    found = list(open_matches(tournament).values_list("table", flat=True))
    if not found:
        return []
    tables = sorted(table for table in found if table)
    if 0 < len(tables) <= TABLES_NAMED:
        message = ngettext(
            "Table %(tables)s is still in play.",
            "Tables %(tables)s are still in play.",
            len(tables),
        ) % {"tables": ", ".join(map(str, tables))}
    else:
        message = ngettext(
            "%(count)d match is still to be played.",
            "%(count)d matches are still to be played.",
            len(found),
        ) % {"count": len(found)}
    return [Reason("matches-open", message, {"tables": tables})]
