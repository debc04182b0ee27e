from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from tests.factories import (
    drawn,
    entrant,
    finish,
    fresh,
    make_tournament,
    play_out,
    playable,
    step,
    win,
)
from tests.helpers.reading import words_on
from tests.selection import one_in
from tournaments.models import Tournament
from tournaments.play.matches.cards import match_cards
from tournaments.results.brackets import bracket_trees, live_parts

pytestmark = pytest.mark.usefixtures("db")

GROUPS = {"format": "round-robin", "groups": 2, "tiebreaks": ["lot"]}
SHEETS = ["tables", "slips", "blank_slips", "bracket", "standings", "poster"]
PAGES = ["screen", *(f"print_{sheet}" for sheet in SHEETS)]


def post(desk, route, tournament, **data):
    return desk.post(reverse(f"organiser:room_{route}", args=[tournament.pk]), data)


def minutes_left(tournament):
    return round((fresh(tournament).clock_ends_at - timezone.now()) / timedelta(minutes=1))


@pytest.mark.parametrize(
    "options",
    one_in(
        2,
        [
            {"format": "knockout", "third_place": True, "consolation": True},
            {"format": "double-knockout"},
            {"format": "swiss", "rounds": 1},
            {"format": "baraonda", "variant": "pairs", "rounds": 1},
            {"format": "tables", "variant": "chiamata", "rounds": 1, "games": 1},
            {"stages": [GROUPS, {"format": "knockout"}]},
        ],
    ),
)
def test_names_stay_text_on_every_page_before_during_and_after_play(options):
    names = ["<b>Assi</b>", *"ABCDEF"]
    for tournament in (make_tournament(names, **options), drawn(names, **options)):
        pages = {page: words_on(page, tournament) for page in PAGES}
        assert "<b>Assi</b>" in pages["screen"]
    assert "<b>Assi</b>" in pages["print_tables"]
    finish(tournament)
    pages = {page: words_on(page, tournament) for page in PAGES}
    assert "<b>Assi</b>" in pages["print_standings"]
    assert "Final placings" in pages["screen"]


@pytest.mark.parametrize("format_", ["double-knockout", "swiss"])
def test_no_page_makes_more_queries_for_a_larger_field(desk, club, format_):
    def queries(entrants):
        pk = drawn(entrants, club=club, format=format_).pk
        with CaptureQueriesContext(connection) as made:
            for route in [*(f"public:{page}" for page in PAGES), "organiser:room_cards"]:
                assert desk.get(reverse(route, args=[pk])).status_code == 200
        return len(made)

    assert queries(128) <= queries(16)


def test_a_draw_in_review_is_neither_on_the_screen_nor_on_paper():
    tournament = drawn(4, details={"pace": "review"})
    assert "At the tables" not in words_on("screen", tournament)
    for page in ("print_tables", "print_slips", "print_bracket"):
        assert "E1" not in words_on(page, tournament)


def test_the_screen_tells_the_time_on_a_304_and_follows_its_address(client, settings):
    url = reverse("public:screen", args=[drawn(4).pk])
    headers = {"If-None-Match": client.get(url)["ETag"]}
    unchanged = client.get(url, headers=headers)
    assert unchanged.status_code == 304
    assert unchanged["Server-Time"].startswith(str(timezone.now().year))
    settings.PUBLIC_URL = "https://briscola.example"
    assert "https://briscola.example/t/" in client.get(url, headers=headers).text


def test_a_private_tournament_shows_no_code_that_leads_nowhere(desk, club):
    for visibility, has_code in [("unlisted", True), ("private", False)]:
        tournament = drawn(2, club=club, details={"visibility": visibility})
        for page in ("screen", "print_poster"):
            html = desk.get(reverse(f"public:{page}", args=[tournament.pk])).text
            assert ('class="qr"' in html) == has_code


def test_only_the_organiser_is_told_why_phones_cannot_connect(desk, club):
    pk, laptop = drawn(2, club=club).pk, {"Host": "localhost"}
    screen = desk.get(reverse("public:screen", args=[pk]), headers=laptop).text
    assert "Phones cannot reach" not in screen
    assert 'class="qr"' not in screen
    room = desk.get(reverse("organiser:room", args=[pk]), headers=laptop).text
    assert "Phones cannot reach" in room


