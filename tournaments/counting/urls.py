from django.urls import path

from tournaments.counting import views

public = [
    path("rules/", views.rules, name="rules"),
    path("rules/<slug:name>/", views.rules, name="rules_of"),
    path("friendly/", views.set_up, name="friendly"),
    path("friendly/<str:token>/", views.keep_score, name="friendly_match"),
]
