"""Dolzago: the committee's six pairings play 11 games each, and are added up by district."""

import pytest
from django.test import Client
from django.urls import reverse

from tests import factories as f
from tests.helpers.api_client import Api
from tests.helpers.api_script import Event
from tests.helpers.reading import words_on
from tournaments.archives.format import write_archive
from tournaments.archives.selectors import archive_of
from tournaments.archives.services import import_tournament
from tournaments.models import Tournament
from tournaments.play.ranking.champions import champions
from tournaments.setup.forms.tournaments import KINDS, Beginning

STAGE = {"format": "calendar", "games": 11, "rank_by": "games-won"}
DISTRICTS = {"A": "Alto", "B": "Basso", "C": "Centro"}
RESULTS = {
    ("A1", "B1"): [7, 4],
    ("A2", "B2"): [6, 5],
    ("A3", "C1"): [6, 5],
    ("A4", "C2"): [1, 10],
    ("B3", "C3"): [8, 3],
    ("B4", "C4"): [5, 6],
}


# By hand: Centro 5 + 10 + 3 + 6, Basso 4 + 5 + 8 + 5, and Alto 7 + 6 + 6 + 1.
TABLE = [(1, "Centro", 24), (2, "Basso", 22), (3, "Alto", 20)]


class Dolzago:
    def __init__(self, organiser):
        self.api = api = Api(organiser)
        details = {"districts_compete": True, "place_prizes": ["Palio", "Salame"]}
        event = Event(api, 0, [STAGE], variant="pairs", hands_in="games-won", **details)
        pairs = sorted(name for pairing in RESULTS for name in pairing)
        ids = {one: event.enter(2, name=one, affiliation=DISTRICTS[one[0]])["id"] for one in pairs}
        matches = [{"round": 1, "sides": [ids[a], ids[b]]} for a, b in RESULTS]
        api.expect(200, "PUT", event.path + "calendar/", {"stage": 1, "matches": matches})
        event.advance()
        for match, line in zip(event.ready(), RESULTS.values(), strict=True):
            body = {"version": match["version"], "games_won": line}
            api.expect(200, "PUT", f"matches/{match['id']}/result/", body)
        assert event.advance()["state"] == "finished"
        self.path, self.ids, self.tournament = event.path, ids, Tournament.objects.get()

    def rows(self, query="?by=affiliation"):
        return self.api.get(f"{self.path}standings/{query}")["rows"]

    def table(self):
        return [(row["rank"], row["affiliation"], row["score"]) for row in self.rows()]

    def dock(self, pair, points):
        body = {"points": -points, "reason": "Ritardo", "for_district": True}
        return self.api.expect(201, "POST", f"entrants/{self.ids[pair]}/adjustments/", body)

    def move(self, pair, district):
        self.api.expect(200, "PATCH", f"entrants/{self.ids[pair]}/", {"affiliation": district})

    def shared(self, topic):
        page = Client().get(f"/t/{self.tournament.pk}/share/?topic={topic}")
        assert page.status_code == 200
        return page.text

    def champions(self):
        return [one.name for one in champions(f.fresh(self.tournament))]


@pytest.fixture
def dolzago(organiser):
    return Dolzago(organiser)


def test_the_district_with_most_games_wins_though_another_won_more_matches(dolzago, desk):
    tournament = dolzago.tournament
    assert dolzago.table() == TABLE
    assert [row["prize"] for row in dolzago.rows()] == ["Palio", "Salame", None]
    assert {row["prize"] for row in dolzago.rows("")} == {None}
    for page in ("tournament", "screen"):
        assert "The tournament goes to Centro" in words_on(page, tournament)
    assert "Those that end level share the place" in words_on("regulation", tournament)
    (honour,) = dolzago.api.get(f"clubs/{tournament.club_id}/honours/")["results"]
    assert (honour["districts"], len(honour["champions"])) == (["Centro"], 4)
    assert "Joint" not in words_on("honours", tournament.club)
    for page in ("desk", "room_certificates"):
        assert (
            "<h2>Centro</h2>" in desk.get(reverse(f"organiser:{page}", args=[tournament.pk])).text
        )


def test_a_districts_penalty_moves_no_pair_and_can_be_taken_back(dolzago):
    pairs, penalty = dolzago.rows(""), dolzago.dock("C1", 2)
    assert dolzago.rows("") == pairs
    assert dolzago.champions() == ["Basso", "Centro"]
    assert dolzago.rows()[0]["prize"] == "Palio + Salame, shared among 2"
    path = f"entrants/{dolzago.ids['C4']}/adjustments/take-back/"
    dolzago.api.expect(204, "POST", path, {"adjustment": penalty["id"]})
    assert dolzago.table() == TABLE


