from django.urls import path

from tournaments.seasons import views
from tournaments.web.views import button, page

organiser = [
    page("club/<slug:pk>/seasons/", views.seasons, "seasons"),
    page("season/<slug:pk>/", views.edit, "season"),
    button("season/<slug:pk>/evenings/", views.change_evenings, "season_evenings"),
    page("season/<slug:pk>/jokers/", views.jokers, "season_jokers"),
    button("season/<slug:pk>/delete/", views.delete, "season_delete"),
    button("t/<slug:pk>/season/", views.choose, "choose_season"),
    button("t/<slug:pk>/next-week/", views.next_week, "next_week"),
    page("t/<slug:pk>/next-year/", views.next_year, "next_year"),
    page("t/<slug:pk>/to-call/", views.players_to_call, "announce_by_phone"),
]

public = [
    path("season/<slug:pk>/", views.season, name="season"),
    path("season/<slug:pk>/print/", views.print_season, name="print_season"),
]
