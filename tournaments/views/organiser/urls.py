from django.urls import include, path

from tournaments.views.organiser import home

app_name = "organiser"
urlpatterns = [
    path("", home.home, name="home"),
    path("", include("tournaments.views.organiser.desk_urls")),
]
