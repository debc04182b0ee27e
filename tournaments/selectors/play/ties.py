"""Ties that no tie-break settles, where it matters who is ahead."""

from dataclasses import dataclass

from tournaments.models import Stage, Tournament
from tournaments.selectors.play.ranking import Ranking
from tournaments.selectors.setup.stages import (
    active_seeds,
    current_stage,
    has_rounds_left,
    table_size,
)


@dataclass(frozen=True)
class OpenTie:
    stage: Stage
    entrants: tuple[str, ...]
    at_cut: bool  # it holds up the next step; a tie for first place may simply be shared


def open_ties(tournament: Tournament) -> list[OpenTie]:
    """In the stages that have been played out."""
    current = current_stage(tournament)
    ties = []
    for stage in tournament.stages.filter(number__lte=current.number if current else 0):
        can_go_on = stage == current and has_rounds_left(stage)
        if stage.is_bracket or (can_go_on and len(active_seeds(stage)) >= table_size(stage)):
            continue
        if stage.matches.filter(outcome="").exists():
            continue
        ranking = Ranking(stage)
        if ranking.cut:
            ties += [OpenTie(stage, tie, at_cut=True) for tie in ranking.cut.ties]
        else:
            first = tuple(row.entrant for row in ranking.tables.get(None, []) if row.rank == 1)
            ties += [OpenTie(stage, first, at_cut=False)] if len(first) > 1 else []
    return ties
