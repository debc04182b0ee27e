"""A calendar: the organiser's own matches, ranked like a round robin. Nothing is left to chance."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from random import Random

from tournaments.formats.draws import DrawRequest, DrawResult, with_seeds
from tournaments.formats.format import TWO_SIDED, Format
from tournaments.formats.matches import FromSeed, PlannedMatch
from tournaments.formats.options import MATCH, MATCH_POINTS, STANDINGS

MOST_MATCHES = 5000


@dataclass(frozen=True)
class Appointment:
    """One match of a calendar."""

    round: int
    sides: tuple[str, ...]  # the two entrants
    starts_at: datetime | None = None
    venue: str = ""
    to_be_arranged: bool = False

    @property
    def pairing(self) -> tuple[int, tuple[str, ...]]:
        return self.round, self.sides


def planned_matches(listed: Iterable[tuple[int, int, int]]) -> list[PlannedMatch]:
    """From each one's round and two seeds."""
    return [
        PlannedMatch(f"{number}-{a}", number, (FromSeed(a), FromSeed(b))) for number, a, b in listed
    ]


def _draw(request: DrawRequest, rng: Random) -> DrawResult:
    field = with_seeds(request, [candidate.entrant for candidate in request.field])
    return DrawResult(field, planned_matches(request.calendar))


FORMAT = Format(
    name="calendar",
    variants=TWO_SIDED,
    options=(*MATCH, *STANDINGS, *MATCH_POINTS),
    algorithms=(_draw,),
    tiebreaks=("head-to-head", "game-difference", "games-won", "point-difference"),
    typed_in=True,
)