def test_the_screen_keeps_a_score_on_one_line(client):
    tournament = drawn(2, details={"announcement": "<i>L'ultima</i> 70-50"})
    html = client.get(reverse("public:screen", args=[tournament.pk])).text
    assert '&lt;i&gt;L&#x27;ultima&lt;/i&gt; <span class="whole">70-50</span>' in html


def test_the_screens_bracket_leaves_finished_rounds_behind():
    def first_rounds():
        parts = live_parts(bracket_trees(match_cards(tournament)))
        return [part.column_heads[0].match.round.number for part in parts]

    tournament = drawn(32)
    assert first_rounds() == [1] * 4
    for match in playable(tournament):
        win(match)
    assert first_rounds() == [2] * 2


def test_qr_cards_are_for_the_club_alone_and_never_stored(desk, club):
    tournament = make_tournament(2, club=club)
    url = reverse("organiser:room_cards", args=[tournament.pk])
    response = desk.get(url)
    assert entrant(tournament, "E1").link_key in response.text
    assert "no-store" in response["Cache-Control"]
    assert Client().get(url).status_code == 302
    assert desk.get(reverse("organiser:room_cards", args=[drawn(2).pk])).status_code == 404


def test_the_organiser_starts_extends_and_stops_the_clock(desk, club):
    tournament = drawn(2, club=club)
    assert "not running" in post(desk, "extend_clock", tournament, minutes=5).text
    post(desk, "start_clock", tournament, minutes=30)
    post(desk, "extend_clock", tournament, minutes=5)
    assert minutes_left(tournament) == 35
    assert "runs until" in desk.get(reverse("organiser:room", args=[tournament.pk])).text
    Tournament.objects.update(clock_ends_at=timezone.now() - timedelta(minutes=20))
    post(desk, "extend_clock", tournament, minutes=5)
    assert minutes_left(tournament) == 5
    post(desk, "stop_clock", tournament)
    assert fresh(tournament).clock_ends_at is None
    assert "round clock: 5" in desk.get(reverse("organiser:history", args=[tournament.pk])).text


@pytest.mark.parametrize("format_", ["swiss", "round-robin", "knockout"])
def test_the_clock_ends_with_its_round(desk, club, format_):
    tournament = drawn(4, club=club, format=format_)
    post(desk, "start_clock", tournament, minutes=30)
    Tournament.objects.update(clock_ends_at=timezone.now() - timedelta(minutes=1))
    first, last = playable(tournament)
    win(first)
    assert 'id="clock"' in desk.get(reverse("public:screen", args=[tournament.pk])).text
    win(last)
    assert 'id="clock"' not in desk.get(reverse("public:screen", args=[tournament.pk])).text


@pytest.mark.parametrize("minutes_to_go", [-1, 10])
def test_a_clock_for_the_break_goes_into_the_next_round_only_if_running(desk, club, minutes_to_go):
    tournament = play_out(drawn(4, club=club, format="swiss"))
    post(desk, "start_clock", tournament, minutes=30)
    Tournament.objects.update(clock_ends_at=timezone.now() + timedelta(minutes=minutes_to_go))
    assert bool(step(tournament).clock_ends_at) == (minutes_to_go > 0)
    assert play_out(tournament).clock_ends_at is None


@pytest.mark.parametrize("minutes", ["", "0", "241", "2.5", "9" * 30])
def test_the_clock_says_which_minutes_it_takes(desk, club, minutes):
    response = post(desk, "start_clock", drawn(2, club=club), minutes=minutes)
    assert "from 1 to 240" in response.text


def test_an_announcement_goes_up_and_comes_down_and_a_long_one_is_kept_to_shorten(desk, club):
    tournament = drawn(2, club=club)
    post(desk, "announce", tournament, announcement="Pasta alle dieci")
    assert "x" * 201 in post(desk, "announce", tournament, announcement="x" * 201).text
    assert "Pasta alle dieci" in words_on("screen", tournament)
    post(desk, "announce", tournament, announcement="Pasta alle dieci", clear="")
    assert "Pasta" not in words_on("screen", tournament)
