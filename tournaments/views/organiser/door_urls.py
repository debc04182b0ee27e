from django.urls import path

from tournaments.views.organiser import door, phone_trial

urlpatterns = [
    path("t/<slug:pk>/room/try/", phone_trial.try_phone, name="room_try"),
    path("t/<slug:pk>/room/sign-ups/", door.sign_ups, name="room_sign_ups"),
    path("t/<slug:pk>/room/check-in/", door.check_in, name="room_check_in"),
    path("t/<slug:pk>/room/leave-out/", door.leave_out, name="room_leave_out"),
    path("entrant/<slug:pk>/tick/", door.tick, name="room_tick"),
    path("sign-up/<slug:pk>/approve/", door.approve, name="room_approve"),
    path("sign-up/<slug:pk>/decline/", door.decline, name="room_decline"),
]
