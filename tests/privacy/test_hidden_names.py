"""A name is put wherever one can be typed, and then every route is searched for it."""

import io
import re
import zipfile

import pytest
from django.apps import apps
from django.db import models
from django.test import Client

from tests import factories
from tests.privacy.crawling import addresses, stored_text
from tests.routes import EVENING, Showcase
from tournaments.accounts.clubs import update_club
from tournaments.archives.services import export_tournament, import_tournament
from tournaments.entrants.services import update_entrant
from tournaments.lists.rows import Source
from tournaments.lists.services import import_entrants, import_players
from tournaments.models import Club, Player, Season, Tournament
from tournaments.placings.lists import import_placings
from tournaments.play.ranking.adjustments import adjust
from tournaments.players.anonymising import anonymise_player
from tournaments.players.services import PlayerChoice, delete_player, merge_players, save_player
from tournaments.publishing.contents import Page
from tournaments.publishing.site import Site
from tournaments.seasons.services import set_season
from tournaments.setup.scheduling import schedule
from tournaments.setup.services import update_tournament

# The text fields that hold no words about a player. A field added later is searched unless listed.
NOT_WORDS = {"id", "edition", "origin", "original_id", "key", "link_key", "token", "time_zone"}
NOT_WORDS |= {"format", "clock_round", "game", "game_name"}
NOT_PLAYERS = {
    "Publication",
    "User",
    "ApiToken",
    "OneTimeLink",
    "Invitation",
    "LastSubmission",
    "AuditEntry",
}
NOT_PLAYERS |= {"RatingRun", "Player", "Retraction"}


def text_of(response):
    content = response.getvalue()
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as workbook:
            content = b"".join(map(workbook.read, workbook.namelist()))
    return content.decode(errors="replace").casefold()


def showing(word, reader, pages):
    return {page for page in pages if word in text_of(reader.get(page))}


@pytest.fixture
def showcase(club, organiser):
    return Showcase(club, organiser)


def write_everywhere(text):
    for model in apps.get_app_config("tournaments").get_models():
        for field in model._meta.fields if model.__name__ not in NOT_PLAYERS else ():
            is_text = isinstance(field, models.CharField | models.TextField) and not field.choices
            if is_text and field.name not in NOT_WORDS:
                model.objects.update(**{field.name: text})
    Tournament.objects.update(place_prizes=[text])


def test_an_anonymised_name_is_on_no_route_and_in_no_field(showcase, desk, club):
    write_everywhere("Per Ugo De Segreti")
    gone = showcase.entrant.members.first().player
    gone.name = "Ciccio Misteri"
    save_player(gone, actor=None)
    update_entrant(showcase.entrant, name="I Misteri", affiliation="Casa Segreti", actor=None)
    save_player(kept := Player(club=club, name="Ugo Desegreti"), actor=None)
    kept.name = "Ugo De Segreti"
    save_player(kept, actor=None)
    merge_players(kept, gone, actor=None)
    pages = list(addresses(showcase, player=kept.pk))
    assert len(showing("segreti", Client(), pages)) > 30

    anonymise_player(kept, actor=None)
    for word in ("segreti", "misteri"):
        assert showing(word, desk, pages) == set()
        assert re.findall(f".{{40}}{word}", stored_text()) == []


def test_short_names_hide_a_surname_written_first_or_left_in_a_teams_name(showcase, club):
    factories.make_tournament(["Segreti Ida"], club=club)
    tournament = factories.make_tournament(club=club, variant="pairs")
    rows = ["Squadra;Cognome e nome", "I Segreti;Segreti Ugo", "I Segreti;Neri Ada"]
    rows += ["Re;Segreti Ida", "Re;Segreti Bianchi Eva"]
    team, _other = import_entrants(tournament, Source("\n".join(rows)), actor=None)
    (match,) = factories.playable(factories.step(tournament))
    factories.send(match, 70)
    update_entrant(team, players=[PlayerChoice("Pio Verdi"), PlayerChoice("Neri Ada")], actor=None)
    factories.finish(tournament)
    set_season(tournament, Season.objects.get().pk, actor=None)
    values = {"t": tournament.pk, "m": match.pk, "r": match.round_id, "entrant": team.pk}
    values |= {"d": match.stage.draws.get().pk, "player": club.players.get(name="Segreti Ugo").pk}
    pages = list(addresses(showcase, **values))
    assert len(showing("segreti", Client(), pages)) > 15

    update_club(club, name=club.name, time_zone=club.time_zone, short_names=True, actor=None)
    assert showing("segreti", Client(), pages) == set()
    assert f"/m/{match.pk}/" in showing("ugo s.", Client(), pages)


