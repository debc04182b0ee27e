from rest_framework import serializers

from tournaments.accounts.clubs import create_club, update_club
from tournaments.club.status import State, Status, status_for
from tournaments.models import Club
from tournaments.names.matching import alphabetical
from tournaments.web.api.endpoints import ApiRequest, Values, get, page_of, paged, patch, post
from tournaments.web.api.fields import Answer, Body, Boolean, Integer, Moment, Text
from tournaments.web.permissions import Permission, clubs_where

STATES = [state.value for state in State]


class ClubSerializer(serializers.ModelSerializer[Club]):
    class Meta:
        model = Club
        fields = ("id", "name", "time_zone", "short_names")


class ClubChange(Body):
    name = Text(required=False)
    time_zone = Text(required=False)
    short_names = Boolean(required=False, help_text="Show names in public as “Mario R.”.")


class NewClub(ClubChange):
    name = Text()


class PendingJobSerializer(Answer):
    tournament = Text(source="pk")
    since = Moment(source="pending_since")


class ServiceStatusSerializer(Answer):
    database = Text(help_text="`SQLite` or `PostgreSQL`.")
    free_bytes = Integer(allow_null=True, help_text="On SQLite's disk.")
    broker = serializers.ChoiceField(STATES)
    worker = serializers.ChoiceField(STATES)
    oldest_pending = PendingJobSerializer(allow_null=True, help_text="Of this club.")
    last_backup_at = Moment(allow_null=True)


@get("clubs/", page_of(ClubSerializer))
def list_clubs(request: ApiRequest) -> Values:
    """The clubs that you belong to."""
    return paged(request, sorted(clubs_where(request.user, Permission.SEE_CLUB), key=alphabetical))


@post(
    "clubs/<slug:pk>/another/",
    {201: ClubSerializer},
    needs=Permission.MANAGE_CLUB,
    body=NewClub,
    also=[409],
)
def create_another_club(request: ApiRequest, club: Club, body: Values) -> Club:
    """For this club's owners, who then own the new one too. The two share nothing."""
    usual: Values = {"time_zone": club.time_zone, "short_names": False}
    return create_club(**usual | body, actor=request.user)


@patch("clubs/<slug:pk>/", ClubSerializer, needs=Permission.MANAGE_CLUB, body=ClubChange)
def change_club(request: ApiRequest, club: Club, body: Values) -> Club:
    """For the club's owners. Settings left out stay as they are."""
    update_club(club, **dict(ClubChange(club).data) | body, actor=request.user)
    return club


@get("clubs/<slug:pk>/status/", ServiceStatusSerializer, needs=Permission.MANAGE_CLUB)
def get_service_status(request: ApiRequest, club: Club) -> Status:
    """For the club's owners."""
    return status_for(club)
