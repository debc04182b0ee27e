from tournaments.desk.views import desk, matches, rulings
from tournaments.web.permissions import Permission
from tournaments.web.views import button, page, read_only, scripted

organiser = [
    read_only("t/<slug:pk>/", desk.desk, "desk", Permission.ENTER_RESULTS),
    button("t/<slug:pk>/advance/", desk.advance, "advance"),
    button("t/<slug:pk>/retry/", desk.retry, "retry"),
    scripted("m/<slug:pk>/entry/", desk.entry, "entry", Permission.ENTER_RESULTS),
    page("t/<slug:pk>/take-back/", desk.take_back, "take_back"),
    page("t/<slug:pk>/end/", rulings.end, "end"),
    page("t/<slug:pk>/matches/", matches.matches, "matches", Permission.SEE_CLUB),
    read_only("t/<slug:pk>/standings/", rulings.standings, "standings", Permission.SEE_CLUB),
    read_only("t/<slug:pk>/bracket/", rulings.bracket, "standings_bracket", Permission.SEE_CLUB),
    page("m/<slug:pk>/players/", matches.lineup, "match_players"),
    page("r/<slug:pk>/date/", matches.round_date, "round_date"),
    page("m/<slug:pk>/date/", matches.match_date, "match_date"),
    page("m/<slug:pk>/", matches.match_sheet, "match", Permission.ENTER_RESULTS),
    page("t/<slug:pk>/ties/", rulings.ties, "ties"),
    button("t/<slug:pk>/ties/reopen/", rulings.reopen, "reopen_tie"),
    page("entrant/<slug:pk>/adjustments/", rulings.adjustments, "entrant_adjustments"),
]
