from tournaments.setup import views
from tournaments.web.views import page, read_only, scripted

organiser = [
    page("club/<slug:pk>/new/", views.new, "tournament_new"),
    page("t/<slug:pk>/settings/", views.settings, "settings"),
    read_only("t/<slug:pk>/announce/", views.announce, "announce"),
    read_only("t/<slug:pk>/afterwards/", views.afterwards, "afterwards"),
    scripted("club/<slug:pk>/new/regulation/", views.of_new, "regulation_of_new"),
    scripted("t/<slug:pk>/settings/regulation/", views.of_settings, "regulation_of_settings"),
    page("club/<slug:pk>/plan/", views.planner, "planner"),
]
