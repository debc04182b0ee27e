from django.urls import path

from tournaments.files.tables import MEDIA_TYPES
from tournaments.selectors.exports import SUBJECTS
from tournaments.views.organiser import files

urlpatterns = [
    path("t/<slug:pk>/entrants/paste/", files.import_entrants, name="entrant_paste"),
    path("club/<slug:pk>/players/import/", files.import_players, name="player_import"),
    *(
        path(
            f"t/<slug:pk>/{subject}.{extension}",
            files.download,
            {"subject": subject, "extension": extension},
            name=f"{subject}_{extension}",
        )
        for subject in SUBJECTS
        for extension in MEDIA_TYPES
    ),
]
