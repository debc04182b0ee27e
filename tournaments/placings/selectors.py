"""The places given in a tournament that has placings and no matches."""

from tournaments.formats import placings
from tournaments.models import Stage, Tournament


def placings_stage(tournament: Tournament) -> Stage | None:
    """Its only stage, if that has no matches."""
    first = tournament.stages.get(number=1)
    return first if first.traits is placings.FORMAT else None


def given_places(stage: Stage) -> list[list[str]]:
    """As the organiser gave them, without any entrant who has been removed since."""
    entered = set(stage.tournament.entrants.values_list("pk", flat=True) if stage.places else ())
    places = ([pk for pk in place if pk in entered] for place in stage.places)
    return list(filter(None, places))
