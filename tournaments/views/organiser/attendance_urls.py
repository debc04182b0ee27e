from django.urls import path

from tournaments.views.organiser import attendance

urlpatterns = [
    path("entrant/<slug:pk>/miss-round/", attendance.miss_round, name="entrant_miss_round"),
    path("entrant/<slug:pk>/return/", attendance.come_back, name="entrant_return"),
    path("entrant/<slug:pk>/reenter/", attendance.reenter, name="entrant_reenter"),
]
