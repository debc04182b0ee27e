"""Whether a sheet would leave a stage without the card points that it is ranked by."""

from scoring.match import MatchScore
from tournaments.models import Stage
from tournaments.selectors.play.matches import MatchCard
from tournaments.selectors.play.ranking import Ranking
from tournaments.selectors.play.sheets import Sheet, score_sheet
from tournaments.wording.standings import WITHOUT_POINTS_WARNINGS


def without_points_warning(stage: Stage) -> str:
    """Empty unless the stage is ranked by card points."""
    if stage.tournament.sheet_kind.has_contracts:
        return ""
    return str(WITHOUT_POINTS_WARNINGS.get(Ranking(stage).rules.ranking, ""))


def lost_ranking_warning(card: MatchCard, sheet: Sheet) -> str:
    """What to ask before saving it. Empty if the match keeps its points, or lacks them already."""
    warning = without_points_warning(card.match.stage)
    if warning and _lacks_points(score_sheet(card.match, sheet)) and not _lacks_points(card.score):
        return warning
    return ""


def _lacks_points(score: MatchScore) -> bool:
    walkover = score.forfeit and (len(score.games_won) == 2 or not score.games)
    if not score.ok or score.points or walkover:
        return False
    # An awarded game, or one played to marks, never has any. The other games can supply them.
    return score.over or any(not (game.awarded or game.marks) for game in score.games)