def test_a_penalty_is_given_from_the_standings(dolzago, desk):
    page = desk.get(reverse("organiser:standings", args=[dolzago.tournament.pk])).text
    address = reverse("organiser:entrant_adjustments", args=[dolzago.ids["C2"]]) + "?district"
    assert address in page
    typed = {"kind": "penalty", "points": "3", "reason": "Ritardo", "stage": 1}
    assert "Penalty of 3 points: Ritardo" in desk.post(address, typed, follow=True).text
    assert dolzago.champions() == ["Basso"]


def test_a_penalty_stays_with_the_district_through_moves_and_a_new_name(dolzago):
    dolzago.dock("C1", 1)
    dolzago.move("C1", "alto")
    assert dolzago.table() == [(1, "Alto", 25), (2, "Basso", 22), (3, "Centro", 18)]
    for pair in ("C2", "C1", "C3", "C4"):
        dolzago.move(pair, "Piazza")
    assert dolzago.table() == [(1, "Piazza", 23), *TABLE[1:]]


def test_its_file_and_next_weeks_copy_keep_the_rule(dolzago):
    dolzago.dock("C1", 3)
    assert Beginning.like(dolzago.tournament).details["districts_compete"]
    archive = write_archive(archive_of(f.fresh(dolzago.tournament)))
    copy = import_tournament(f.make_club("Altro"), archive, actor=None)
    assert [one.name for one in champions(f.fresh(copy))] == ["Basso"]


def test_districts_alone_do_not_take_the_title_from_a_pair(dolzago):
    dolzago.api.expect(200, "PATCH", dolzago.path, {"districts_compete": False})
    assert dolzago.champions() == ["C2"]
    kinds = {name: Beginning.of_kind(kind, None).details for name, kind in KINDS.items()}
    assert [name for name, details in kinds.items() if details["districts_compete"]] == [
        "districts"
    ]


def test_a_correction_changes_the_champion_on_the_shared_podium(dolzago):
    assert "🥇 Centro" in dolzago.shared("podium")
    match = f.match_of(dolzago.tournament, "A4", "C2")
    body = {"version": match.version, "games_won": [6, 5]}
    dolzago.api.expect(200, "PUT", f"matches/{match.pk}/result/", body)
    assert dolzago.table() == [(1, "Alto", 25), (2, "Basso", 22), (3, "Centro", 19)]
    assert "Basso" in dolzago.shared("standings")
    assert "🥇 Alto" in dolzago.shared("podium")


def test_a_district_that_bears_a_players_name_obeys_short_names(dolzago):
    tournament, club = dolzago.tournament, dolzago.tournament.club
    player = f.entrant(tournament, "C1").members.first().player
    dolzago.api.expect(200, "PATCH", f"players/{player.pk}/", {"name": "Mario Brambilla"})
    for pair in ("C1", "C2", "C3", "C4"):
        dolzago.move(pair, "Amici di Mario Brambilla")
    body = {"points": 1, "reason": "Per Mario Brambilla", "for_district": True}
    dolzago.api.expect(201, "POST", f"entrants/{dolzago.ids['C2']}/adjustments/", body)
    dolzago.api.expect(200, "PATCH", f"clubs/{club.pk}/", {"short_names": True})
    pages = dict.fromkeys(["tournament", "screen"], tournament) | {"honours": club}
    for page, subject in pages.items():
        words = words_on(page, subject)
        assert "Amici di" in words
        assert "Brambilla" not in words
    assert "Brambilla" not in dolzago.shared("podium") + dolzago.shared("standings")


def test_no_page_passes_the_pairs_table_off_as_the_tournaments(dolzago):
    for page in ("tournament", "standings", "print_standings"):
        words = words_on(page, dolzago.tournament)
        assert words.count("Clubs and districts") == 1
        districts, pairs = words.split("The entrants' placings")
        assert "Clubs and districts" in districts
        assert "Final placings" not in pairs


def test_pairs_level_at_the_top_are_not_said_to_tie_for_the_title(dolzago, desk):
    match = f.match_of(dolzago.tournament, "A1", "B1")
    body = {"version": match.version, "games_won": [10, 1]}
    dolzago.api.expect(200, "PUT", f"matches/{match.pk}/result/", body)
    for page in ("desk", "ties"):
        text = desk.get(reverse(f"organiser:{page}", args=[dolzago.tournament.pk])).text
        assert "It does not decide which club or district wins." in text
        assert "Level for first place" not in text


def test_the_history_names_the_penalised_district_after_the_pair_has_left_it(dolzago, desk):
    penalty = dolzago.dock("C1", 1)
    dolzago.move("C1", "Alto")
    path = f"entrants/{dolzago.ids['C4']}/adjustments/take-back/"
    dolzago.api.expect(204, "POST", path, {"adjustment": penalty["id"]})
    text = desk.get(reverse("organiser:history", args=[dolzago.tournament.pk])).text
    assert "Changed the total of “Centro”. Penalty of 1 point" in text
    assert "Took back a change to the total of “Centro”." in text