@pytest.fixture
def league(club):
    """Ugo Segreti's surname stands alone in every text that is about him."""
    names = ["Ugo Segreti", "Ada Neri", "Pio Verdi", "Eva Bianchi"]
    tournament = factories.drawn(names, club=club, format="calendar")
    ugo, ada = (factories.entrant(tournament, name) for name in names[:2])
    update_entrant(ugo, name="Il Segreti", affiliation="Da Segreti", actor=None)
    adjust(ugo, 1, -1, "Segreti ha barato", actor=None)
    adjust(ada, 1, 1, "Offesa da Segreti", actor=None)
    schedule(ugo.slots.first().match, venue="Cantina Segreti", starts_at=EVENING, actor=None)
    update_tournament(tournament, {"announcement": "Segreti al banco"}, actor=None)
    return factories.finish(tournament)


@pytest.mark.parametrize("in_full", [False, True])
def test_short_names_hide_a_surname_in_whatever_was_typed(showcase, league, desk, club, in_full):
    season = Season.objects.get()
    Season.objects.update(ranked_by="affiliation")
    set_season(league, season.pk, actor=None)
    if in_full:
        write_everywhere("Per Ugo Segreti")
        for titled in (Club, Season, Tournament):
            titled.objects.update(name="Briscola")
        Tournament.objects.update(contact="")  # whoever takes entries has chosen to be named
    ugo = league.entrants.get(members__player__name="Ugo Segreti")
    match = ugo.slots.first().match
    values = {"t": league.pk, "m": match.pk, "r": match.round_id, "entrant": ugo.pk, "play": ugo.pk}
    pages, visitor = list(addresses(showcase, **values)), Client()
    visitor.post(f"/play/{ugo.pk}/open/", {"key": ugo.link_key})
    pages.remove(own := f"/sign-up/{showcase.sign_up.key}/")  # shows its sender what they typed
    pages.remove(f"{own}change/")
    assert len(showing("segreti", visitor, pages)) > 25

    update_club(club, name="Briscola", time_zone=club.time_zone, short_names=True, actor=None)
    assert showing("segreti", visitor, pages) == set()
    reason = "per ugo s." if in_full else "s. ha barato"
    assert f"/t/{league.pk}/standings/" in showing(reason, visitor, pages)
    assert "Segreti" in desk.get(f"/desk/entrant/{ugo.pk}/").text


@pytest.mark.parametrize("home", ["this club", "another club", "another site"])
def test_an_older_file_does_not_bring_back_an_anonymised_name(league, club, home):
    _name, file = export_tournament(league)
    if home != "this club":
        first, club = club, factories.make_club()
        factories.make_tournament(["Ugo Segreti"], club=club)
        if home == "another site":
            first.tournaments.all().delete()
            first.players.all().delete()
        import_tournament(club, file, actor=None)
    for player in Player.objects.filter(name="Ugo Segreti"):
        anonymise_player(player, actor=None)
    assert "segreti" not in stored_text()

    copy = import_tournament(club, file, actor=None)
    assert "segreti" not in stored_text()
    assert "Anon. 1" in factories.table(copy)
    assert club.players.count() == 4


def test_an_older_file_does_not_bring_back_someone_anonymised_and_then_deleted(league, club):
    _name, file = export_tournament(league)
    anonymise_player(ugo := club.players.get(name="Ugo Segreti"), actor=None)
    club.tournaments.all().delete()
    delete_player(ugo, actor=None)
    import_tournament(club, file, actor=None)
    assert "segreti" not in stored_text()


