from django.urls import path

from tournaments.views.public import door, tournaments

urlpatterns = [
    path("t/<slug:pk>/names/", tournaments.names, name="names"),
    path("t/<slug:pk>/hello/", door.hello, name="hello"),
    path("t/<slug:pk>/sign-up/", door.sign_up, name="sign_up"),
    path("sign-up/<slug:key>/", door.status, name="sign_up_status"),
]
