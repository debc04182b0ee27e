"""The rules under which a match is played, and what a score sheet amounts to under them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from sys import maxsize
from typing import Any, Self

from scoring.card_games import BRISCOLA
from scoring.match import MatchRules, MatchScore, score_match
from scoring.records import is_summary
from scoring.variants import VARIANTS, HouseRules
from tournaments.formats.matches import Bracket
from tournaments.models import Match, Revision, Stage, Tournament

MOST_GAMES = 200  # on a sheet, where drawn games could go on for ever
QUICKEST_GAME = timedelta(minutes=3)


@dataclass(frozen=True)
class Sheet:
    """All that has been written down for a match: its entries, and the sides that forfeit.

    An entry of `games` is a game's record, or a summary such as the score line 3-1.
    """

    games: Sequence[Any] = ()
    forfeit: Sequence[Any] = ()
    time_called: bool = False  # the match ends here, as it stands

    @classmethod
    def of(cls, revision: Revision | None) -> Self:
        if revision is None:
            return cls()
        return cls(tuple(revision.games), tuple(revision.forfeit), revision.time_called)

    def __bool__(self) -> bool:
        return bool(self.games or self.forfeit or self.time_called)

    @property
    def single_games(self) -> list[Any]:
        return [record for record in self.games if not is_summary(record)]

    @property
    def has_free_scores(self) -> bool:
        return any("score" in record for record in self.games)

    @property
    def has_summary(self) -> bool:
        return any(map(is_summary, self.games))

    @property
    def has_totals(self) -> bool:
        """If so, nobody knows who won each game."""
        return any("scores" in record for record in self.games)

    @property
    def ends_in_summary(self) -> bool:
        return bool(self.games) and is_summary(self.games[-1])

    def without_last_entry(self) -> "Sheet":
        return Sheet(self.games if self.forfeit or self.time_called else self.games[:-1])


def sheet_at(match: Match, version: int) -> Sheet:
    """The sheet as it stood at one of the match's versions."""
    if version == match.version:
        return Sheet.of(match.result)
    return Sheet.of(match.revisions.filter(version__lte=version).last())


def house_rules(tournament: Tournament) -> HouseRules:
    return HouseRules(
        trump_swap=tournament.trump_swap,
        bid_multipliers=tuple((bid, factor) for bid, factor in tournament.bid_multipliers),
        cappotto_multiplier=tournament.cappotto_multiplier,
        all_pass=tournament.all_pass,
        game=tournament.game,
        game_name=tournament.game_name,
        game_target=tournament.game_target,
        lowest_wins=tournament.lowest_wins,
        declarations=tournament.declarations,
        napola=tournament.napola,
    )


def stage_rules(stage: Stage, *, longer: int | None = None, sides: int = 0) -> MatchRules:
    """`longer` is the best of that a late round has in place of the stage's own length."""
    if stage.minutes:
        return MatchRules(minutes=stage.minutes)
    if stage.games_at_six and sides == 6:
        return MatchRules(games=stage.games_at_six)
    return MatchRules(
        best_of=longer or stage.best_of,
        games=None if longer else stage.games,
        target=None if longer else stage.target,
        patta_stands=stage.tournament.patta == Tournament.Patta.STANDS,
        needs_winner=stage.is_bracket,
        by_total=stage.decided_by == "total",
        counts_replays=stage.counts_replays,
        game_names=tuple(stage.game_names),
    )


def match_rules(match: Match) -> MatchRules:
    stage = match.stage
    to_final: dict[str, int] = {Bracket.FINAL: 0, Bracket.SECOND_FINAL: 0}
    if match.rounds_to_final is not None:
        to_final[Bracket.MAIN] = match.rounds_to_final
        # The two brackets of a double knockout each end one round short of the final.
        to_final[Bracket.UPPER] = to_final[Bracket.LOWER] = match.rounds_to_final + 1
    left, longer = to_final.get(match.bracket, maxsize), None
    if left < stage.final_rounds:
        longer = stage.final_best_of
    if left == 0:
        longer = stage.title_best_of or longer
    return stage_rules(stage, longer=longer, sides=match.side_count)


def is_on_points(match: Match) -> bool:
    return match_rules(match).is_on_points(match.side_count)


def shows_points(match: Match) -> bool:
    """Whether its points are its score, as 41-33 is when it is a single game of Marafone."""
    rules, game = match_rules(match), match.stage.tournament.card_game
    is_one_game = (rules.best_of or rules.games or 1) == 1 and not rules.game_names
    is_scored_so = game is not BRISCOLA and not game.marks
    return rules.is_on_points(match.side_count) or (is_one_game and is_scored_so)


def takes_totals(match: Match) -> bool:
    """Whether each side's total of points can stand for all its deals."""
    rules = match_rules(match)
    return rules.is_on_points(match.side_count) and rules.games != 1 and not rules.game_names


def totals_come_first(stage: Stage) -> bool:
    """Whether a first entry is taken as the totals: with no fixed sum, no figure could tell."""
    tournament = stage.tournament
    adds_up = stage.decided_by == "total" and (stage.games or 0) > 1
    return adds_up and not (tournament.card_game.total or tournament.game_target)


def sum_of_totals(match: Match) -> int:
    """What those totals must make, or 0 if nobody can tell."""
    rules, tournament = match_rules(match), match.stage.tournament
    game = tournament.card_game
    varies = tournament.game_target or (tournament.declarations and game.takes_declarations)
    return (rules.games or 0) * game.total if takes_totals(match) and not varies else 0


def replays_patta(match: Match) -> bool:
    return match_rules(match).replays_patta(match.side_count)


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


def summary_of(score: MatchScore) -> dict[str, list[int]]:
    """The one entry that would say how the match stands."""
    return {"scores": list(score.scores)} if score.scores else {"games_won": list(score.games_won)}


def already_says(score: MatchScore, summary: object) -> bool:
    """Whether the summary would change nothing. Totals also say that the match is over."""
    if score.points and summary == {"scores": list(score.points)}:
        return score.over or bool(score.games[-1].totals)
    return summary == summary_of(score) and (score.over or not score.scores)


def final_lines(rules: MatchRules) -> list[tuple[int, int]]:
    """The score lines on which a match of two sides ends, higher figure first."""
    if games := rules.games:
        lines = [(games - lost, lost) for lost in range(games // 2 + 1)]
        decider = rules.needs_winner
        return [(won + (decider and won == lost), lost) for won, lost in lines]
    needed = (rules.best_of or 1) // 2 + 1
    return [(needed, lost) for lost in range(needed)]


def games_used(match: Match, entries: Sequence[Any]) -> int:
    """How many of the match's games these entries use up. A replayed patta uses none."""
    return score_sheet(match, Sheet(entries)).played
