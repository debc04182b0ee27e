from django.urls import include, path

from tournaments.views.organiser import clubs, entrants, home, planner, players, room, tournaments

app_name = "organiser"
urlpatterns = [
    path("", home.home, name="home"),
    path("club/<slug:pk>/", clubs.settings, name="club_settings"),
    path("club/<slug:pk>/new/", tournaments.new, name="tournament_new"),
    path("club/<slug:pk>/plan/", planner.planner, name="planner"),
    path("club/<slug:pk>/players/", players.players, name="players"),
    path("player/<slug:pk>/", players.edit, name="player"),
    path("player/<slug:pk>/delete/", players.delete, name="player_delete"),
    path("t/<slug:pk>/settings/", tournaments.settings, name="settings"),
    path("t/<slug:pk>/entrants/", entrants.entrants, name="entrants"),
    path("t/<slug:pk>/entrants/teams/", entrants.draw_teams, name="entrant_teams"),
    path("t/<slug:pk>/entrants/seeding/", entrants.seeding, name="entrant_seeding"),
    path("entrant/<slug:pk>/", entrants.edit, name="entrant"),
    path("entrant/<slug:pk>/paid/", entrants.mark_paid, name="entrant_paid"),
    path("entrant/<slug:pk>/move/", entrants.move, name="entrant_move"),
    path("entrant/<slug:pk>/remove/", entrants.remove, name="entrant_remove"),
    path("entrant/<slug:pk>/withdraw/", entrants.withdraw, name="entrant_withdraw"),
    path("", include("tournaments.views.organiser.attendance_urls")),
    path("", include("tournaments.views.organiser.desk_urls")),
    path("t/<slug:pk>/room/", room.room, name="room"),
    path("", include("tournaments.views.organiser.phone_urls")),
    path("", include("tournaments.views.organiser.door_urls")),
    path("", include("tournaments.views.organiser.wall_urls")),
    path("", include("tournaments.views.organiser.file_urls")),
    path("", include("tournaments.views.organiser.archive_urls")),
    path("", include("tournaments.views.organiser.season_urls")),
    path("", include("tournaments.views.organiser.member_urls")),
    path("", include("tournaments.views.organiser.privacy_urls")),
]
