"""Matches that are put off, brought forward, or left to be arranged."""

from datetime import UTC, datetime, timedelta

import pytest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from tests.factories import beat, entrant, fresh, make_club, make_tournament, match_of, send, step
from tests.helpers.reading import words_on
from tournaments.archives.services import export_tournament, import_tournament
from tournaments.calendars.selectors import calendar_of
from tournaments.phones.own_page import situation_of
from tournaments.play.attendance.services import withdraw
from tournaments.play.job import catch_up
from tournaments.results.rounds import tables_in_play
from tournaments.setup.scheduling import schedule
from tournaments.web.jobs import overdue_jobs

TEXT = """Matchday 1, 21/03/2030
Torre - Borgo, 21:30
Ponte - Valle, 20:30

Matchday 2, 28/03/2030 21:00
Torre - Ponte
Borgo - Valle"""
FIRST, SECOND = ["Ponte Valle", "Torre Borgo"], ["Torre Ponte", "Borgo Valle"]


def type_in(desk, tournament, text):
    page = reverse("organiser:match_calendar", args=[tournament.pk])
    assert desk.post(page, {"text": text}).status_code == 302


@pytest.fixture
def league(club, desk):
    teams = ["Torre", "Borgo", "Ponte", "Valle"]
    tournament = make_tournament(teams, club=club, variant="pairs", format="calendar")
    type_in(desk, tournament, TEXT)
    return step(tournament)


@pytest.fixture
def called_on(league, monkeypatch):
    def called(month, day, hour=19):
        now = datetime(2030, month, day, hour, tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: now)
        for _task, pk in overdue_jobs():
            catch_up(pk)
        assert overdue_jobs() == []
        return [" ".join(card.side_names) for card in tables_in_play(fresh(league))]

    return called


def events(client, tournament, name):
    feed = client.get(f"/entrants/{entrant(tournament, name).pk}/calendar.ics")
    return {str(event["uid"]): event for event in Calendar.from_ical(feed.content).events}


def test_the_day_decides_what_is_called_with_no_write(called_on):
    assert called_on(3, 20) == []
    assert called_on(3, 21) == FIRST
    assert called_on(3, 22, hour=1) == FIRST
    assert called_on(3, 28) == SECOND


def test_a_match_put_off_holds_up_nothing(league, called_on):
    match = match_of(league, "Torre", "Borgo")
    schedule(match, starts_at=datetime(2030, 4, 10, 19, tzinfo=UTC), actor=None)
    assert called_on(3, 21) == ["Ponte Valle"]
    assert called_on(3, 28) == SECOND
    assert situation_of(entrant(fresh(league), "Torre")).next.card.side_names == ["Torre", "Ponte"]
    assert "Torre Borgo" in called_on(4, 10)


def test_a_match_left_half_played_does_not_hold_up_the_next_matchday(league, called_on):
    called_on(3, 21)
    send(match_of(league, "Torre", "Borgo"), 70)
    assert set(SECOND) <= set(called_on(3, 28))
    assert situation_of(entrant(fresh(league), "Torre")).next.card.side_names == ["Torre", "Ponte"]


def test_a_matchday_keeps_its_hours_over_summer_time(league, desk):
    page = reverse("organiser:round_date", args=[match_of(league, "Torre", "Borgo").round_id])
    desk.post(page, {"starts_at": "2030-04-04T20:30"})
    starts = [one.starts_at.astimezone(league.zone) for one in calendar_of(league.stages.get())]
    assert [f"{start:%d/%m %H:%M}" for start in starts[:2]] == ["04/04 21:30", "04/04 20:30"]


def test_a_whole_matchday_is_put_off_and_arranged(league):
    round_ = match_of(league, "Torre", "Ponte").round
    new = round_.starts_at + timedelta(days=20, hours=-2)
    schedule(round_, to_be_arranged=True, actor=None)
    assert [one.starts_at for one in calendar_of(league.stages.get())[2:]] == [None, None]
    schedule(round_, starts_at=new, actor=None)
    assert [one.starts_at for one in calendar_of(league.stages.get())[2:]] == [new, new]


