from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.factories import (
    beat,
    drawn,
    finish,
    make_club,
    make_tournament,
    match_of,
    play_out,
    send,
)
from tests.helpers.reading import words_on
from tests.selection import one_in
from tournaments.models import Match, Round

pytestmark = pytest.mark.usefixtures("db")

TOURNAMENT_PAGES = ["tournament", "bracket", "matches", "standings"]


def test_home_says_how_to_set_up_a_site_with_no_club(client):
    assert "open the one-time link" in client.get("/").text


def test_home_goes_straight_to_the_only_club(client, club):
    assert client.get("/").url == f"/c/{club.pk}/"


def test_home_lists_several_clubs(client):
    clubs = [make_club("Bar Sport"), make_club("Dopolavoro")]
    page = client.get("/").text
    assert all(f'/c/{club.pk}/">{club.name}' in page for club in clubs)


def test_a_club_lists_its_own_tournaments_with_those_in_play_first(club):
    drawn(2, club=club, details={"name": "Tonight"})
    make_tournament(3, club=club, details={"name": "Easter"})
    make_tournament(details={"name": "Elsewhere"})
    page = words_on("club", club)
    assert (
        "Being played now Tonight Briscola · Singles · 2 entrants Coming tournaments Easter" in page
    )
    assert "Elsewhere" not in page


@pytest.mark.parametrize("page", ["club", "match", "round", "draw", *TOURNAMENT_PAGES])
def test_an_unknown_id_is_not_found(client, page):
    assert client.get(reverse(f"public:{page}", args=["nothing"])).status_code == 404


def test_before_the_draw_the_entrants_are_shown_and_the_rest_is_promised():
    tournament = make_tournament(["Rossi", "Bianchi"])
    assert "2 entrants Rossi Bianchi" in words_on("tournament", tournament)
    for page in ["bracket", "matches", "standings"]:
        assert "will appear here after the draw" in words_on(page, tournament)


def test_a_running_tournament_shows_its_tables_and_then_who_is_next():
    tables, next_up = words_on("tournament", drawn(3)).split("Next to play")
    assert "At the tables Semi-finals · Match 2 Table 1 E2 E3" in tables
    assert next_up.startswith(" Final · Match 3 E1 Winner of match 2")


def test_a_round_robin_shows_only_the_coming_round_as_next():
    page = words_on("tournament", drawn(6, format="round-robin"))
    assert [page.count(f"Round {number} ·") for number in (1, 2, 3)] == [3, 3, 0]


def test_a_finished_tournament_shows_its_champion_and_placings():
    page = words_on("tournament", finish(drawn(4)))
    assert "The tournament goes to E1 Final placings 1 E1 2 E2 3 E3 3 E4" in page


@pytest.mark.parametrize(("month", "utc_hour"), [(7, 19), (1, 20)])
def test_a_start_at_nine_in_rome_reads_nine_everywhere(month, utc_hour):
    start = datetime(2027, month, 9, utc_hour, tzinfo=UTC)
    tournament = drawn(2, details={"starts_at": start, "time_zone": "Europe/Rome"})
    Round.objects.update(starts_at=start)
    subjects = {"club": tournament.club, "match": Match.objects.get()}
    for page in ["club", "tournament", "matches", "match"]:
        words = words_on(page, subjects.get(page, tournament))
        assert "2027, 21:00" in words
        assert f"{utc_hour}:00" not in words


def test_a_match_with_a_date_of_its_own_shows_it():
    tournament = drawn(2, details={"time_zone": "America/New_York"})
    Match.objects.update(starts_at=datetime(2027, 1, 10, 1, 30, tzinfo=UTC))
    assert "Saturday 9 January 2027, 20:30" in words_on("matches", tournament)


def test_the_bracket_has_every_match_once_and_the_third_place_apart(client):
    tournament = drawn(23, third_place=True)
    response = client.get(reverse("public:bracket", args=[tournament.pk]))
    assert [[c.round_name for c in tree.column_heads] for tree in response.context["trees"]] == [
        ["Round 1", "Round of 16", "Quarter-finals", "Semi-finals", "Final"],
        ["Third place"],
    ]
    assert [response.text.count(f'id="match-{m.pk}"') for m in Match.objects.all()] == [1] * 32
    assert response.text.count("goes through") == 9


def test_the_standings_say_what_settled_a_tie():
    tournament = drawn(["A", "B", "C", "D"], format="round-robin", tiebreaks=["head-to-head"])
    for winner, loser in ["BA", "AC", "AD", "BC", "DB", "CD"]:
        beat(tournament, winner, loser)
    assert "Level on 2 wins; ahead on head-to-head" in words_on("standings", tournament)


def test_a_match_puts_each_kind_of_game_into_words():
    match = send(match_of(drawn(2, best_of=3), "E1"), 74, 60, 0, {"awarded": 0})
    page = words_on("match", match)
    assert "E1 wins the match." in page
    assert (
        "1 74 ✓ 46 2 60 60 Patta: the game is replayed 3 0 120 ✓ Cappotto: all 120 points "
        "4 ✓ – Awarded by the referee Total 74 166"
    ) in page


@pytest.mark.parametrize(
    ("games", "forfeit", "verdict"),
    [
        ([], [0], "E2 wins by forfeit."),
        ([70], [0], "E2 wins: the other side retired."),
        ([], [0, 1], "Nobody wins: both sides forfeited."),
    ],
)
def test_a_forfeit_is_told_in_words_with_no_invented_points(games, forfeit, verdict):
    page = words_on("match", send(match_of(drawn(2, best_of=3), "E1"), *games, forfeit=forfeit))
    assert verdict in page
    assert "120" not in page


def test_markup_in_a_name_stays_text():
    name = "<b>Assi</b>"
    tournament = finish(drawn([name, "Re"]))
    for page in TOURNAMENT_PAGES:
        assert name in words_on(page, tournament)
    assert f"{name} wins the match" in words_on("match", Match.objects.get())


@pytest.mark.parametrize("stage_format", one_in(3, ["knockout", "double-knockout", "round-robin"]))
@pytest.mark.parametrize("prepare", [lambda tournament: tournament, play_out, finish])
def test_a_larger_field_costs_no_more_queries(stage_format, prepare):
    def queries(entrants):
        tournament = prepare(drawn(entrants, format=stage_format))
        with CaptureQueriesContext(connection) as captured:
            for page in TOURNAMENT_PAGES:
                words_on(page, tournament)
        return len(captured)

    assert queries(7) == queries(3)
