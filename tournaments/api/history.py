"""Who changed what. For the club's members only."""

from rest_framework import serializers

from tournaments.api.endpoints import ApiRequest, Values, get, page_of, paged
from tournaments.api.fields import Integers, Texts
from tournaments.models import AuditEntry, Club, Match, Revision, Tournament
from tournaments.permissions import Permission


class RevisionSerializer(serializers.Serializer[Revision]):
    kind = serializers.ChoiceField(Revision.Kind.choices)
    games = serializers.ListField(child=serializers.DictField())
    forfeit = Integers()
    time_called = serializers.BooleanField()
    sides = serializers.ListField(child=Texts())
    seats = Texts(help_text="Players' ids.")
    reporter = serializers.CharField(source="reporter_id", allow_null=True, help_text="An entrant.")
    author = serializers.CharField(source="author.username", allow_null=True)
    created_at = serializers.DateTimeField()


class ChangeSerializer(serializers.Serializer[AuditEntry]):
    action = serializers.CharField()
    details = serializers.DictField()
    tournament = serializers.CharField(source="tournament_id", allow_null=True)
    match = serializers.CharField(source="revision.match_id", allow_null=True)
    author = serializers.CharField(source="actor.username", allow_null=True)
    created_at = serializers.DateTimeField()


@get("clubs/<slug:pk>/history/", page_of(ChangeSerializer))
def list_club_changes(request: ApiRequest, club: Club) -> Values:
    """Every change to the club, its people and its tournaments, newest first."""
    return paged(request, club.audit.select_related("actor", "revision"))


@get("matches/<slug:pk>/revisions/", page_of(RevisionSerializer), needs=Permission.ENTER_RESULTS)
def list_revisions(request: ApiRequest, match: Match) -> Values:
    """Every sheet that the match has had, oldest first."""
    return paged(request, match.revisions.select_related("author"))


@get("tournaments/<slug:pk>/history/", page_of(ChangeSerializer))
def list_changes(request: ApiRequest, tournament: Tournament) -> Values:
    """Every change to the tournament, newest first."""
    return paged(request, tournament.audit.select_related("actor", "revision"))