def test_to_be_arranged_is_shown_and_kept(league, desk, client):
    page = reverse("organiser:match_date", args=[match_of(league, "Torre", "Borgo").pk])
    desk.post(page, {"to_be_arranged": "on"})
    typed = desk.get(reverse("organiser:match_calendar", args=[league.pk])).context["form"]
    type_in(desk, league, typed["text"].value().replace("28/03", "29/03"))
    for name in ("matches", "print_calendar"):
        assert "Date to be arranged" in words_on(name, league)
    matches = reverse("organiser:matches", args=[league.pk])
    assert page in desk.get(matches).text
    assert [one.get("status") for one in events(client, league, "Torre").values()] == [
        "CANCELLED",
        None,
    ]
    copy = import_tournament(make_club(), export_tournament(fresh(league))[1], actor=None)
    assert match_of(copy, "Torre", "Borgo").to_be_arranged
    desk.post(page, {"to_be_arranged": "on", "starts_at": "2030-05-01T21:00"})
    assert page not in desk.get(matches).text


def test_entries_keep_their_identity_when_the_calendar_is_typed_again(league, desk, client):
    before = events(client, league, "Torre")
    moved = TEXT.replace("Torre - Borgo, 21:30\n", "") + "\nMatchday 3, 4/4/2030\nBorgo - Torre"
    type_in(desk, league, moved)
    assert events(client, league, "Torre").keys() == before.keys()
    alone = client.get(f"/m/{match_of(league, 'Torre', 'Borgo').pk}/calendar.ics")
    assert str(Calendar.from_ical(alone.content).events[0]["uid"]) == next(iter(before))


def test_the_printed_calendar_marks_results_and_forfeits(league):
    beat(league, "Torre", "Borgo")
    withdraw(entrant(league, "Valle"), actor=None)
    words = words_on("print_calendar", league)
    assert words.count("Forfeit") == 2
    assert "goes to Torre 2-0" in words


@pytest.mark.parametrize("given_up", [False, True])
def test_a_matchday_moves_though_one_of_its_matches_never_had_a_date(league, desk, given_up):
    text = "Matchday 1\nTorre - Borgo, 21/03/2030 21:30\nPonte - Valle"
    type_in(desk, league, text if given_up else f"{text}, to be arranged")
    if given_up:
        withdraw(entrant(league, "Valle"), actor=None)
    page = reverse("organiser:round_date", args=[match_of(league, "Torre", "Borgo").round_id])
    desk.post(page, {"starts_at": "2030-03-23T21:30"})
    start = match_of(league, "Torre", "Borgo").starts_at.astimezone(league.zone)
    assert f"{start:%d/%m %H:%M}" == "23/03 21:30"


def test_a_shared_matchday_is_listed_by_the_hour(league, client):
    round_ = match_of(league, "Torre", "Borgo").round_id
    text = client.get(f"/api/v1/rounds/{round_}/summary.txt").text
    assert text.index("Ponte") < text.index("Torre")


def test_the_desk_says_that_a_date_holds_play_up_and_leads_to_it(league, desk):
    match = match_of(league, "Ponte", "Valle")
    date_page = reverse("organiser:match_date", args=[match.pk])
    page = desk.get(f"/desk/t/{league.pk}/").text
    assert "Nothing is left to play today" in page
    assert date_page in page
    assert "Ponte \N{EN DASH} Valle" in desk.get(date_page).text
    schedule(match, starts_at=timezone.now(), actor=None)
    assert "Nothing is left to play today" not in desk.get(f"/desk/t/{league.pk}/").text


def test_a_phone_keeps_a_match_with_no_date_in_sight(league):
    schedule(match_of(league, "Torre", "Borgo"), to_be_arranged=True, actor=None)
    situation = situation_of(entrant(fresh(league), "Torre"))
    context = {"situation": situation, "next": situation.next, "tournament": league}
    page = render_to_string("phones/now.html", context)
    assert situation.next.card.side_names == ["Torre", "Ponte"]
    assert "Put off, with no date yet: Torre \N{EN DASH} Borgo" in page
