from tournaments.entrants import views
from tournaments.web.views import button, page, read_only

organiser = [
    page("t/<slug:pk>/entrants/", views.entrants, "entrants"),
    button("t/<slug:pk>/entrants/teams/", views.draw_teams, "entrant_teams"),
    page("t/<slug:pk>/entrants/seeding/", views.seeding, "entrant_seeding"),
    page("t/<slug:pk>/entrants/urn/", views.urn, "entrant_urn"),
    read_only("t/<slug:pk>/entrants/counter/", views.counter_list, "entrant_counter"),
    page("entrant/<slug:pk>/", views.edit, "entrant"),
    button("entrant/<slug:pk>/paid/", views.mark_paid, "entrant_paid"),
    button("entrant/<slug:pk>/move/", views.move, "entrant_move"),
    button("entrant/<slug:pk>/remove/", views.remove, "entrant_remove"),
    page("entrant/<slug:pk>/withdraw/", views.withdraw, "entrant_withdraw"),
    button("entrant/<slug:pk>/miss-round/", views.miss_round, "entrant_miss_round"),
    button("entrant/<slug:pk>/return/", views.come_back, "entrant_return"),
    button("entrant/<slug:pk>/reenter/", views.reenter, "entrant_reenter"),
]
