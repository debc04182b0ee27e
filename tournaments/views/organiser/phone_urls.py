from django.urls import path

from tournaments.views.organiser import phones

urlpatterns = [
    path("t/<slug:pk>/room/reporting/", phones.reporting, name="room_reporting"),
    path("t/<slug:pk>/room/links/", phones.links, name="room_links"),
    path("entrant/<slug:pk>/link/", phones.link, name="room_link"),
    path("entrant/<slug:pk>/link/renew/", phones.renew, name="room_link_renew"),
]
