"""Amounts paid, prizes that are shares of the takings, phones, and the counter's list."""

import json
import random
from decimal import Decimal
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import translation

from tests.factories import drawn, entrant, favourite_wins, finish, fresh, make_tournament
from tests.helpers.api_client import Api
from tests.helpers.reading import words_on
from tournaments.archives.services import export_tournament, import_tournament
from tournaments.entrants.services import Entry, add_entrants, draw_teams, update_entrant
from tournaments.exports.tables import export
from tournaments.lists.rows import Source
from tournaments.lists.services import import_entrants
from tournaments.play.ranking.rows import prizes_won
from tournaments.play.till import share_of, split_share, takings_of
from tournaments.players.anonymising import anonymise_player
from tournaments.players.services import PlayerChoice
from tournaments.setup.forms.money import PrizesField
from tournaments.setup.services import update_tournament
from tournaments.web.refusals import Refusal

PHONE = "333 5550100"


def pairs(count=1, club=None, **details):
    return make_tournament(count, club=club, variant="pairs", details={"fee": 10} | details)


def till(tournament):
    takings = takings_of(fresh(tournament))
    return takings.taken, takings.owed


def pay(tournament, name="E1", **said):
    update_entrant(entrant(tournament, name), actor=None, **said)
    return till(tournament)


def add(tournament, *names, **details):
    entry = Entry(list(map(PlayerChoice, names)), alone=len(names) == 1, **details)
    return add_entrants(tournament, [entry], actor=None)[0]


def test_a_tap_pays_the_rest_once_and_taking_it_back_leaves_the_partners_half(db):
    tournament = pairs()
    assert pay(tournament, amount_paid=Decimal(5)) == pay(tournament, paid=False) == (5, 5)
    assert pay(tournament, paid=True) == pay(tournament, paid=True) == (10, 0)
    assert pay(tournament, paid=False) == (5, 5)


def test_a_member_pays_less_and_owes_nothing(db):
    tournament = pairs()
    assert pay(tournament, amount_paid=Decimal(8), paid=True) == (8, 0)
    assert pay(tournament, paid=True) == (8, 0)


@pytest.mark.parametrize(
    ("change", "owed"), [({"fee": 15}, 25), ({"fee": None}, 0), ({"fee_per_player": True}, 35)]
)
def test_a_new_fee_changes_what_is_owed_and_never_what_was_taken(db, change, owed):
    tournament = pairs(3)
    pay(tournament, paid=True)
    pay(tournament, "E2", amount_paid=Decimal(5))
    update_tournament(tournament, change, actor=None)
    assert till(tournament) == (15, owed)


def test_a_tick_made_before_there_was_a_fee_is_a_full_payment(db):
    tournament = pairs(2, fee=None)
    pay(tournament, paid=True)
    update_tournament(tournament, {"fee": 12}, actor=None)
    assert till(tournament) == (12, 12)


