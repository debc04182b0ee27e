"""Card faces, the rules page, and the replay on a match's public page."""

from random import Random
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from pytest_django.asserts import assertContains, assertNotContains

from scoring.notation import PACKS
from scoring.variants import CARDS
from tests.factories import drawn, match_of, send
from tests.scoring.dealer import play_game
from tournaments.models import EntrantPlayer, Player
from tournaments.play.matches.cards import match_card
from tournaments.results.replays import replays


@pytest.mark.parametrize("pack", PACKS)
def test_each_pack_has_forty_faces_with_the_right_number_of_pips(pack):
    sprite = ElementTree.parse(finders.find(f"tournaments/img/cards-{pack}.svg"))
    faces = {face.get("id"): face for face in sprite.findall("{*}symbol")}
    assert faces.keys() == set(CARDS)
    for (rank, suit), face in faces.items():
        pips = [use for use in face.findall(".//{*}use") if use.get("href") == f"#pip-{suit}"]
        assert len(pips) == (int(rank) if rank.isdigit() else rank == "A")


@pytest.mark.parametrize(
    ("query", "language", "third", "suits"),
    [
        ("?pack=tarot&variant=", "it", "re", "denari coppe spade bastoni"),
        ("?pack=french", "en", "king", "diamonds hearts spades clubs"),
    ],
)
def test_the_rules_page_gives_the_card_values(client, query, language, third, suits):
    shown = client.get(f"/rules/{query}", headers={"Accept-Language": language}).context
    assert [points for _, _, points in shown["ranks"]] == [
        "11",
        "10",
        "4",
        "3",
        "2",
        "0",
        "0",
        "0",
        "0",
        "0",
    ]
    assert shown["ranks"][2][1] == third
    assert [name for _, name in shown["aces"]] == suits.split()


def test_only_a_game_with_tricks_is_replayed(client, db):
    match = send(match_of(drawn(2), "E1"), 70)
    assertNotContains(client.get(f"/m/{match.pk}/"), "cards.css")
    send(match, 70, play_game("singles", Random(1)))
    page = client.get(f"/m/{match.pk}/")
    assertContains(page, 'name="replay-2"', count=20)
    assertContains(page, "<polyline", count=2)
    assertNotContains(page, "replay-1")


def test_a_replay_names_those_who_sat_there_and_not_a_later_substitute(db):
    tournament, game = drawn(2, variant="pairs"), play_game("pairs", Random(1))
    match = send(match_of(tournament, "E1"), game)
    substitute = Player.objects.create(club=tournament.club, name="Riserva")
    EntrantPlayer.objects.filter(player__name="E1a").update(player=substitute)
    (shown,) = replays(match_card(match))
    seats = ["E1a", "E2a", "E1b", "E2b"]
    assert [trick.taker for trick in shown.tricks] == [seats[s] for s in game["trick_winners"]]
    assert list(shown.tricks[-1].totals) == game["points"]


def test_chiamata_is_charted_as_the_calling_side_against_the_others(db):
    tournament = drawn(6, variant="chiamata", format="tables", rounds=1, tables_of_six=True)
    game = play_game("chiamata", Random(1))
    record = {name: game[name] for name in ("caller", "called", "bid", "leader", "tricks")}
    card = match_card(send(match_of(tournament, "E1"), record | {"sitting_out": 5}))
    (shown,) = replays(card)
    taken = sum(game["points"][seat] for seat in {game["caller"], card.score.games[0].partner})
    assert (shown.tricks[-1].totals, shown.to_win) == ((taken, 120 - taken), game["bid"])
    assert shown.sides[0].startswith(card.side_names[game["caller"]])
