from tournaments.prizes import views
from tournaments.web.views import page, read_only

organiser = [
    page("t/<slug:pk>/special-prizes/", views.prizes, "special_prizes"),
    read_only("t/<slug:pk>/room/certificates/", views.certificates, "room_certificates"),
]
