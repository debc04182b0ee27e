"""Games of another card game, and games played to marks."""

import pytest

from scoring import VARIANTS, check_game
from tests.factories import drawn, make_tournament, playable, send
from tests.helpers.api_client import Api
from tests.helpers.desk import enter, post, text
from tests.helpers.phone import Phone
from tests.helpers.reading import words_on
from tests.helpers.sheets import form_of, page
from tournaments.play.matches.cards import match_card
from tournaments.web.refusals import Refusal

TRESSETTE = {"game": "tressette", "score": [41, 33]}


@pytest.fixture
def tournament(club):
    return drawn(2, club=club, game_names=["tressette", "Briscola", "bella"])


@pytest.fixture
def match(tournament):
    return playable(tournament)[0]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"score": [41]}, "figures-count"),
        ({"score": [41, -1]}, "invalid-figure"),
        ({"score": None}, "no-result"),
        ({"game": " "}, "invalid-game-name"),
        ({"game": 3}, "invalid-game-name"),
        ({"winner": 1}, "wrong-winner"),
        ({"points": [70, 50]}, "unexpected-field"),
    ],
)
def test_a_faulty_free_score_is_refused_with_its_cause(change, code):
    game = check_game(TRESSETTE | change, VARIANTS["pairs"])
    assert [problem.code for problem in game.problems] == [code]


def test_a_free_score_of_120_is_neither_card_points_nor_a_cappotto():
    game = check_game({"score": [0, 120]}, VARIANTS["pairs"])
    assert (game.winner, game.points, game.cappotto) == (1, None, False)


def test_the_desk_follows_the_named_games_and_only_briscola_adds_points(desk, tournament, match):
    assert "1. tressette, 2. Briscola, 3. bella" in page(desk, "public:print_slips", tournament)
    assert "Type both sides' scores." in text(enter(desk, match, points0=41))
    assert "Next game: Tressette" in text(enter(desk, match, points0=21, points1=21))
    assert "Next game: Briscola" in text(enter(desk, match, points0=41, points1=33))
    enter(desk, match, points1=74)
    enter(desk, match, points0="6-4")
    match.refresh_from_db()
    assert match.result.games[1:] == [
        TRESSETTE,
        {"points": [46, 74]},
        {"game": "bella", "score": [6, 4]},
    ]
    assert (match.winner, match.games_won, match.points) == (0, [2, 1], [46, 74])
    assert "2 Tressette 41" in words_on("match", match)
    assert "The games are, in order: tressette, Briscola, bella." in words_on(
        "tournament", tournament
    )


def test_a_phone_names_each_game_by_those_that_it_has_already_sent(tournament, match):
    first, second = (Phone(tournament, name) for name in ("E1", "E2"))
    first.send(match, points0=41, points1=33)
    first.send(match, 2, points0=70)
    assert "do not agree" in second.send(match, points0=41, points1=30).text
    second.send(match, points0=41, points1=33)
    second.send(match, 2, verdict="winner:0")
    assert match_card(match).sheet.games == (TRESSETTE, {"points": [70, 50]})


def test_the_sheets_page_proposes_the_names_and_corrects_a_free_score(desk, match):
    send(match, TRESSETTE)
    typed = form_of(desk, match)
    assert [typed[f"game{row}-game"] for row in (1, 2, 3)] == ["tressette", "", "bella"]
    post(desk, "match", match, **typed | {"game1-points1": 45})
    assert match_card(match).entries == ["Tressette: Won by E2 45-41"]


def test_tables_that_play_to_marks_hand_in_each_games_score(desk, club):
    (match,) = playable(drawn(2, club=club, details={"hands_in": "free-scores"}))
    enter(desk, match, points0=6, points1=4)
    assert match_card(match).sheet.games == ({"game": "briscola", "score": [6, 4]},)


def test_the_names_are_typed_with_commas_and_reach_the_api(desk, organiser, club):
    tournament = make_tournament(club=club)
    typed = form_of(desk, tournament, "settings") | {
        **{"variant": "singles", "signals": "allowed", "direction": "clockwise", "pack": "italian"},
        **{"patta": "replayed", "pace": "button", "visibility": "public", "time_zone": "UTC"},
        **{"stage-format": "knockout", "stage-length": "usual", "stage-seeding": "random"},
        "hands_in": "card-points",
    }
    post(desk, "settings", tournament, **typed | {"stage-game_names": "scopa,  Briscola,"})
    (stage,) = Api(organiser).get(f"tournaments/{tournament.pk}/")["stages"]
    assert stage["game_names"] == ["scopa", "Briscola"]
    assert form_of(desk, tournament, "settings")["stage-game_names"] == "scopa, Briscola"


@pytest.mark.parametrize(
    "options", [{"game_names": ["x" * 31]}, {"game_names": ["scopa"], "target": 121}]
)
def test_names_that_cannot_be_played_are_refused(club, options):
    with pytest.raises(Refusal) as refused:
        make_tournament(club=club, **options)
    assert [reason.details["field"] for reason in refused.value.reasons] == ["game_names"]
