from tournaments.api.endpoints import ApiRequest, Values, delete, post, put
from tournaments.api.fields import Body, Integer
from tournaments.api.setup.tournaments import TournamentSerializer
from tournaments.models import Tournament
from tournaments.services.room import clock


class Minutes(Body):
    minutes = Integer(help_text=f"From 1 to {clock.MOST_MINUTES}.")


@put("tournaments/<slug:pk>/clock/", TournamentSerializer, body=Minutes)
def start_clock(request: ApiRequest, tournament: Tournament, body: Values) -> Tournament:
    """Count down on the screen from now. The tournament then has a `clock_ends_at`."""
    clock.start_clock(tournament, actor=request.user, **body)
    return tournament


@delete("tournaments/<slug:pk>/clock/", TournamentSerializer)
def stop_clock(request: ApiRequest, tournament: Tournament) -> Tournament:
    """Take the clock off the screen."""
    clock.stop_clock(tournament, actor=request.user)
    return tournament


@post("tournaments/<slug:pk>/clock/extend/", TournamentSerializer, body=Minutes, also=[409])
def extend_clock(request: ApiRequest, tournament: Tournament, body: Values) -> Tournament:
    """Once time is up, the extra minutes count from now."""
    clock.extend_clock(tournament, actor=request.user, **body)
    return tournament
