"""Who is named at the end: the winning district, a heat's qualifiers, or first place."""

from collections.abc import Sequence

from tournaments.models import Standings, Tournament
from tournaments.play.entrant_cards import EntrantCard
from tournaments.play.feeders import heat_places
from tournaments.play.matches.stored import shown_districts, shown_lines
from tournaments.play.ranking.affiliations import AffiliationLine, district_lines
from tournaments.play.ranking.rows import Line, standings_lines

Champion = EntrantCard | AffiliationLine


def champions(tournament: Tournament) -> list[Champion]:
    """Nobody until it is finished."""
    return leaders(tournament) if tournament.state == Tournament.State.FINISHED else []


def leaders(tournament: Tournament) -> list[Champion]:
    """Those who would be named if it ended as things stand."""
    return _first(tournament, district_lines(tournament), standings_lines(tournament))


def shown_champions(tournament: Tournament) -> list[Champion]:
    """As `champions`, from what is cached."""
    if tournament.state != Tournament.State.FINISHED:
        return []
    placings = shown_lines(tournament, Standings.OVERALL)
    return _first(tournament, shown_districts(tournament), placings)


def qualifiers(tournament: Tournament, placings: Sequence[Line]) -> list[Line] | None:
    """None unless it is a heat."""
    if places := heat_places([tournament]).get(tournament.pk):
        return [line for line in placings if line.rank <= places and not line.entrant.withdrawn]
    return None


def _first(
    tournament: Tournament, districts: Sequence[AffiliationLine], placings: Sequence[Line]
) -> list[Champion]:
    if districts:
        return [line for line in districts if line.rank == 1]
    if (through := qualifiers(tournament, placings)) is not None:
        return [line.entrant for line in through]
    return [line.entrant for line in placings if line.rank == 1]