@pytest.mark.parametrize("per_player", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_drawing_teams_changes_neither_the_takings_nor_the_debts(db, per_player, seed):
    tournament, lot = pairs(0, fee_per_player=per_player), random.Random(seed)
    for name in "ABCDEF":
        amount = lot.choice([None, Decimal(0), Decimal(3)])
        add(tournament, name, paid=lot.random() < 0.5, amount_paid=amount)
    before = till(tournament)
    draw_teams(tournament, actor=None)
    assert till(tournament) == before
    for team in tournament.entrants.all():
        update_entrant(team, paid=True, actor=None)
    assert till(tournament) == (sum(before), 0)


def test_the_partner_of_someone_who_came_alone_still_owes(db):
    tournament = pairs(0, fee_per_player=True)
    alone = add(tournament, "Ugo", paid=True)
    update_entrant(alone, players=[PlayerChoice("Ugo"), PlayerChoice("Eva")], actor=None)
    assert till(tournament) == (10, 10)


def test_a_stored_tick_is_a_full_payment(club):
    tournament = pairs(2, club)
    add(tournament, "Ugo")
    tournament.entrants.exclude(number=2).update(paid=True)
    archive = json.loads(export_tournament(fresh(tournament))[1])
    for record in archive["entrants"]:
        for name in ("amount_paid", "part_paid", "waived", "phone"):
            del record[name]
    imported = import_tournament(club, json.dumps(archive).encode(), actor=None)
    assert till(imported) == (15, 10)
    import_module("tournaments.migrations.0031_till").price_ticks(apps, None)
    assert till(tournament) == (15, 10)


def test_an_archive_and_the_private_spreadsheet_keep_amounts_and_phones(club):
    tournament = pairs(1, club)
    pay(tournament, amount_paid=Decimal("7.5"), phone=PHONE)
    copy = import_tournament(club, export_tournament(tournament)[1], actor=None)
    assert (till(copy), copy.entrants.get().phone) == ((7.5, 2.5), PHONE)
    sheets = [export(copy, "entrants", "csv", private=one)[1].decode() for one in (True, False)]
    assert [(PHONE in sheet, "Euros owed" in sheet) for sheet in sheets] == [(1, 1), (0, 0)]


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_spreadsheet_comes_back_with_the_same_money(club, language):
    source, target = pairs(0, club), pairs(0, club)
    add(source, "Ugo Neri", "Eva Blu", amount_paid=Decimal("7.5"), phone=PHONE)
    add(source, "Leo Bo", "Ada Re", amount_paid=Decimal(8), paid=True)
    with translation.override(language):
        sheet = export(source, "entrants", "csv", private=True)[1].decode("utf-8-sig")
    import_entrants(target, Source(sheet), actor=None)
    assert till(target) == till(source) == (15.5, 2.5)


def test_a_sum_under_paid_is_imported_as_that_sum(db):
    tournament = make_tournament(0, details={"fee": 10})
    import_entrants(tournament, Source("Giocatore;Pagato\nUgo;8 €\nEva;1\nLeo;0"), actor=None)
    assert till(tournament) == (18, 10)


@pytest.mark.parametrize("typed", ["7,50", "7.50 €", "€ 7,5"])
def test_the_counters_list_has_what_was_typed_with_an_entry(desk, club, typed):
    tournament = pairs(1, club)
    form = {"player_1": "Ugo", "player_2": "Eva", "phone": PHONE, "amount_paid": typed}
    listed = desk.post(reverse("organiser:entrants", args=[tournament.pk]), form, follow=True)
    assert "owes €2.50" in listed.text
    printed = desk.get(reverse("organiser:entrant_counter", args=[tournament.pk])).text
    assert PHONE in printed
    assert "€12.50" in printed.partition("counter-total")[2]


def test_a_page_opened_before_a_payment_does_not_undo_it(desk, club):
    tournament = pairs(0, club)
    address = reverse("organiser:entrant", args=[add(tournament, "Ugo", "Eva").pk])
    page = desk.get(address).text
    assert 'name="initial-paid"' in page
    assert 'name="initial-amount_paid"' in page
    update_entrant(tournament.entrants.get(), paid=True, actor=None)
    form = {"player_1": "Ugo", "player_2": "Eva", "initial-paid": "False"}
    desk.post(address, form)
    assert till(tournament) == (10, 0)
    desk.post(address, form | {"amount_paid": "4"})
    assert till(tournament) == (4, 6)


@pytest.mark.parametrize(("action", "taken"), [("remove", 0), ("withdraw", 10)])
def test_someone_who_leaves_is_given_their_money_back_or_not(desk, club, action, taken):
    tournament = pairs(1, club)
    pay(tournament, paid=True)
    address = reverse(f"organiser:entrant_{action}", args=[entrant(tournament, "E1").pk])
    assert ("Give back €10" in desk.post(address, follow=True).text) == (not taken)
    assert till(tournament) == (taken, 0)


def test_the_api_takes_an_amount_and_a_phone_and_shows_them_to_organisers_alone(organiser, club):
    path = f"entrants/{entrant(pairs(1, club), 'E1').pk}/"
    api = Api(organiser)
    shown = api.expect(200, "PATCH", path, {"amount_paid": 7.5, "phone": PHONE})
    assert (shown["paid"], shown["amount_paid"], shown["phone"]) == (False, 7.5, PHONE)
    assert api.expect(200, "PATCH", path, {"paid": True})["amount_paid"] == 10
    assert not {"phone", "amount_paid"} & Api().get(path).keys()
    for amount in (-1, 1.005, "5", 10**9):
        assert api.codes(400, "PATCH", path, {"amount_paid": amount})


@pytest.mark.parametrize(
    ("contact", "after", "left"),
    [("", ["Ugo", "Leo"], PHONE), ("+39 3335550100", ["Ugo", "Leo"], ""), ("", ["Al", "Leo"], "")],
)
def test_a_phone_leaves_with_its_owner(db, contact, after, left):
    tournament = pairs(0)
    team = add(tournament, "Ugo", "Eva", phone=PHONE)
    tournament.club.players.filter(name="Eva").update(contact=contact)
    update_entrant(team, players=list(map(PlayerChoice, after)), actor=None)
    assert tournament.entrants.get().phone == left
    anonymise_player(tournament.club.players.get(name="Eva"), actor=None)
    assert tournament.entrants.get().phone == ""


@pytest.mark.parametrize(
    ("prize", "percent"),
    [
        ("50%", 50),
        ("il 12,5 % dell’incasso", 12.5),
        ("Coppa e 30% del montepremi", 30),
        ("40% of the takings + a cup", 40),
        ("Buono sconto 20%", 0),
        ("20% di sconto", 0),
        ("Cioccolato 70%", 0),
    ],
)
def test_a_share_is_told_from_a_discount(prize, percent):
    assert split_share(prize)[0] == percent


@pytest.mark.parametrize("typed", ["50/30/20%", "50% 30% 20%", "50%, 30%, 20%", "50%\n30%\n20%"])
def test_shares_are_typed_in_a_row_or_on_lines(typed):
    assert PrizesField().clean(typed) == ["50%", "30%", "20%"]


def test_shares_never_come_to_more_than_was_taken(db):
    with pytest.raises(Refusal, match="110%"):
        pairs(place_prizes=["60%", "25%", "25%"])
    with pytest.raises(Refusal, match="101%"):
        update_tournament(pairs(), {"place_prizes": ["101%"]}, actor=None)
    for cents in range(1, 300):
        taken = Decimal(cents) / 100
        assert share_of(taken, Decimal(50)) + 3 * share_of(taken, Decimal(50), 3) <= taken


def test_the_poster_gives_no_sum_before_the_draw(db):
    tournament = pairs(2, place_prizes=["50%"])
    pay(tournament, paid=True)
    words = words_on("print_advert", tournament)
    assert ("50% of the takings" in words, "€5" in words) == (True, False)


def test_a_share_is_won_in_euros_and_follows_a_late_payment(db):
    tournament = drawn(4, details={"fee": 10, "place_prizes": ["50% + Cup", "25%", "15%", "10%"]})
    for name in ("E1", "E2", "E3"):
        pay(tournament, name, paid=True)
    assert "50% of the takings (€15 so far) + Cup" in words_on("print_regulation", tournament)
    finish(tournament, favourite_wins)
    assert "E1 Prize: €15 + Cup" in words_on("standings", tournament)
    pay(tournament, "E4", paid=True)
    assert "E1 Prize: €20 + Cup" in words_on("standings", tournament)
    with translation.override("it"):
        won = sorted(map(str, prizes_won(fresh(tournament)).values()))
    assert won == ["10 €", "20 € + Cup", "5 €", "5 €"]
