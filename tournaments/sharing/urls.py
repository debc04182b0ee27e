from django.urls import path

from tournaments.sharing import views

SHARED = {"tournament": "t", "round": "r", "season": "season"}
ENDINGS = {"share/": views.share, "summary.png": views.picture, "summary.pdf": views.pdf}

public = [
    *(
        path(f"{start}/<slug:pk>/{end}", view, {"kind": kind}, f"{kind}_{view.__name__}")
        for kind, start in SHARED.items()
        for end, view in ENDINGS.items()
    ),
    path("t/<slug:pk>/calendar.ics", views.tournament_calendar, name="tournament_calendar"),
    path("r/<slug:pk>/calendar.ics", views.round_calendar, name="round_calendar"),
    path("m/<slug:pk>/calendar.ics", views.match_calendar, name="match_calendar"),
    path("entrants/<slug:pk>/calendar.ics", views.entrant_calendar, name="entrant_calendar"),
]
