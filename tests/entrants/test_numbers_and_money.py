"""Entrants' numbers, the fee, the prizes, and how long a table has waited."""

import json
from datetime import timedelta
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone, translation

from tests.factories import (
    drawn,
    enter,
    entrant,
    favourite_wins,
    finish,
    fresh,
    make_tournament,
    match_of,
    playable,
    send,
    win,
)
from tests.fixtures.make import BACKUP
from tests.helpers.api_client import Api
from tests.helpers.reading import words_on
from tournaments.archives.services import export_tournament, import_tournament
from tournaments.entrants import services
from tournaments.exports.tables import export
from tournaments.lists.rows import Source
from tournaments.lists.services import import_entrants
from tournaments.models import Standings, Tournament
from tournaments.phones.own_page import place_of
from tournaments.play.attendance.services import withdraw
from tournaments.play.matches.cards import match_card
from tournaments.play.ranking.rows import prizes_won
from tournaments.play.words.money import euros
from tournaments.players.anonymising import anonymise_player
from tournaments.players.services import PlayerChoice
from tournaments.seasons.services import create_next_week
from tournaments.setup.forms.money import PrizesField
from tournaments.setup.services import update_tournament
from tournaments.web.amounts import EurosField
from tournaments.web.refusals import Refusal

MONEY = {"fee": Decimal("7.50"), "place_prizes": ["Ham", "Cheese", "Wine"]}


def numbers(tournament):
    return list(tournament.entrants.values_list("number", flat=True))


def prizes(tournament):
    won = prizes_won(fresh(tournament))
    return {one.number: str(won[one.pk]) for one in tournament.entrants.all() if one.pk in won}


def test_a_number_outlasts_seeding_and_removals_and_is_never_given_twice(db):
    tournament = make_tournament(3)
    services.remove_entrant(entrant(tournament, "E2"), actor=None)
    services.order_entrants(tournament, [entrant(tournament, "E3").pk], actor=None)
    enter(tournament, "E4")
    assert numbers(tournament) == [3, 1, 4]
    with pytest.raises(Refusal, match="already has number 3"):
        services.update_entrant(entrant(tournament, "E4"), number=3, actor=None)
    services.update_entrant(entrant(tournament, "E4"), number=9999, actor=None)
    enter(tournament, "E5")
    assert numbers(tournament) == [3, 1, 9999, 2]


def test_the_form_gives_the_next_number_or_the_typed_one(desk, club):
    tournament = make_tournament(1, club=club)
    here = reverse("organiser:entrants", args=[tournament.pk])
    desk.post(here, {"player_1": "Ugo", "number": "40"})
    desk.post(here, {"player_1": "Eva"})
    assert "already has number 40" in desk.post(here, {"player_1": "Leo", "number": "40"}).text
    desk.post(reverse("organiser:entrant", args=[entrant(tournament, "Ugo").pk]), {"player_1": "U"})
    assert numbers(tournament) == [1, 40, 41]


@pytest.mark.parametrize(
    "page",
    ["tournament", "names", "bracket", "standings", "screen", "print_slips"],
)
def test_the_number_stands_before_the_name(db, page):
    tournament = drawn(2)
    words_on(page, tournament)
    services.update_entrant(entrant(tournament, "E2"), number=17, actor=None)
    assert "#17 E2" in words_on(page, tournament, numbers=True)


def test_an_imported_list_keeps_the_numbers_that_are_free(db):
    tournament = make_tournament(1)
    text = "Giocatore;Numero d'iscrizione\nUgo;12\nEva;1\nLeo;12"
    import_entrants(tournament, Source(text), actor=None)
    assert numbers(tournament) == [1, 12, 13, 14]


def test_the_first_releases_entrants_are_numbered_in_the_order_of_the_list(db):
    call_command("restore", str(BACKUP))
    restored = Tournament.objects.filter(entrants__isnull=False).distinct()
    content = BACKUP.with_name("tournament-1.json").read_bytes()
    assert "number" not in json.loads(content)["entrants"][0]
    for tournament in [*restored, import_tournament(restored[0].club, content, actor=None)]:
        assert numbers(tournament) == list(range(1, tournament.entrants.count() + 1))


def test_next_week_an_export_and_a_backup_carry_it_all(club, tmp_path):
    source = drawn(2, club=club, details=MONEY)
    services.update_entrant(entrant(source, "E1"), number=8, actor=None)
    create_next_week(source, with_entrants=True, actor=None)
    imported = import_tournament(club, export_tournament(source)[1], actor=None)
    call_command("backup", str(tmp_path / "all.zip"))
    call_command("restore", str(tmp_path / "all.zip"), "--replace")
    carried = [(one.fee, one.place_prizes, numbers(one)) for one in Tournament.objects.all()]
    assert carried == [(*MONEY.values(), [8, 2])] * 3
    assert playable(imported)[0].called_at == playable(source)[0].called_at


