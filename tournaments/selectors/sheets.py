"""The rules under which a match is played, and what a score sheet amounts to under them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from scoring.house import HouseRules
from scoring.match import MatchRules, MatchScore, score_match
from scoring.variants import VARIANTS
from tournaments.formats.plan import Bracket
from tournaments.models import Match, Revision, Stage, Tournament


@dataclass(frozen=True)
class Sheet:
    """All that has been written down for a match: game records, and the sides that forfeit."""

    games: Sequence[Any] = ()
    forfeit: Sequence[Any] = ()

    @classmethod
    def of(cls, revision: Revision | None) -> Self:
        return cls(tuple(revision.games), tuple(revision.forfeit)) if revision else cls()

    def __bool__(self) -> bool:
        return bool(self.games or self.forfeit)

    def without_last_entry(self) -> "Sheet":
        return Sheet(self.games) if self.forfeit else Sheet(self.games[:-1])


def sheet_at(match: Match, version: int) -> Sheet:
    """The sheet as it stood at one of the match's versions."""
    return Sheet.of(match.revisions.filter(version__lte=version).last())


def house_rules(tournament: Tournament) -> HouseRules:
    return HouseRules(trump_swap=tournament.trump_swap)


def stage_rules(stage: Stage, *, longer: bool = False) -> MatchRules:
    return MatchRules(
        best_of=stage.final_best_of if longer else stage.best_of,
        games=None if longer else stage.games,
        target=None if longer else stage.target,
        patta_stands=stage.tournament.patta == Tournament.Patta.STANDS,
        needs_winner=stage.is_bracket,
    )


def match_rules(match: Match) -> MatchRules:
    stage = match.stage
    longer = (
        stage.final_best_of is not None
        and match.bracket == Bracket.MAIN
        and match.rounds_to_final is not None
        and match.rounds_to_final < stage.final_rounds
    )
    return stage_rules(stage, longer=longer)


def score_sheet(match: Match, sheet: Sheet) -> MatchScore:
    tournament = match.stage.tournament
    return score_match(
        sheet.games,
        sheet.forfeit,
        VARIANTS[tournament.variant],
        match_rules(match),
        house_rules(tournament),
    )
