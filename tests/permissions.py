"""Who may use each route. A line is a route, after its methods if they differ in who may."""

import re
from enum import Enum


class Who(Enum):
    ANYONE = "visitor entrant scorer organiser owner rival"
    ENTRANT = "entrant"
    SIGNED_IN = "scorer organiser owner rival"
    SCORERS = "scorer organiser owner"
    ORGANISERS = "organiser owner"
    OWNERS = "owner"
    ITS_HOLDER = "holder owner"  # of a thing of one account: here, the owner's
    AT_THE_COMPUTER = "computer"  # which no role is enough for

    def admits(self, caller):
        return caller in self.value.split()


PAGES = {
    Who.ANYONE: """
        /
        /healthz
        /language/
        /login/
        /logout/
        /rules/
        /rules/NAME/
        /friendly/
        /friendly/TOKEN/

        /setup/KEY/
        /login/KEY/
        /password/KEY/
        /join/KEY/
        /computer/enter/KEY/
        /computer/proof/KEY/
        /sign-up/KEY/
        /sign-up/KEY/change/

        /c/ID/
        /c/ID/honours/
        /c/ID/ratings/
        /player/ID/
        /season/ID/
        /season/ID/print/
        /season/ID/table.csv
        /season/ID/table.xlsx
        /d/ID/
        /m/ID/
        /r/ID/
        /t/ID/
        /entrants/ID/calendar.ics
        /m/ID/calendar.ics
        /r/ID/calendar.ics
        /r/ID/share/
        /r/ID/summary.png
        /r/ID/summary.pdf
        /season/ID/share/
        /season/ID/summary.png
        /season/ID/summary.pdf
        /t/ID/calendar.ics
        /t/ID/embed/
        /t/ID/share/
        /t/ID/summary.png
        /t/ID/summary.pdf
        /t/ID/bracket/
        /t/ID/hello/
        /t/ID/matches/
        /t/ID/names/
        /t/ID/regulation/
        /t/ID/screen/
        /t/ID/sign-up/
        /t/ID/standings/
        /t/ID/standings/ties/
        /t/ID/print/advert/
        /t/ID/print/blank-slips/
        /t/ID/print/bracket/
        /t/ID/print/calendar/
        /t/ID/print/poster/
        /t/ID/print/regulation/
        /t/ID/print/slips/
        /t/ID/print/standings/
        /t/ID/print/standings/ties/
        /t/ID/print/tables/
    """,
    Who.ENTRANT: """
        /play/ID/
        /play/ID/open/
        /play/ID/send/
    """,
    Who.SIGNED_IN: """
        /password/
        /desk/
        /desk/tokens/
        /desk/second-copy/
    """,
    Who.AT_THE_COMPUTER: """
        /computer/
        /computer/backup/
        /computer/hello/KEY/
        /computer/password/
        /computer/phones/
        /computer/restore/
        /computer/restored/
    """,
    Who.ITS_HOLDER: """
        /desk/token/ID/revoke/
    """,
    Who.SCORERS: """
        /desk/club/ID/web-site/status/
        /desk/t/ID/
        GET /desk/t/ID/matches/
        /desk/t/ID/standings/
        /desk/t/ID/bracket/
        /desk/m/ID/
        /desk/m/ID/entry/
    """,
    Who.ORGANISERS: """
        /desk/club/ID/bin/
        /desk/club/ID/history/
        /desk/club/ID/import-tournament/
        /desk/club/ID/new/
        /desk/club/ID/new/regulation/
        /desk/club/ID/plan/
        /desk/club/ID/players/
        /desk/club/ID/players/import/
        /desk/club/ID/seasons/
        /desk/club/ID/old-sites/forget/
        /desk/club/ID/old-sites/take-down/
        /desk/club/ID/site.zip
        /desk/club/ID/web-site/
        /desk/club/ID/web-site/stop/
        /desk/club/ID/web-site/trust/
        /desk/club/ID/web-site/try/
        /desk/bin/ID/restore/
        /desk/player/ID/
        /desk/player/ID/anonymise/
        /desk/player/ID/delete/
        /desk/player/ID/merge/
        /desk/season/ID/
        /desk/season/ID/delete/
        /desk/season/ID/evenings/
        /desk/season/ID/jokers/

        /desk/t/ID/advance/
        /desk/t/ID/calendar/
        /desk/t/ID/delete/
        /desk/t/ID/end/
        /desk/t/ID/history/
        POST /desk/t/ID/matches/
        /desk/t/ID/next-week/
        /desk/t/ID/next-year/
        /desk/t/ID/to-call/
        /desk/t/ID/retry/
        /desk/t/ID/season/
        /desk/t/ID/afterwards/
        /desk/t/ID/special-prizes/
        /desk/t/ID/announce/
        /desk/t/ID/settings/
        /desk/t/ID/settings/regulation/
        /desk/t/ID/take-back/
        /desk/t/ID/ties/
        /desk/t/ID/ties/reopen/
        /desk/m/ID/date/
        /desk/m/ID/players/
        /desk/r/ID/date/

        /desk/t/ID/archive.json
        /desk/t/ID/site.zip
        /desk/t/ID/affiliations.csv
        /desk/t/ID/affiliations.xlsx
        /desk/t/ID/entrants.csv
        /desk/t/ID/entrants.xlsx
        /desk/t/ID/matches.csv
        /desk/t/ID/matches.xlsx
        /desk/t/ID/standings.csv
        /desk/t/ID/standings.xlsx

        /desk/t/ID/entrants/
        /desk/t/ID/entrants/paste/
        /desk/t/ID/entrants/from/
        /desk/t/ID/entrants/from/follow/
        /desk/t/ID/entrants/from/unlink/
        /desk/t/ID/placings/
        /desk/t/ID/entrants/counter/
        /desk/t/ID/entrants/seeding/
        /desk/t/ID/entrants/seeding/rating/
        /desk/t/ID/entrants/teams/
        /desk/t/ID/entrants/urn/
        /desk/entrant/ID/
        /desk/entrant/ID/adjustments/
        /desk/entrant/ID/link/
        /desk/entrant/ID/link/renew/
        /desk/entrant/ID/miss-round/
        /desk/entrant/ID/move/
        /desk/entrant/ID/paid/
        /desk/entrant/ID/reenter/
        /desk/entrant/ID/remove/
        /desk/entrant/ID/return/
        /desk/entrant/ID/tick/
        /desk/entrant/ID/withdraw/
        /desk/sign-up/ID/approve/
        /desk/sign-up/ID/decline/

        /desk/t/ID/room/
        /desk/t/ID/room/announce/
        /desk/t/ID/room/cards/
        /desk/t/ID/room/certificates/
        /desk/t/ID/room/check-in/
        /desk/t/ID/room/clock/
        /desk/t/ID/room/clock/extend/
        /desk/t/ID/room/clock/stop/
        /desk/t/ID/room/leave-out/
        /desk/t/ID/room/links/
        /desk/t/ID/room/reporting/
        /desk/t/ID/room/sign-ups/
        /desk/t/ID/room/try/
    """,
    Who.OWNERS: """
        /desk/bin/ID/purge/
        /desk/club/ID/
        /desk/club/ID/another/
        /desk/club/ID/people/
        /desk/club/ID/status/
        /desk/invitation/ID/revoke/
        /desk/member/ID/
        /desk/member/ID/password/
        /desk/club/ID/people/link/
        /desk/member/ID/remove/
    """,
}

