from django.urls import path

from tournaments.calendars import public_views, views
from tournaments.web.views import page

organiser = [
    page("t/<slug:pk>/calendar/", views.calendar, "match_calendar"),
]

public = [
    path("t/<slug:pk>/print/calendar/", public_views.printed, name="print_calendar"),
]
