from datetime import UTC, datetime, timedelta
from urllib.parse import unquote

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.factories import enter, finish, fresh, make_tournament, step
from tests.helpers.settings import submit
from tests.helpers.sites import exported
from tournaments.accounts.clubs import update_club
from tournaments.club.selectors import in_play_first
from tournaments.players.anonymising import anonymise_player
from tournaments.seasons.services import create_next_week
from tournaments.setup.forms.tournaments import Beginning
from tournaments.setup.whatsapp import chat_links, mobiles_in
from tournaments.sign_ups import services as sign_ups
from tournaments.web import jobs
from tournaments.web.qr import qr_svg
from tournaments.web.refusals import Conflict

CLOSING = datetime(2090, 6, 20, 18, tzinfo=UTC)
DETAILS = {
    "description": "Cena <b>offerta</b>",
    "contact": "Mario 333 123 4567",
    "starts_at": CLOSING + timedelta(days=1),
    "closes_at": CLOSING,
    "place_prizes": ["Prosciutto"],
    "prizes": "Vino per tutti",
    "registration": True,
}
LINK = "https://wa.me/393331234567?text="


@pytest.fixture
def memorial(club):
    return make_tournament(club=club, variant="pairs", details=DETAILS)


def public(tournament, route="tournament"):
    address = reverse(f"public:{route}", args=[tournament.pk])
    return Client().get(address, headers={"accept-language": "en"}).text


@pytest.mark.parametrize("route", ["tournament", "print_advert", "tournament_share"])
def test_the_announcement_says_everything(memorial, route):
    page = public(memorial, route)
    for words in (
        *("Cena &lt;b&gt;offerta", "To enter: Mario 333 123 4567", "Prosciutto", "Vino per tutti"),
        "20 June 2090, 20:00",
    ):
        assert words in page
    assert "give your name" not in page.lower()


def test_the_poster_and_the_published_page_open_a_message(memorial):
    (link,) = chat_links(memorial)
    assert unquote(link.address.removeprefix(LINK)).count(": ") == 2
    assert LINK in exported(memorial)["index.html"].decode()
    address = public(memorial).partition(LINK)[2].partition('"')[0]
    assert qr_svg(LINK + address) in public(memorial, "print_advert")


@pytest.mark.parametrize(
    ("contact", "zone", "numbers"),
    [
        ("Mario 333 123 4567", "Rome", "393331234567"),
        ("Mario (+39 333.1234567), ore 18-20", "Lisbon", "393331234567"),
        ("0039 333/1234567", "Rome", "393331234567"),
        ("Mario 3331234567 - Lia 347-7654321", "Rome", "393331234567 393477654321"),
        ("333 1234567 / 347 7654321", "Rome", "393331234567 393477654321"),
        ("Bar 0341 123456, Mario 333 1234567", "Rome", "393331234567"),
        ("Ivo 091 234 5678", "Zagreb", "385912345678"),
        ("Ivo +385 91 234 5678", "Rome", "385912345678"),
        ("Rui 912 345 678", "Lisbon", "351912345678"),
        ("Ivo 091 234 5678", "Rome", ""),
        ("Rui 912 345 678", "Rome", ""),
        ("Bar Sport 02 1234 5678", "Rome", ""),
        ("mario3331234567@example.org", "Rome", ""),
        ("3331234567@example.org", "Rome", ""),
        ("333 123 45", "Rome", ""),
        ("333 123 4567 (no WhatsApp)", "Rome", ""),
    ],
)
def test_only_a_certain_mobile_number_is_linked(contact, zone, numbers):
    assert list(mobiles_in(contact, f"Europe/{zone}")) == numbers.split()


def test_entries_close_by_themselves_but_not_for_the_organiser(memorial, api, monkeypatch):
    waiting = sign_ups.sign_up(memorial, ["Ugo Neri", "Lia Mori"], contact="tel. 347 5550100")
    leaving = sign_ups.sign_up(memorial, ["Ada Riva", "Pio Sala"])
    assert LINK in public(memorial)
    monkeypatch.setattr(timezone, "now", lambda: CLOSING)

    late = {"players": ["Eva Conti", "Ivo Bassi"]}
    assert api.codes(409, "POST", f"tournaments/{memorial.pk}/registrations/", late) == ["closed"]
    with pytest.raises(Conflict):
        sign_ups.correct(waiting, late["players"])
    jobs.overdue_jobs()
    version, page = fresh(memorial).version, public(memorial)
    assert "Entries are closed." in page
    assert "Taking entries" not in page + public(memorial, "standings")
    assert LINK not in page
    assert 'class="button button--primary button--wide"' not in page
    jobs.overdue_jobs()
    assert fresh(memorial).version == version

    sign_ups.cancel(leaving)
    assert sign_ups.approve(waiting, actor=None).phone == "347 5550100"
    api.expect(201, "POST", f"tournaments/{memorial.pk}/entrants/", late)


def test_the_closing_hour_is_the_rooms_and_not_long_after_the_start(memorial, desk, api):
    settings = reverse("organiser:settings", args=[memorial.pk])
    submit(desk, settings, {"closes_at": "2090-06-21T20:30", "time_zone": "Europe/Lisbon"})
    assert fresh(memorial).closes_at == datetime(2090, 6, 21, 19, 30, tzinfo=UTC)
    too_late = {"closes_at": "2090-06-22T20:00:00Z"}
    assert api.codes(400, "PATCH", f"tournaments/{memorial.pk}/", too_late) == ["invalid"]


def test_a_copy_has_no_stale_closing_date(memorial):
    following = create_next_week(memorial, actor=None)
    assert (following.contact, following.closes_at) == (memorial.contact, CLOSING + timedelta(7))
    assert Beginning.like(memorial).details["closes_at"] is None


def test_short_names_spare_the_contact_and_anonymising_does_not(club):
    details = {"description": "Premia Ugo Segreti", "contact": "Ugo Segreti, al bar"}
    tournament = make_tournament(club=club, details=details)
    enter(tournament, "Ugo Segreti")
    update_club(club, name=club.name, time_zone=club.time_zone, short_names=True, actor=None)
    assert "Premia Ugo S." in public(tournament)
    assert "Ugo Segreti, al bar" in public(tournament)
    anonymise_player(club.players.get(), actor=None)
    assert "Segreti" not in fresh(tournament).description + fresh(tournament).contact


def test_a_club_lists_the_next_event_first_and_past_ones_by_date(club):
    days = {"next": 3, "later": 30, "undated": None, "never played": -9, "last": -2, "old": -400}
    for name in ("last", "next", "undated", "old", "later", "never played"):
        starts_at = days[name] and timezone.now() + timedelta(days=days[name])
        made = make_tournament(2, club=club, details={"name": name, "starts_at": starts_at})
        if name in ("last", "old"):
            step(made)
            finish(made)
    assert [one.name for one in in_play_first(club.tournaments.all())] == list(days)
