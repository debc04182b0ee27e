from django.urls import path

from tournaments.views.organiser import wall

urlpatterns = [
    path("t/<slug:pk>/room/announce/", wall.announce, name="room_announce"),
    path("t/<slug:pk>/room/clock/", wall.start_clock, name="room_start_clock"),
    path("t/<slug:pk>/room/clock/extend/", wall.extend_clock, name="room_extend_clock"),
    path("t/<slug:pk>/room/clock/stop/", wall.stop_clock, name="room_stop_clock"),
    path("t/<slug:pk>/room/cards/", wall.cards, name="room_cards"),
]
