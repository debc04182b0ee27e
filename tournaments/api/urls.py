from django.urls import include, path, re_path

from tournaments.api.problems import unknown_path

RESOURCES = [
    "clubs",
    "status",
    "members",
    "players",
    "tournaments",
    "bin",
    "entrants",
    "attendance",
    "door",
    "seeding",
    "steps",
    "draws",
    "rounds",
    "clock",
    "matches",
    "results",
    "reports",
    "play",
    "standings",
    "imports",
    "exports",
    "ties",
    "seasons",
    "ratings",
    "history",
    "archives",
    "planner",
    "games",
    "docs",
]

app_name = "api"
urlpatterns = [
    *(path("", include(f"tournaments.api.{resource}")) for resource in RESOURCES),
    re_path("", unknown_path),
]
