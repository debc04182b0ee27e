"""Sheets of scored deals, as the tie-breaks that go deal by deal need them."""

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
    if stage.traits.two_sided and not (stage.target or stage.decided_by == "total"):
        return set()
    # The database looks for the key, since reading every sheet would slow each result down.
    totals = stage.matches.exclude(outcome="").filter(result__games__icontains='"scores":')
    return set(totals.values_list("pk", flat=True))
