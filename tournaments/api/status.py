from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import access
from tournaments.api.endpoints import Endpoint, operation
from tournaments.permissions import Permission
from tournaments.selectors.status import State, Status, status_for

STATES = [state.value for state in State]


class PendingJobSerializer(serializers.Serializer[Any]):
    tournament = serializers.CharField(source="pk")
    since = serializers.DateTimeField(source="pending_since")


class ServiceStatusSerializer(serializers.Serializer[Status]):
    database = serializers.CharField(help_text="`SQLite` or `PostgreSQL`.")
    free_bytes = serializers.IntegerField(allow_null=True, help_text="On SQLite's disk.")
    broker = serializers.ChoiceField(STATES)
    worker = serializers.ChoiceField(STATES)
    oldest_pending = PendingJobSerializer(allow_null=True, help_text="Of this club.")
    last_backup_at = serializers.DateTimeField(allow_null=True)


class ServiceStatus(Endpoint):
    @operation("get_service_status", {200: ServiceStatusSerializer}, also=[403])
    def get(self, request: Request, pk: str) -> Response:
        """For the club's owners."""
        club = access.club(request, pk, Permission.MANAGE_CLUB)
        return Response(ServiceStatusSerializer(status_for(club)).data)


urlpatterns = [path("clubs/<slug:pk>/status/", ServiceStatus.as_view())]
