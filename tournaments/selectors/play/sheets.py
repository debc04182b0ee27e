"""The rules under which a match is played, and what a score sheet amounts to under them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from scoring.house import HouseRules
from scoring.match import MatchRules, MatchScore, score_match
from scoring.variants import VARIANTS
from tournaments.formats.matches import Bracket
from tournaments.models import Match, Revision, Stage, Tournament


@dataclass(frozen=True)
class Sheet:
    """All that has been written down for a match: game records, and the sides that forfeit."""

    games: Sequence[Any] = ()
    forfeit: Sequence[Any] = ()
    time_called: bool = False  # the match ends here, decided on games won, then card points

    @classmethod
    def of(cls, revision: Revision | None) -> Self:
        if revision is None:
            return cls()
        return cls(tuple(revision.games), tuple(revision.forfeit), revision.time_called)

    def __bool__(self) -> bool:
        return bool(self.games or self.forfeit or self.time_called)

    def without_last_entry(self) -> "Sheet":
        return Sheet(self.games if self.forfeit or self.time_called else self.games[:-1])


def sheet_at(match: Match, version: int) -> Sheet:
    """The sheet as it stood at one of the match's versions."""
    return Sheet.of(match.revisions.filter(version__lte=version).last())


def house_rules(tournament: Tournament) -> HouseRules:
    return HouseRules(
        trump_swap=tournament.trump_swap,
        bid_multipliers=tuple((bid, factor) for bid, factor in tournament.bid_multipliers),
        cappotto_multiplier=tournament.cappotto_multiplier,
    )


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
    to_final = {Bracket.FINAL: 0, Bracket.SECOND_FINAL: 0}
    if match.rounds_to_final is not None:
        to_final[Bracket.MAIN] = match.rounds_to_final
        # The two brackets of a double knockout each end one round short of the final.
        to_final[Bracket.UPPER] = to_final[Bracket.LOWER] = match.rounds_to_final + 1
    longer = any(
        bracket == match.bracket and rounds < stage.final_rounds
        for bracket, rounds in to_final.items()
    )
    return stage_rules(stage, longer=longer and stage.final_best_of is not None)


def score_sheet(match: Match, sheet: Sheet) -> MatchScore:
    tournament = match.stage.tournament
    return score_match(
        sheet.games,
        sheet.forfeit,
        VARIANTS[tournament.variant],
        match_rules(match),
        house_rules(tournament),
        sides=match.side_count,
        time_called=sheet.time_called,
    )
