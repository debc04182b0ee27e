"""Who changed what. For the club's members only."""

from rest_framework import serializers

from tournaments.history.selectors import audit_entries
from tournaments.models import Club, Match, Revision, Tournament
from tournaments.web.api.endpoints import ApiRequest, Values, get, page_of, paged
from tournaments.web.api.fields import Answer, Boolean, Integers, Moment, Text, Texts
from tournaments.web.permissions import Permission


class RevisionSerializer(Answer):
    kind = serializers.ChoiceField(Revision.Kind.choices)
    games = serializers.ListField(child=serializers.DictField())
    forfeit = Integers()
    time_called = Boolean()
    sides = serializers.ListField(child=Texts())
    seats = Texts(help_text="Players' ids.")
    reporter = Text(source="reporter_id", allow_null=True, help_text="An entrant.")
    author = Text(source="author.username", allow_null=True)
    created_at = Moment()


class ChangeSerializer(Answer):
    action = Text()
    details = serializers.DictField()
    tournament = Text(source="tournament_id", allow_null=True)
    match = Text(source="revision.match_id", allow_null=True)
    author = Text(source="actor.username", allow_null=True)
    created_at = Moment()


@get("clubs/<slug:pk>/history/", page_of(ChangeSerializer))
def list_club_changes(request: ApiRequest, club: Club) -> Values:
    """Every change to the club, its people and its tournaments, newest first."""
    return paged(request, audit_entries(club))


@get("matches/<slug:pk>/revisions/", page_of(RevisionSerializer), needs=Permission.ENTER_RESULTS)
def list_revisions(request: ApiRequest, match: Match) -> Values:
    """Every sheet that the match has had, oldest first."""
    return paged(request, match.revisions.select_related("author"))


@get("tournaments/<slug:pk>/history/", page_of(ChangeSerializer))
def list_changes(request: ApiRequest, tournament: Tournament) -> Values:
    """Every change to the tournament, newest first."""
    return paged(request, audit_entries(tournament))
