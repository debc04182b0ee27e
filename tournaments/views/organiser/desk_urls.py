from django.urls import path

from tournaments.views.organiser import desk, draws, history, matches, sheets, ties

urlpatterns = [
    path("t/<slug:pk>/", desk.desk, name="desk"),
    path("t/<slug:pk>/advance/", desk.advance, name="advance"),
    path("t/<slug:pk>/retry/", desk.retry, name="retry"),
    path("t/<slug:pk>/take-back/", draws.take_back, name="take_back"),
    path("t/<slug:pk>/ties/", ties.ties, name="ties"),
    path("t/<slug:pk>/ties/reopen/", ties.reopen, name="reopen_tie"),
    path("t/<slug:pk>/matches/", matches.matches, name="matches"),
    path("t/<slug:pk>/history/", history.history, name="history"),
    path("r/<slug:pk>/date/", matches.round_date, name="round_date"),
    path("m/<slug:pk>/", sheets.match_sheet, name="match"),
    path("m/<slug:pk>/entry/", desk.entry, name="entry"),
    path("m/<slug:pk>/date/", matches.match_date, name="match_date"),
]
