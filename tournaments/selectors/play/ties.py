"""Ties that no tie-break settles, where it matters who is ahead."""

from dataclasses import dataclass
from enum import StrEnum

from tournaments.models import Stage, Tournament
from tournaments.selectors.play.ranking import Ranking
from tournaments.selectors.setup.stages import (
    active_seeds,
    current_stage,
    following_stage,
    has_rounds_left,
    table_size,
)


class Stake(StrEnum):
    """What a tie decides."""

    QUALIFYING = "qualifying"
    BYE = "bye"
    FIRST_PLACE = "first-place"


@dataclass(frozen=True)
class OpenTie:
    stage: Stage
    entrants: tuple[str, ...]
    decides: Stake

    @property
    def at_cut(self) -> bool:
        """Whether it holds up the next step. Any other tie may be left as it is."""
        return self.decides is Stake.QUALIFYING


def can_fill_next_stage(stage: Stage) -> bool:
    """Whether there is one, and enough are left to play it."""
    following = following_stage(stage)
    if following is None:
        return False
    left = len(active_seeds(stage))
    played_out = stage.is_bracket and not stage.matches.filter(outcome="").exists()
    if played_out and (cut := Ranking(stage).cut):  # nobody replaces a survivor who has left
        left = len(cut.qualifiers)
    return left >= table_size(following)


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
        if ranking.cut and (stage != current or can_fill_next_stage(stage)):
            ties += [OpenTie(stage, tie, Stake.QUALIFYING) for tie in ranking.cut.ties]
            if stage == current:  # once the bracket is drawn, its byes have been given
                ties += [OpenTie(stage, tie, Stake.BYE) for tie in ranking.ties_for_a_bye]
        else:
            first = tuple(row.entrant for row in ranking.merged if row.rank == 1)
            ties += [OpenTie(stage, first, Stake.FIRST_PLACE)] if len(first) > 1 else []
    return ties
