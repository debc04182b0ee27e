from django.urls import path

from tournaments.views.organiser import bin as bin_views
from tournaments.views.organiser import records

urlpatterns = [
    path("player/<slug:pk>/merge/", records.merge, name="player_merge"),
    path("player/<slug:pk>/anonymise/", records.anonymise, name="player_anonymise"),
    path("t/<slug:pk>/delete/", bin_views.delete, name="tournament_delete"),
    path("club/<slug:pk>/bin/", bin_views.contents, name="bin"),
    path("bin/<slug:pk>/restore/", bin_views.restore, name="bin_restore"),
    path("bin/<slug:pk>/purge/", bin_views.purge, name="bin_purge"),
]
