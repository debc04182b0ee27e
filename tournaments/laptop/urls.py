from django.urls import path

from tournaments.laptop import views
from tournaments.laptop.backups import views as backup_views
from tournaments.laptop.views import only_at_computer
from tournaments.web.views import read_only

organiser = [
    read_only("second-copy/", views.second_copy_status, "copies"),
]

computer = [
    path("proof/<slug:key>/", views.proof, name="proof"),
    path("enter/<str:key>/", views.enter, name="enter"),
    path("hello/<slug:key>/", views.hello, name="hello"),
    path("", only_at_computer(views.home), name="home"),
    path("phones/", only_at_computer(views.phone_access), name="phones"),
    path("password/", only_at_computer(views.new_password), name="password"),
    path("backup/", only_at_computer(backup_views.download), name="download"),
    path("restore/", only_at_computer(backup_views.restore), name="restore"),
    path("restored/", only_at_computer(backup_views.restored), name="restored"),
]
