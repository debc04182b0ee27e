"""Who changed what. For the club's members only."""

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import access
from tournaments.api.endpoints import Endpoint, PageQuery, operation, page_of, paged
from tournaments.models import AuditEntry, Revision
from tournaments.permissions import Permission


class RevisionSerializer(serializers.Serializer[Revision]):
    kind = serializers.ChoiceField(Revision.Kind.choices)
    games = serializers.ListField(child=serializers.DictField())
    forfeit = serializers.ListField(child=serializers.IntegerField())
    time_called = serializers.BooleanField()
    sides = serializers.ListField(child=serializers.ListField(child=serializers.CharField()))
    seats = serializers.ListField(child=serializers.CharField(), help_text="Players' ids.")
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


class Revisions(Endpoint):
    @operation("list_revisions", {200: page_of(RevisionSerializer)}, query=PageQuery, also=[403])
    def get(self, request: Request, pk: str) -> Response:
        """Every sheet that the match has had, oldest first."""
        match = access.match(request, pk, members_only=True, needs=Permission.ENTER_RESULTS)
        return paged(request, match.revisions.select_related("author"), RevisionSerializer)


class History(Endpoint):
    @operation("list_changes", {200: page_of(ChangeSerializer)}, query=PageQuery, also=[403])
    def get(self, request: Request, pk: str) -> Response:
        """Every change to the tournament, newest first."""
        changes = access.tournament(request, pk, members_only=True).audit
        return paged(request, changes.select_related("actor", "revision"), ChangeSerializer)


class ClubHistory(Endpoint):
    @operation("list_club_changes", {200: page_of(ChangeSerializer)}, query=PageQuery, also=[403])
    def get(self, request: Request, pk: str) -> Response:
        """Every change to the club, its people and its tournaments, newest first."""
        changes = access.club(request, pk).audit
        return paged(request, changes.select_related("actor", "revision"), ChangeSerializer)


urlpatterns = [
    path("clubs/<slug:pk>/history/", ClubHistory.as_view()),
    path("matches/<slug:pk>/revisions/", Revisions.as_view()),
    path("tournaments/<slug:pk>/history/", History.as_view()),
]
