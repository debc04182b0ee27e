from django.urls import include, path

from tournaments.views.public import clubs, draws, tournaments

app_name = "public"
urlpatterns = [
    path("", clubs.home, name="home"),
    path("c/<slug:pk>/", clubs.club, name="club"),
    path("t/<slug:pk>/", tournaments.overview, name="tournament"),
    path("t/<slug:pk>/bracket/", tournaments.bracket, name="bracket"),
    path("t/<slug:pk>/matches/", tournaments.matches, name="matches"),
    path("t/<slug:pk>/standings/", tournaments.standings, name="standings"),
    path("r/<slug:pk>/", tournaments.one_round, name="round"),
    path("d/<slug:pk>/", draws.draw, name="draw"),
    path("m/<slug:pk>/", tournaments.match, name="match"),
    path("", include("tournaments.views.public.door_urls")),
    path("", include("tournaments.views.public.wall_urls")),
    path("", include("tournaments.views.public.card_urls")),
    path("", include("tournaments.views.public.season_urls")),
]
