from django.urls import path

from tournaments.views.public import friendly, rules

urlpatterns = [
    path("rules/", rules.rules, name="rules"),
    path("friendly/", friendly.set_up, name="friendly"),
    path("friendly/<str:token>/", friendly.keep_score, name="friendly_match"),
]
