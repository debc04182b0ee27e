from django.urls import path

from tournaments.views.organiser import archives

urlpatterns = [
    path("t/<slug:pk>/archive.json", archives.download, name="archive"),
    path("club/<slug:pk>/import-tournament/", archives.upload, name="tournament_import"),
]
