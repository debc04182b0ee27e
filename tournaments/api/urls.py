from functools import cache
from importlib import import_module
from typing import Any

from django.urls import path, re_path
from django.utils import translation
from django.views.generic import TemplateView
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.endpoints import Route, routes
from tournaments.api.problems import unknown_path

# The modules that declare endpoints.
RESOURCES = [
    "club.clubs",
    "club.members",
    "club.players",
    "setup.tournaments",
    "setup.regulation",
    "setup.bin",
    "setup.entrants",
    "setup.qualifiers",
    "setup.takings",
    "setup.sign_ups",
    "setup.seeding",
    "play.steps",
    "play.ending",
    "play.adjustments",
    "play.placings",
    "room.clock",
    "play.matches",
    "play.calendars",
    "play.lineups",
    "room.reports",
    "room.own_page",
    "play.standings",
    "transfer.imports",
    "transfer.exports",
    "sharing.news",
    "sharing.publishing",
    "play.ties",
    "club.seasons",
    "club.ratings",
    "play.history",
    "setup.planner",
    "play.games",
]
for resource in RESOURCES:
    import_module(f"tournaments.api.{resource}")


@cache
def _schema() -> Any:
    # The descriptions are in English, so the models' labels should be too.
    with translation.override("en"):
        return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class Schema(Route):
    def get_permissions(self) -> list[Any]:
        return []

    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        return Response(_schema())


app_name = "api"
urlpatterns = [
    *routes(),
    path("schema/", Schema.as_view(), name="schema"),
    path("docs/", TemplateView.as_view(template_name="api/docs.html"), name="docs"),
    re_path("", unknown_path),
]
