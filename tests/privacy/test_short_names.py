import pytest
from django.test import Client

from tests import factories
from tests.helpers.api_client import Api
from tests.privacy.crawling import addresses
from tests.routes import OTHER_FORMATS, Showcase
from tournaments.bin.services import delete_tournament
from tournaments.lists.rows import Source
from tournaments.lists.services import import_entrants, import_players
from tournaments.models import Club, Entrant
from tournaments.names.short import ShortNames, short_name
from tournaments.names.veil import Named, Veil
from tournaments.players.services import save_player


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Mario Rossi", "Mario R."),
        ("Mario De Luca", "Mario D. L."),
        ("De Luca Mario", "Mario D. L."),
        ("D'Amico Niccolò", "Niccolò D."),
        ("Niccolò d'Amico", "Niccolò D."),
        ("Rossi, Mario", "Mario R."),
        ("ROSSI Mario", "Mario R."),
        ("Rossi Mario", "Mario R."),
        ("Bruno Romano", "Bruno R."),
        ("MARIO ROSSI", "MARIO R."),
        ("M.Rossi", "M. R."),
        ("D. Rossi", "D. R."),
        ("Mario Rossi 3335550100", "Mario R."),
        ("Pippo", "Pippo"),
        ("Anon. 12", "Anon. 12"),
        (",", ","),
    ],
)
def test_a_name_is_shortened(name, short):
    assert short_name(name) == short


def test_no_two_short_names_are_alike_and_none_gives_a_surname_away():
    give = ShortNames(["mario r."]).give
    assert [give(name) for name in ("Mario Russo", "Mario Russo", "Mario Re")] == [
        *("Mario Ru.", "Mario R. 2", "Mario R. 3")
    ]
    assert give("Rossi Bianchi Anna", surname_first=True) == "Anna R. B."


VEIL = Veil(
    [
        Named("mario", "Mario De Rossi", "Mario D. R.", []),
        Named("ugo", "Ugo Villa", "Ugo V.", ["Ugo Desantis"]),
        Named("ada", "Ada Verdi", "Ada V.", []),
    ]
)


@pytest.mark.parametrize(
    ("text", "about", "shown"),
    [
        ("I ROSSI di Mario Derossi", ["mario"], "I R. di Mario D."),
        ("Ha barato Villa.", ["ugo"], "Ha barato V."),
        ("Bar di Villa Reale", ["ada"], "Bar di Villa Reale"),
        ("Offerto da VILLA Ugo", [], "Offerto da V. Ugo"),
        ("Chiedere a U. Villa", [], "Chiedere a U. V."),
        ("Amici di Ugo De Santis", [], "Amici di Ugo De S."),
        ("F.lli Verdi, casa De Rossi", [], "F.lli V., casa De R."),
        ("Famiglia Neri", [], "Famiglia Neri"),
    ],
)
def test_a_surname_is_hidden_where_it_is_meant_as_one(text, about, shown):
    assert VEIL.over(text, about) == shown


def test_hiding_surnames_neither_joins_two_affiliations_nor_parts_one():
    members = [("I Villa", ["ugo"]), ("I VILLA", []), ("I Verdi", ["ada"]), ("Pavia", ["mario"])]
    assert VEIL.over_affiliations(members) == {
        "I Verdi": "I V.",
        "I Villa": "I V. 2",
        "I VILLA": "I V. 2",
        "Pavia": "Pavia",
    }


def short_names(club):
    return set(club.players.values_list("short_name", flat=True))


@pytest.mark.parametrize("name", ["Mario Rossi", "Zenobio Quagliarella", "Rossi Mario"])
def test_the_heading_of_a_list_never_exposes_a_known_players_surname(club, name):
    factories.make_tournament([name], club=club)
    before = short_names(club)
    source = Source(f"Cognome e nome\n{name}")
    import_entrants(factories.make_tournament(club=club), source, actor=None)
    import_players(club, source, actor=None)
    assert short_names(club) == before < {"Mario R.", "Zenobio Q."}


def test_someone_who_ignored_the_heading_is_still_shortened_rightly(club):
    import_players(club, Source("Cognome e nome\nMario Rossi\nNeri Zenobio"), actor=None)
    assert short_names(club) == {"Mario R.", "Zenobio N."}


def test_swapping_the_words_of_a_name_keeps_the_same_one_hidden(club):
    factories.make_tournament(["Zenobio Quagliarella"], club=club)
    player = club.players.get()
    for player.name in ("Quagliarella Zenobio", "Zenobio Quagliarella"):
        save_player(player, actor=None)
        assert short_names(club) == {"Zenobio Q."}


@pytest.fixture
def showcase(club, organiser):
    showcase = Showcase(club, organiser)
    showcase.others = list(map(showcase.in_format, OTHER_FORMATS))
    for player in club.players.all():
        player.name, player.note, player.contact = "Mario Segreti", "Notabene", "555 0199"
        save_player(player, actor=None)
    Entrant.objects.filter(pk=showcase.entrant.pk).update(name="Fratelli Segreti")
    Entrant.objects.update(phone="555 0199")
    return showcase


def test_no_route_shows_an_outsider_a_surname_a_note_or_a_contact(showcase, desk, organiser):
    visitor, club, entrant = Client(), showcase.club, showcase.entrant
    visitor.post(f"/play/{entrant.pk}/open/", {"key": entrant.link_key})
    pages = set(addresses(showcase))
    for other in showcase.others:
        pages.update(addresses(showcase, t=other.pk, m=factories.matches_of(other).first().pk))

    def showing(*words):
        texts = {page: visitor.get(page).getvalue().decode(errors="replace") for page in pages}
        return [{page for page, text in texts.items() if word in text} for word in words]

    before, notes, contacts = showing("Segreti", "Notabene", "555 01")
    assert {f"/m/{showcase.match.pk}/", f"/play/{entrant.pk}/"} < before
    assert notes == contacts == set()

    Api(organiser).expect(200, "PATCH", f"clubs/{club.pk}/", {"short_names": True})
    surnames, initials = showing("Segreti", "Mario S.")
    assert surnames == set()
    assert f"/api/v1/tournaments/{showcase.running.pk}/standings.csv" in initials
    assert "Mario Segreti" in desk.get(f"/desk/t/{showcase.running.pk}/entrants/").text


def test_the_owner_turns_short_names_on_from_the_settings(desk, club):
    tournament = factories.make_tournament(["Ada Segreti"], club=club)
    settings = {"name": club.name, "time_zone": club.time_zone, "short_names": "on"}
    desk.post(f"/desk/club/{club.pk}/", settings)
    assert "Ada S." in Client().get(f"/t/{tournament.pk}/").text


def test_an_entrants_key_gets_short_names_in_refusals_too_until_the_bin(club):
    Club.objects.update(short_names=True)
    tournament = factories.drawn(["Ada Segreti", "Ugo Segreti"], club=club)
    match, entrant = (
        factories.send(factories.playable(tournament)[0], 70),
        tournament.entrants.last(),
    )
    phone, path = Api(Authorization=f"Entrant {entrant.link_key}"), f"play/{entrant.pk}/"
    assert phone.get(path)["name"] == "Ugo S."
    game = {"match": match.pk, "version": match.version, "number": 1, "game": {"winner": 1}}
    assert "Ada S." in str(phone.expect(409, "POST", path + "games/", game))
    delete_tournament(tournament, actor=None)
    phone.expect(404, "GET", path)
