import pytest
from django.test import Client

from tests import factories
from tests.api.client import Api
from tests.privacy.crawling import addresses
from tests.routes import OTHER_FORMATS, Showcase
from tournaments.models import Club, Entrant
from tournaments.names.short import ShortNames, hidden_words, short_name, without_words
from tournaments.services.club.players import save_player
from tournaments.services.setup.bin import delete_tournament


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


def test_a_team_name_does_not_give_away_its_players_surnames():
    hidden = hidden_words("Mario De Rossi", "Mario D. R.")
    assert without_words("I ROSSI di Mario Derossi", hidden) == "I R. di Mario D."


@pytest.fixture
def showcase(club, organiser):
    showcase = Showcase(club, organiser)
    showcase.others = list(map(showcase.in_format, OTHER_FORMATS))
    for player in club.players.all():
        player.name, player.note, player.contact = "Mario Segreti", "Notabene", "555 0199"
        save_player(player, actor=None)
    Entrant.objects.filter(pk=showcase.entrant.pk).update(name="Fratelli Segreti")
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