# Under /api/v1.
API = {
    Who.ANYONE: """
        /
        /docs/
        /schema/
        /games/friendly/
        /games/pile/
        /games/replay/

        /clubs/ID/honours/
        /clubs/ID/ratings/
        GET /clubs/ID/seasons/
        /clubs/ID/tournaments/
        /players/ID/profile/
        GET /seasons/ID/
        /seasons/ID/standings/
        /seasons/ID/standings.csv
        /seasons/ID/standings.xlsx

        GET /tournaments/ID/
        /tournaments/ID/draws/
        GET /tournaments/ID/entrants/
        /tournaments/ID/matches/
        /tournaments/ID/regulation/
        /tournaments/ID/rounds/
        GET /tournaments/ID/season/
        /tournaments/ID/standings/
        /tournaments/ID/affiliations.csv
        /tournaments/ID/affiliations.xlsx
        /tournaments/ID/entrants.csv
        /tournaments/ID/entrants.xlsx
        /tournaments/ID/matches.csv
        /tournaments/ID/matches.xlsx
        /tournaments/ID/standings.csv
        /tournaments/ID/standings.xlsx
        /tournaments/ID/summary.txt
        /tournaments/ID/summary.png
        /tournaments/ID/summary.pdf
        /tournaments/ID/calendar.ics
        /rounds/ID/summary.txt
        /rounds/ID/summary.png
        /rounds/ID/summary.pdf
        /rounds/ID/calendar.ics
        /seasons/ID/summary.txt
        /seasons/ID/summary.png
        /seasons/ID/summary.pdf
        /matches/ID/calendar.ics
        /entrants/ID/calendar.ics
        /draws/ID/replay/
        GET /entrants/ID/
        GET /entrants/ID/adjustments/
        GET /matches/ID/
        GET /matches/ID/players/
    """,
    Who.ENTRANT: """
        /play/ID/
        /play/ID/games/
        /play/ID/take-back/
    """,
    Who.SIGNED_IN: """
        /clubs/
        /tokens/
        GET /tournaments/
    """,
    Who.ITS_HOLDER: """
        /tokens/ID/
    """,
    Who.SCORERS: """
        /tournaments/ID/reports/
        /matches/ID/reports/accept/
        /matches/ID/reports/dismiss/
        /matches/ID/result/
        /matches/ID/revisions/
    """,
    Who.ORGANISERS: """
        /clubs/ID/bin/
        /clubs/ID/history/
        /clubs/ID/old-sites/
        /clubs/ID/old-sites/forget/
        /clubs/ID/old-sites/take-down/
        /clubs/ID/planner/
        /clubs/ID/publication/
        /clubs/ID/publication/stop/
        /clubs/ID/publication/trust/
        /clubs/ID/publication/try/
        /clubs/ID/site.zip
        /clubs/ID/players/
        /clubs/ID/players/import/
        /clubs/ID/players/import/preview/
        POST /clubs/ID/seasons/
        /clubs/ID/tournaments/import/
        /bin/ID/restore/
        /players/ID/
        /players/ID/anonymise/
        /players/ID/duplicates/
        /players/ID/merge/
        PATCH DELETE /seasons/ID/
        /seasons/ID/jokers/
        /seasons/ID/jokers/take-back/

        POST /tournaments/
        PATCH /tournaments/ID/
        /tournaments/ID/advance/
        /tournaments/ID/calendar/
        /tournaments/ID/clock/
        /tournaments/ID/clock/extend/
        /tournaments/ID/delete/
        /tournaments/ID/end/
        /tournaments/ID/history/
        /tournaments/ID/next-week/
        /tournaments/ID/next-year/
        /tournaments/ID/to-call/
        /tournaments/ID/resume/
        /tournaments/ID/retry/
        PUT /tournaments/ID/season/
        /tournaments/ID/swap/
        /tournaments/ID/special-prizes/
        /tournaments/ID/special-prizes/give/
        /tournaments/ID/special-prizes/take-back/
        /tournaments/ID/prize-giving/
        /tournaments/ID/article.txt
        /tournaments/ID/take-back/
        /tournaments/ID/ties/
        /tournaments/ID/ties/reopen/
        /tournaments/ID/ties/settle/
        PATCH /matches/ID/
        PUT /matches/ID/players/
        /rounds/ID/

        /tournaments/ID/archive.json
        /tournaments/ID/site.zip

        /tournaments/ID/draw-teams/
        POST /tournaments/ID/entrants/
        /tournaments/ID/entrants/batch/
        /tournaments/ID/entrants/from/
        /tournaments/ID/entrants/from/follow/
        /tournaments/ID/entrants/from/unlink/
        /tournaments/ID/placings/
        /tournaments/ID/entrants/import/
        /tournaments/ID/entrants/import/preview/
        /tournaments/ID/leave-out-absent/
        /tournaments/ID/registrations/
        /tournaments/ID/seed/
        /tournaments/ID/seed-by-rating/
        /tournaments/ID/takings/
        PATCH DELETE /entrants/ID/
        POST /entrants/ID/adjustments/
        /entrants/ID/adjustments/take-back/
        /entrants/ID/check-in/
        /entrants/ID/link/
        /entrants/ID/link/renew/
        /entrants/ID/miss-round/
        /entrants/ID/reenter/
        /entrants/ID/return/
        /entrants/ID/withdraw/
        /registrations/ID/
        /registrations/ID/approve/
        /registrations/ID/cancel/
        /registrations/ID/decline/
    """,
    Who.OWNERS: """
        /bin/ID/purge/
        /clubs/ID/
        /clubs/ID/another/
        /clubs/ID/invitations/
        /clubs/ID/members/
        /clubs/ID/status/
        /invitations/ID/
        /members/ID/
        /members/ID/password-link/
    """,
}


def entries():
    """(route, methods or nothing for all of them, who)"""
    for prefix, table in (("", PAGES), ("/api/v1", API)):
        for who, lines in table.items():
            for *methods, path in filter(None, map(str.split, lines.splitlines())):
                yield prefix + path, methods, who


def name_of(route):
    return re.sub(r"<\w+:(\w+)>", lambda found: found[1].upper(), route.pattern).replace("PK", "ID")
