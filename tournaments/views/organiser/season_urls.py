from django.urls import path

from tournaments.views.organiser import seasons

urlpatterns = [
    path("club/<slug:pk>/seasons/", seasons.seasons, name="seasons"),
    path("season/<slug:pk>/", seasons.edit, name="season"),
    path("season/<slug:pk>/evenings/", seasons.change_evenings, name="season_evenings"),
    path("season/<slug:pk>/delete/", seasons.delete, name="season_delete"),
    path("t/<slug:pk>/season/", seasons.choose, name="choose_season"),
    path("t/<slug:pk>/next-week/", seasons.next_week, name="next_week"),
    path("t/<slug:pk>/entrants/seeding/rating/", seasons.seed, name="entrant_seed_by_rating"),
]
