from importlib import import_module

from django.urls import path, re_path
from django.views.generic import TemplateView

from tournaments.api.docs import Schema
from tournaments.api.endpoints import routes
from tournaments.api.problems import unknown_path

# The modules that declare endpoints.
RESOURCES = [
    "clubs",
    "members",
    "players",
    "tournaments",
    "bin",
    "entrants",
    "door",
    "seeding",
    "steps",
    "clock",
    "matches",
    "reports",
    "play",
    "standings",
    "imports",
    "exports",
    "ties",
    "seasons",
    "ratings",
    "history",
    "planner",
    "games",
]
for resource in RESOURCES:
    import_module(f"tournaments.api.{resource}")

app_name = "api"
urlpatterns = [
    *routes(),
    path("schema/", Schema.as_view(), name="schema"),
    path("docs/", TemplateView.as_view(template_name="api/docs.html"), name="docs"),
    re_path("", unknown_path),
]
