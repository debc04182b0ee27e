from django.urls import path

from tournaments.views.play import access, page

app_name = "play"
urlpatterns = [
    path("<slug:pk>/", page.page, name="page"),
    path("<slug:pk>/open/", access.open_link, name="open"),
    path("<slug:pk>/send/", page.send, name="send"),
]
