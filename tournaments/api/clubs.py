from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import access
from tournaments.api.endpoints import Endpoint, PageQuery, operation, page_of, paged, read_body
from tournaments.api.fields import Body, Boolean, Text
from tournaments.models import Club
from tournaments.permissions import Permission
from tournaments.services.clubs import update_club


class ClubSerializer(serializers.ModelSerializer[Club]):
    class Meta:
        model = Club
        fields = ("id", "name", "time_zone", "short_names")


class ClubChange(Body):
    name = Text(required=False)
    time_zone = Text(required=False)
    short_names = Boolean(required=False, help_text="Show names in public as “Mario R.”.")


class Clubs(Endpoint):
    @operation("list_clubs", {200: page_of(ClubSerializer)}, query=PageQuery)
    def get(self, request: Request) -> Response:
        """The clubs that you belong to."""
        return paged(request, access.own_clubs(request, Permission.SEE_CLUB), ClubSerializer)


class OneClub(Endpoint):
    @operation("change_club", {200: ClubSerializer}, body=ClubChange)
    def patch(self, request: Request, pk: str) -> Response:
        """For the club's owners. Settings left out stay as they are."""
        club = access.club(request, pk, Permission.MANAGE_CLUB)
        settings = dict(ClubChange(club).data)
        update_club(club, **settings | read_body(request, ClubChange), actor=access.actor(request))
        return Response(ClubSerializer(club).data)


urlpatterns = [path("clubs/", Clubs.as_view()), path("clubs/<slug:pk>/", OneClub.as_view())]
