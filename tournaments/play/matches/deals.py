"""Sheets of scored deals, as the tie-breaks that go deal by deal need them."""

from scoring.records import is_summary
from tournaments.models import Stage
from tournaments.play.matches.sheets import Sheet, score_sheet
from tournaments.standings.tally import Deal


def deals_by_match(stage: Stage) -> dict[str, tuple[Deal, ...]]:
    """For the matches that are over. It scores every sheet again, so it is slow."""
    over = stage.matches.exclude(outcome="").exclude(result=None).select_related("result")
    scores = {match.pk: score_sheet(match, Sheet.of(match.result)) for match in over}
    return {
        pk: tuple(
            Deal(game.scores, game.made_by, is_fault=game.fault is not None)
            for game in score.games
            if game.scores and not (game.passed and game.dealt_again)
        )
        for pk, score in scores.items()
        if not any(game.totals for game in score.games)  # some of its deals may be missing
    }


def ended_by_totals(stage: Stage) -> set[str]:
    """The matches whose deals were not all handed in."""
    if stage.tournament.sheet_kind.gives != "deals":
        return set()
    sheets = stage.matches.exclude(outcome="").values_list("pk", "result__games")
    return {pk for pk, games in sheets if games and is_summary(games[-1])}
