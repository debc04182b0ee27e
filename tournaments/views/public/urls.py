from django.urls import path

from tournaments.views.public import (
    clubs,
    draws,
    friendly,
    paper,
    rules,
    screen,
    seasons,
    sharing,
    sign_ups,
    tournaments,
)

EVERY_TIE = {"every_tie": True}
EMBEDDED = {"frame": "public/embedded.html"}
SHARED = {"tournament": "t", "round": "r", "season": "season"}

app_name = "public"
urlpatterns = [
    # Clubs, and what they remember
    path("", clubs.home, name="home"),
    path("c/<slug:pk>/", clubs.club, name="club"),
    path("season/<slug:pk>/", seasons.season, name="season"),
    path("season/<slug:pk>/print/", seasons.print_season, name="print_season"),
    path("season/<slug:pk>/table.csv", seasons.download_season, {"extension": "csv"}, "season_csv"),
    path(
        "season/<slug:pk>/table.xlsx", seasons.download_season, {"extension": "xlsx"}, "season_xlsx"
    ),
    path("player/<slug:pk>/", seasons.player, name="player"),
    path("c/<slug:pk>/ratings/", seasons.ratings, name="ratings"),
    path("c/<slug:pk>/honours/", seasons.honours, name="honours"),
    # A tournament
    path("t/<slug:pk>/", tournaments.overview, name="tournament"),
    path("t/<slug:pk>/bracket/", tournaments.bracket, name="bracket"),
    path("t/<slug:pk>/matches/", tournaments.matches, name="matches"),
    path("t/<slug:pk>/standings/", tournaments.standings, name="standings"),
    path("t/<slug:pk>/standings/ties/", tournaments.standings, EVERY_TIE, "standings_ties"),
    path("t/<slug:pk>/embed/", tournaments.standings, EMBEDDED, "standings_embedded"),
    path("t/<slug:pk>/regulation/", tournaments.regulation, name="regulation"),
    path("r/<slug:pk>/", tournaments.one_round, name="round"),
    path("m/<slug:pk>/", tournaments.match, name="match"),
    path("t/<slug:pk>/names/", tournaments.names, name="names"),
    path("d/<slug:pk>/", draws.draw, name="draw"),
    path("t/<slug:pk>/hello/", sign_ups.hello, name="hello"),
    path("t/<slug:pk>/sign-up/", sign_ups.sign_up, name="sign_up"),
    path("sign-up/<slug:key>/", sign_ups.status, name="sign_up_status"),
    path("sign-up/<slug:key>/change/", sign_ups.change, name="sign_up_change"),
    # For a chat or a calendar
    *(
        path(f"{start}/<slug:pk>/{end}", view, {"kind": kind}, f"{kind}_{view.__name__}")
        for kind, start in SHARED.items()
        for end, view in (("share/", sharing.share), ("summary.png", sharing.picture))
    ),
    path("t/<slug:pk>/calendar.ics", sharing.tournament_calendar, name="tournament_calendar"),
    path("r/<slug:pk>/calendar.ics", sharing.round_calendar, name="round_calendar"),
    path("m/<slug:pk>/calendar.ics", sharing.match_calendar, name="match_calendar"),
    # On the wall and on paper
    path("t/<slug:pk>/screen/", screen.screen, name="screen"),
    path("t/<slug:pk>/print/tables/", paper.tables, name="print_tables"),
    path("t/<slug:pk>/print/slips/", paper.slips, name="print_slips"),
    path("t/<slug:pk>/print/blank-slips/", paper.blank_slips, name="print_blank_slips"),
    path("t/<slug:pk>/print/bracket/", paper.bracket, name="print_bracket"),
    path("t/<slug:pk>/print/calendar/", paper.calendar, name="print_calendar"),
    path("t/<slug:pk>/print/standings/", paper.standings, name="print_standings"),
    path("t/<slug:pk>/print/standings/ties/", paper.standings, EVERY_TIE, "print_standings_ties"),
    path("t/<slug:pk>/print/advert/", paper.advert, name="print_advert"),
    path("t/<slug:pk>/print/poster/", paper.poster, name="print_poster"),
    path("t/<slug:pk>/print/regulation/", paper.regulation, name="print_regulation"),
    # Outside any tournament
    path("rules/", rules.rules, name="rules"),
    path("friendly/", friendly.set_up, name="friendly"),
    path("friendly/<str:token>/", friendly.keep_score, name="friendly_match"),
]
