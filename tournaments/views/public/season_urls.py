from django.urls import path

from tournaments.views.public import seasons

urlpatterns = [
    path("season/<slug:pk>/", seasons.season, name="season"),
    path("player/<slug:pk>/", seasons.player, name="player"),
    path("c/<slug:pk>/ratings/", seasons.ratings, name="ratings"),
    path("c/<slug:pk>/honours/", seasons.honours, name="honours"),
]
