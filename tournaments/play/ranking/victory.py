"""A stage's table of victory points, and what a match earns by it."""

from tournaments.models import Match, Stage
from tournaments.standings.victory_points import VictoryTable


def victory_table(stage: Stage) -> VictoryTable | None:
    if not stage.victory_points:
        return None
    return VictoryTable(stage.victory_points, stage.games, stage.tournament.card_game.figures.step)


def victory_points_of(match: Match) -> list[int] | None:
    """By side, once it has been played or forfeited."""
    if not match.outcome or (table := victory_table(match.stage)) is None:
        return None
    if match.outcome == Match.Outcome.FORFEIT:
        return [table.rest if place else 0 for place in match.places]
    if match.outcome != Match.Outcome.PLAYED or not match.points:
        return None
    lead = (match.points[0] - match.points[1]) * (-1 if match.stage.tournament.lowest_wins else 1)
    return [table.earned(lead), table.earned(-lead)]
