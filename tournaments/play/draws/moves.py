"""Where each entrant plays next, in a format whose movement says so before the draw."""

from collections.abc import Mapping
from dataclasses import dataclass

from tournaments.formats.matches import FromSeed
from tournaments.formats.registry import draw
from tournaments.models import Match, Stage
from tournaments.play.draws.requests import draw_request
from tournaments.play.stages import has_rounds_left, last_round
from tournaments.web.caches import StampedCache

Destinations = tuple[int, Mapping[str, int | None]]

_foreseen: StampedCache[Destinations] = StampedCache(20)


@dataclass(frozen=True)
class Move:
    table: int | None  # None for a rest
    stays: bool


def move_after(match: Match, entrant: str) -> Move | None:
    """None unless this is the round in play, and their place in the next one is known."""
    stage = match.stage
    if not stage.traits.sets_tables:
        return None
    stamp = stage.tournament.edition, stage.tournament.step
    number, tables = _foreseen.get(stage.pk, stamp) or _foreseen.put(
        stage.pk, _destinations(stage), stamp
    )
    if number != match.round.number + 1 or entrant not in tables:
        return None
    return Move(tables[entrant], stays=bool(match.table) and tables[entrant] == match.table)


def _destinations(stage: Stage) -> Destinations:
    """The next round's number, and its tables as they would be drawn now."""
    if not last_round(stage) or not has_rounds_left(stage):
        return 0, {}
    request = draw_request(stage)
    if len(request.field) < request.table_size:
        return 0, {}
    entrants = {candidate.seed: candidate.entrant for candidate in request.field}
    return request.round, {
        entrants[source.number]: plan.table
        for plan in draw(request).matches
        if len(plan.sources) == 1 or stage.tournament.has_table(plan.table)
        for source in plan.sources
        if isinstance(source, FromSeed)
    }
