"""Whether a sheet would leave a stage without the card points that it is ranked or won by."""

from django.utils.translation import gettext as _

from tournaments.models import Stage
from tournaments.play.matches.cards import MatchCard
from tournaments.play.matches.sheets import Sheet, replays_patta, score_sheet
from tournaments.play.ranking.tables import Ranking
from tournaments.play.words.standings import fallback_warning


def without_points_warning(stage: Stage) -> str:
    """Empty unless the stage is ranked by card points, or its matches are won on them."""
    if stage.tournament.sheet_kind.gives != "points":
        return ""
    warnings = [fallback_warning(stage, Ranking(stage).rules.ranking)]
    if stage.decided_by == "total":
        warnings.append(_("Without all its points, the match goes to whoever won more games."))
    return " ".join(filter(None, warnings))


def lost_ranking_warning(card: MatchCard, sheet: Sheet) -> str:
    """What to ask before saving it. Empty if the match keeps its points, or lacks them already."""
    warning = without_points_warning(card.match.stage)
    return warning if warning and _lacks_points(card, sheet) and not _lacks_points(card) else ""


def _lacks_points(card: MatchCard, sheet: Sheet | None = None) -> bool:
    score = card.score if sheet is None else score_sheet(card.match, sheet)
    walkover = score.forfeit and (len(score.games_won) == 2 or not score.games)
    if not score.ok or score.points or walkover:
        return False
    # An awarded game, or one played to marks, never has any. The other games can supply them.
    counted = (game for game in score.games if not (game.patta and replays_patta(card.match)))
    return score.over or any(not (game.awarded or game.marks) for game in counted)
