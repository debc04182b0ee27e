"""Every game's scores at the desk, on the score sheet and from phones."""

import random

import pytest

from scoring.variants import CARDS
from tests.factories import drawn, playable, send
from tests.helpers.desk import enter, games, post, text
from tests.helpers.phone import Phone
from tests.helpers.reading import words_on
from tests.helpers.sheets import form_of, page
from tournaments.history.selectors import match_history
from tournaments.play.matches.cards import match_card
from tournaments.play.words.sheets import game_sentence

FOUR_DEALS = {"games": 4, "decided_by": "total"}
TABLES = {
    "briscola": ({}, FOUR_DEALS),
    "sueca-totals": ({"game": "sueca", "game_target": None}, FOUR_DEALS),
    "sueca": ({"game": "sueca", "game_target": 4}, {}),
    "tressette": ({"game": "tressette", "game_target": 21, "declarations": True}, {"best_of": 3}),
    "marafone": ({"game": "marafone", "game_target": 41, "hands_in": "free-scores"}, {}),
    "scopa": ({"game": "scopa", "game_target": 11}, {}),
    "burraco": ({"game": "burraco"}, {"games": 3, "decided_by": "total"}),
    "lowest": ({"game": "other", "game_name": "Ciapanò", "lowest_wins": True}, {"best_of": 1}),
    "fiume": (
        {"game": "tressette", "game_target": 21},
        {"best_of": 3, "game_names": ["Tressette", "Briscola"]},
    ),
}


@pytest.fixture
def table(club):
    def table(name):
        details, options = TABLES[name]
        details = {"hands_in": "card-points"} | details
        return playable(drawn(2, club=club, variant="pairs", details=details, **options))[0]

    return table


@pytest.mark.parametrize(
    ("name", "typed", "stored"),
    [
        ("tressette", {"points0": "7"}, {"points": [7, 4]}),
        ("tressette", {"points1": "7-4"}, {"points": [4, 7]}),
        ("tressette", {"points0": "7", "declared1": "3"}, {"points": [7, 4], "declared": [0, 3]}),
        ("tressette", {"points0": "21-8"}, {"score": [21, 8]}),
        ("marafone", {"points0": "41-33"}, {"score": [41, 33]}),
        ("scopa", {"points0": "2-1"}, {"points": [2, 1]}),
        ("sueca", {"points0": "4-2"}, {"score": [4, 2]}),
        ("sueca", {"points1": "0", "all_tricks": "no"}, {"points": [120, 0], "all_tricks": False}),
        ("burraco", {"points0": "305 -85"}, {"scores": [305, -85]}),
        ("burraco", {"deal0": "305", "deal1": "-85"}, {"points": [305, -85]}),
        ("burraco", {"points0": "\N{MINUS SIGN}85", "points1": "0"}, {"scores": [-85, 0]}),
        ("burraco", {"total0": "1250", "total1": "-30"}, {"scores": [1250, -30]}),
        ("briscola", {"points0": "255"}, {"scores": [255, 225]}),
        ("briscola", {"points0": "100-380"}, {"scores": [100, 380]}),
        ("briscola", {"total1": "100"}, {"scores": [380, 100]}),
        ("sueca-totals", {"points1": "255"}, {"scores": [225, 255]}),
        ("sueca-totals", {"points0": "74"}, {"points": [74, 46]}),
    ],
)
def test_figures_are_stored_as_the_kind_of_entry_that_they_are(desk, table, name, typed, stored):
    match = table(name)
    enter(desk, match, **typed)
    (record,) = games(match)
    assert {key: value for key, value in record.items() if key != "game"} == stored


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("tressette", {"points0": "2-1"}, "Deal 1: 2 and 1 make 3; a deal of tressette has 11"),
        ("tressette", {"points0": "11-8"}, "11 and 8 make 19"),
        ("marafone", {"points0": "7-4"}, "nobody has reached 41"),
        ("sueca", {"points0": "74-48"}, "74 and 48 make 122"),
        ("sueca", {"points0": "120"}, "all ten tricks"),
        ("burraco", {"points0": "305"}, "Type both sides' scores."),
        ("burraco", {"points0": "1.250", "points1": "5"}, "Give a whole number"),
        ("briscola", {"points0": "100"}, "is that a single deal?"),
        ("briscola", {"points0": "500"}, "Nobody can take 500 points; 4 deals have 480"),
        ("briscola", {"points0": "255-235"}, "4 deals have 480 points"),
        ("briscola", {"points0": "70", "total0": "255"}, "not both"),
    ],
)
def test_figures_that_could_be_misread_are_not_stored(desk, table, name, typed, words):
    match = table(name)
    assert words in text(enter(desk, match, **typed))
    assert games(match) == []


