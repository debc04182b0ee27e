from django.urls import path

from tournaments.views.public import paper, screen

urlpatterns = [
    path("t/<slug:pk>/screen/", screen.screen, name="screen"),
    path("t/<slug:pk>/print/tables/", paper.tables, name="print_tables"),
    path("t/<slug:pk>/print/slips/", paper.slips, name="print_slips"),
    path("t/<slug:pk>/print/blank-slips/", paper.blank_slips, name="print_blank_slips"),
    path("t/<slug:pk>/print/bracket/", paper.bracket, name="print_bracket"),
    path("t/<slug:pk>/print/standings/", paper.standings, name="print_standings"),
    path("t/<slug:pk>/print/poster/", paper.poster, name="print_poster"),
]
