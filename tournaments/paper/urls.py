from django.urls import path

from tournaments.paper import views

EVERY_TIE = {"every_tie": True}

public = [
    path("t/<slug:pk>/print/tables/", views.tables, name="print_tables"),
    path("t/<slug:pk>/print/slips/", views.slips, name="print_slips"),
    path("t/<slug:pk>/print/blank-slips/", views.blank_slips, name="print_blank_slips"),
    path("t/<slug:pk>/print/bracket/", views.bracket, name="print_bracket"),
    path("t/<slug:pk>/print/standings/", views.standings, name="print_standings"),
    path("t/<slug:pk>/print/standings/ties/", views.standings, EVERY_TIE, "print_standings_ties"),
    path("t/<slug:pk>/print/advert/", views.advert, name="print_advert"),
    path("t/<slug:pk>/print/poster/", views.poster, name="print_poster"),
    path("t/<slug:pk>/print/regulation/", views.regulation, name="print_regulation"),
]