def test_totals_are_shown_corrected_and_undone(desk, table):
    match = table("briscola")
    enter(desk, match, points0=255)
    assert match_card(match).verdict == "The match goes to E1 255-225"
    assert "E2b 225 E1 wins the match" in words_on("match", match)
    assert ["Totals: E1 255, E2 225"] in [event.sheet for event in match_history(match)]
    post(desk, "match", match, **form_of(desk, match) | {"whole-side0": 200, "whole-side1": ""})
    assert games(match) == [{"scores": [200, 280]}]
    enter(desk, match, undo=1)
    assert games(match) == []


def test_totals_from_one_phone_confirm_the_deals_from_another(table):
    match = table("burraco")
    first, second = (Phone(match.stage.tournament, name) for name in ("E1", "E2"))
    first.send(match, 1, deal0=100, deal1=-5)
    for number in (2, 3):
        first.send(match, number, points0=100 * number, points1=-5)
    assert "do not agree" in second.send(match, total0=600, total1=15).text
    second.send(match, points0=600, points1=-15)
    assert (len(games(match)), match.points, match.winner) == (3, [600, -15], 0)


def test_phones_differ_on_whether_all_ten_tricks_were_taken(table):
    match = table("sueca")
    first, second = (Phone(match.stage.tournament, name) for name in ("E1", "E2"))
    first.send(match, points0=120, all_tricks="yes")
    assert "do not agree" in second.send(match, points0=120, all_tricks="no").text


def test_each_game_of_several_is_checked_by_its_own_rules(desk, table):
    match = table("fiume")
    assert "This game so far: 11 – 0" in text(enter(desk, match, points0=11))
    assert "Next game: Briscola" in text(enter(desk, match, points0=10))
    assert "Next game: Tressette" in text(enter(desk, match, points1=74))
    assert "a deal of tressette has 11" in text(enter(desk, match, points0=74))
    before = games(match)
    post(desk, "match", match, **form_of(desk, match) | {"game4-points0": 7})
    assert games(match) == [*before, {"game": "tressette", "points": [7, 4]}]


def test_time_called_in_sueca_goes_by_the_marks_and_not_the_card_points(desk, table):
    match = table("sueca")
    for points in (61, 61, 35):
        enter(desk, match, points0=points)
    enter(desk, match, time_called=1)
    assert match_card(match).verdict == "The match goes to E1 2-1"


def test_the_lower_score_is_named_as_the_winners(desk, table):
    match = table("lowest")
    enter(desk, match, points0="30 -12")
    card = match_card(match)
    assert card.entries == ["Won by E2 \N{MINUS SIGN}12 / 30"]
    assert card.verdict == "The match goes to E2 \N{MINUS SIGN}12 / 30"


def test_the_score_sheet_keeps_a_scopa_pile(desk, table):
    match = table("scopa")
    send(match, {"pile": list(CARDS[:22]), "sweeps": [0, 1]})
    before = games(match)
    typed = form_of(desk, match) | {"game2-points0": 1, "game2-points1": 3}
    post(desk, "match", match, **typed)
    assert games(match) == [*before, {"game": "scopa", "points": [1, 3]}]


def test_a_revoke_in_typed_tricks_names_its_player(desk, table):
    match = table("marafone")
    cards = random.Random(1).sample(CARDS, len(CARDS))
    tricks = "\n".join(", ".join(cards[at : at + 4]) for at in range(0, len(cards), 4))
    typed = form_of(desk, match) | {"game1-tricks": tricks, "game1-trump": "denari"}
    answer = text(post(desk, "match", match, **typed))
    assert "did not follow that suit" in answer
    assert any(f"{name} plays the" in answer for name in match_card(match).seat_names)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("burraco", ["3 deals", "Points in deal", "multiple of 5"]),
        ("tressette", ["Best of 3, to 21", "Each deal adds up to 11."]),
    ],
)
def test_a_slip_speaks_of_its_game(desk, table, name, words):
    slip = page(desk, "public:print_slips", table(name).stage.tournament)
    assert [one for one in words if one not in slip] == []
    assert "adds up to 120" not in slip


def test_the_last_deal_names_who_won_the_game_though_the_other_side_took_the_deal(desk, table):
    match = table("scopa")
    enter(desk, match, points0=10, points1=0)
    enter(desk, match, points0=1, points1=3)
    match.refresh_from_db()
    card = match_card(match)
    first, second = card.side_names
    sentence = game_sentence(card.score.games[-1], card.side_names, "pairs")
    assert sentence == f"Won by {second} 3-1 · the game goes to {first} 11-3"
