from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import access
from tournaments.api.endpoints import Endpoint, PageQuery, operation, page_of, paged
from tournaments.models import Club


class ClubSerializer(serializers.ModelSerializer[Club]):
    class Meta:
        model = Club
        fields = ("id", "name", "time_zone")


class Clubs(Endpoint):
    @operation("list_clubs", {200: page_of(ClubSerializer)}, query=PageQuery)
    def get(self, request: Request) -> Response:
        """The clubs that you belong to."""
        return paged(request, access.own_clubs(request), ClubSerializer)


urlpatterns = [path("clubs/", Clubs.as_view())]