def test_a_family_that_others_play_for_loses_the_surname_and_stays_one(league, club):
    league.entrants.update(affiliation="Famiglia Segreti")
    anonymise_player(club.players.get(name="Ugo Segreti"), actor=None)
    assert set(league.entrants.values_list("affiliation", flat=True)) == {"Famiglia Anon. 1"}


def test_correcting_placings_keeps_an_anonymised_player_one_person(club):
    tournament = factories.make_tournament(club=club, variant="pairs", format="placings")
    text = "1. {} / {}\n2. Pio Verdi / Eva Bianchi"
    import_placings(tournament, Source(text.format("Ugo Segreti", "Ada Neri")), actor=None)
    anonymise_player(ugo := club.players.get(name="Ugo Segreti"), actor=None)
    import_placings(tournament, Source(text.format("Anon. 1", "Lia Gialli")), actor=None)
    import_players(club, Source("Nome;Telefono\nAnon. 1;555 0100"), actor=None)
    assert list(club.players.filter(name="Anon. 1", contact="")) == [ugo]
    assert club.players.count() == 5
    assert factories.ranks(tournament)["Anon. 1 / Lia Gialli"] == 1


def test_a_players_page_is_closed_to_search_engines_also_when_published(league, club):
    player = club.players.first()
    assert Client().get(f"/player/{player.pk}/")["X-Robots-Tag"] == "noindex"
    (published,) = Site.of_club(club).files_of(Page(f"/player/{player.pk}/")).values()
    assert b'<meta name="robots" content="noindex">' in published


def test_invisible_characters_reach_no_chat_and_no_calendar(showcase):
    typed = "Tor\u202eneo\x1b\u200b di\x0b\u2066prova"
    details = dict.fromkeys(["name", "venue", "announcement"], typed)
    details |= {"prizes": f"{typed}\n 👩\u200d🍳", "place_prizes": [typed]}
    update_tournament(showcase.draft, details, actor=None)
    stored = factories.fresh(showcase.draft)
    assert {stored.name, stored.venue, *stored.place_prizes} == {"Torneo di prova"}
    assert stored.prizes == "Torneo di prova\n 👩\u200d🍳"

    write_everywhere(typed)  # as an earlier release would have stored it
    every = {page for pk in (showcase.running.pk, stored.pk) for page in addresses(showcase, t=pk)}
    files = [page for page in every if page.endswith((".txt", ".ics"))]
    assert len(showing("torneo di prova", Client(), files)) > 6
    for invisible in "\u202e\x1b\u200b\x0b\u2066":
        assert showing(invisible, Client(), files) == set()


@pytest.mark.parametrize(
    ("player", "team", "shown"),
    [
        ("Ugo Segreti", "TeamSegreti", "TeamS."),
        ("Ugo Segreti", "Segreti82", "S.82"),
        ("Ugo Segreti", "ISegretiBoys", "IS.Boys"),
        ("Ugo De Segreti", "TeamDeSegreti", "TeamDeS."),
        ("Ugo McSegreti", "I McSegreti", "I M."),
    ],
)
def test_a_surname_run_together_with_other_words_is_hidden(club, player, team, shown):
    tournament = factories.make_tournament([player], club=club)
    update_entrant(tournament.entrants.get(), name=team, actor=None)
    update_club(club, name=club.name, time_zone=club.time_zone, short_names=True, actor=None)
    (entrant,) = Client().get(f"/api/v1/tournaments/{tournament.pk}/entrants/").json()["results"]
    assert entrant["team_name"] == shown

    anonymise_player(club.players.get(), actor=None)
    assert "segreti" not in stored_text()


@pytest.mark.parametrize("surname", ["D'Angelo", "De Segreti", "De La Cruz", "Segreti"])
def test_an_anonymised_surname_takes_its_own_particle_with_it(club, surname):
    tournament = factories.drawn([f"Ugo {surname}", "Ada Neri"], club=club, format="round-robin")
    ada = factories.entrant(tournament, "Ada Neri")
    adjust(ada, 1, 1, f"Offesa da {surname}", actor=None)
    anonymise_player(club.players.get(name__startswith="Ugo"), actor=None)
    assert ada.adjustments.get().reason == "Offesa da Anon. 1"
