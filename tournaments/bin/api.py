"""Deleted tournaments."""

from rest_framework import serializers

from tournaments.bin import services
from tournaments.models import Club, Tournament
from tournaments.players.api import Confirmed
from tournaments.setup.api import TournamentSerializer
from tournaments.web.api.access import Binned
from tournaments.web.api.endpoints import ApiRequest, Values, get, page_of, paged, post
from tournaments.web.permissions import Permission


class BinnedSerializer(serializers.ModelSerializer[Tournament]):
    class Meta:
        model = Tournament
        fields = ("id", "name", "deleted_at")


@post("tournaments/<slug:pk>/delete/", {204: None})
def delete_tournament(request: ApiRequest, tournament: Tournament) -> None:
    """Move it to the bin, from which it can be restored."""
    services.delete_tournament(tournament, actor=request.user)


@get("clubs/<slug:pk>/bin/", page_of(BinnedSerializer))
def list_bin(request: ApiRequest, club: Club) -> Values:
    """The club's deleted tournaments, the latest first."""
    return paged(request, club.tournaments.binned())


@post("bin/<slug:pk>/restore/", TournamentSerializer)
def restore_tournament(request: ApiRequest, tournament: Binned) -> Tournament:
    """It comes back whole, at the same addresses."""
    services.restore_tournament(tournament, actor=request.user)
    return tournament


@post("bin/<slug:pk>/purge/", {204: None}, needs=Permission.PURGE, body=Confirmed, also=[409])
def purge_tournament(request: ApiRequest, tournament: Binned, body: Values) -> None:
    """Delete it for good. For the club's owners."""
    services.purge_tournament(tournament, actor=request.user)