def test_the_takings_keep_a_withdrawals_fee_and_charge_half_to_someone_alone(desk, organiser, club):
    tournament = make_tournament(4, club=club, variant="pairs", details=MONEY)
    services.add_entrants(tournament, [services.Entry([PlayerChoice("U")], alone=True)], actor=None)
    for name in ("E1", "E2"):
        services.update_entrant(entrant(tournament, name), paid=True, actor=None)
    for name in ("E2", "E3"):
        withdraw(entrant(tournament, name), actor=None)
    takings = Api(organiser).get(f"tournaments/{tournament.pk}/takings/")
    assert (takings["taken"], takings["owed"]) == (15, 11.25)
    assert [(debt["number"], debt["amount"]) for debt in takings["debts"]] == [(4, 7.5), (5, 3.75)]
    for page in ("entrants", "room_check_in"):
        text = desk.get(reverse(f"organiser:{page}", args=[tournament.pk])).text
        assert "Takings: €15<" in text
        assert "Still owed: €11.25" in text


def test_amounts_are_written_and_typed_the_italian_way():
    with translation.override("it"):
        assert euros(Decimal("1250.5")) == "1.250,50 €"
    assert {EurosField().clean(typed) for typed in ("7,50", "€ 7.5", "7,5 euro")} == {
        Decimal("7.5")
    }


@pytest.mark.parametrize("fee", [-1, 1.005, 10_000, "5", True])
def test_a_fee_that_cannot_be_is_refused(organiser, club, fee):
    path = f"tournaments/{make_tournament(club=club).pk}/"
    assert Api(organiser).codes(400, "PATCH", path, {"fee": fee})


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Ham\r\n\r\n2 salami\r\n1.000 euro", ["Ham", "2 salami", "1.000 euro"]),
        ("1° premio: Ham\n2. 200 €\n3°-4° Wine", ["Ham", "200 €", "Wine", "Wine"]),
        ("1st Ham\n2° e 3° classificato - Wine", ["Ham", "Wine", "Wine"]),
    ],
)
def test_prizes_are_read_as_a_regulation_lists_them(typed, read):
    field = PrizesField()
    assert field.clean(typed) == field.clean(field.prepare_value(read)) == read


def test_a_prize_out_of_its_place_is_refused():
    with pytest.raises(ValidationError, match="place 2"):
        PrizesField().clean("1° Ham\n3° Wine")


@pytest.mark.parametrize(
    ("lower_prizes", "for_third"),
    [
        (["Wine", "Wine"], "Wine"),
        (["Wine", "Beer"], "Wine + Beer, shared among 2"),
        (["Wine"], "Wine, shared among 2"),
    ],
)
def test_those_who_share_a_place_share_its_prizes(db, lower_prizes, for_third):
    tournament = drawn(8, details={"place_prizes": ["Ham", "Cheese", *lower_prizes]})
    assert prizes(tournament) == {}
    finish(tournament, favourite_wins)
    assert prizes(tournament) == {1: "Ham", 2: "Cheese", 3: for_third, 4: for_third}


@pytest.mark.parametrize("page", ["tournament", "standings", "screen", "print_standings"])
@pytest.mark.parametrize("format_", ["knockout", "round-robin"])
def test_a_prize_follows_a_correction_and_a_change_of_prizes(db, page, format_):
    tournament = finish(drawn(2, format=format_, details=MONEY), favourite_wins)
    assert "E1 Prize: Ham" in words_on(page, tournament)
    final = match_of(tournament, "E1")
    win(final, 1 - final.winner, confirm=True)
    update_tournament(tournament, {"place_prizes": ["Cup"]}, actor=None)
    words = words_on(page, tournament)
    assert ("E2 Prize: Cup" in words, words.count("Prize:")) == (True, 1)


def test_a_winners_phone_and_the_spreadsheets_have_the_prize_and_the_numbers(db):
    tournament = finish(drawn(2, details=MONEY), favourite_wins)
    assert str(place_of(entrant(tournament, "E2"), Standings.OVERALL).prize) == "Cheese"
    ends = {"standings": ";2;Cheese;;;Briscola", "matches": ";1;2;Briscola", "entrants": ";2"}
    for subject, end in ends.items():
        content = export(tournament, subject, "csv", private=False)[1]
        assert content.decode().splitlines()[-1].rstrip(";").endswith(end)


def test_anonymising_clears_a_name_from_the_prizes(db):
    tournament = make_tournament(["Ugo Verdi"], details={"place_prizes": ["Ugo Verdi's wine"]})
    anonymise_player(tournament.club.players.get(), actor=None)
    assert "Verdi" not in fresh(tournament).place_prizes[0]


def test_the_advert_gives_an_address_only_if_it_works_from_the_street(db, settings):
    details = MONEY | {"starts_at": "2030-06-21T19:00Z", "prizes": "A spoon for the last"}
    tournament = make_tournament(variant="pairs", details=details)
    words = words_on("print_advert", tournament)
    for fact in ("21 June 2030, 21:00", "€7.50 a pair", "2. Cheese", "A spoon for the last"):
        assert fact in words
    assert "/t/" not in words
    settings.PUBLIC_URL = "https://club.example"
    assert f"https://club.example/t/{tournament.pk}/" in words_on("print_advert", tournament)


def test_a_table_waits_from_its_call_or_the_set_time_until_its_first_game(db):
    tournament = drawn(4, details={"tables": 1})
    (first,), before = playable(tournament), timezone.now()
    assert match_card(first).waiting_since <= before
    assert match_card(send(first, 70)).waiting_since is None
    win(first)
    (second,) = playable(tournament)
    assert match_card(second).waiting_since > before
    update_tournament(tournament, {"starts_at": before + timedelta(hours=2)}, actor=None)
    assert match_card(playable(tournament)[0]).waiting_since == before + timedelta(hours=2)
