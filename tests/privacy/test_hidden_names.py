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
from tests.routes import Showcase
from tournaments.models import Player, Season
from tournaments.services.club.anonymising import anonymise_player
from tournaments.services.club.clubs import update_club
from tournaments.services.club.merging import merge_players
from tournaments.services.club.players import PlayerChoice, save_player
from tournaments.services.club.seasons import set_season
from tournaments.services.setup.entrants import update_entrant
from tournaments.services.transfer.import_rows import Source
from tournaments.services.transfer.imports import import_entrants

# The text fields that hold no words about a player. A field added later is searched unless listed.
NOT_WORDS = {"id", "edition", "origin", "original_id", "key", "link_key", "token", "time_zone"}
NOT_WORDS |= {"format", "clock_round"}
NOT_PLAYERS = {
    "Publication",
    "User",
    "ApiToken",
    "OneTimeLink",
    "Invitation",
    "LastSubmission",
    "AuditEntry",
}
NOT_PLAYERS |= {"RatingRun", "Player"}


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


def test_an_anonymised_name_is_on_no_route_and_in_no_field(showcase, desk, club):
    for model in apps.get_app_config("tournaments").get_models():
        for field in model._meta.fields if model.__name__ not in NOT_PLAYERS else ():
            is_text = isinstance(field, models.CharField | models.TextField) and not field.choices
            if is_text and field.name not in NOT_WORDS:
                model.objects.update(**{field.name: "Per Ugo De Segreti"})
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
