from django.urls import include, path, re_path

from tournaments.api.problems import unknown_path

RESOURCES = [
    "clubs",
    "players",
    "tournaments",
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
    "ties",
    "history",
    "planner",
    "games",
    "docs",
]

app_name = "api"
urlpatterns = [
    *(path("", include(f"tournaments.api.{resource}")) for resource in RESOURCES),
    re_path("", unknown_path),
]
