"""Choosing a game: its usual match, its house rules, and the pages that name it."""

import html

import pytest
from django.urls import reverse
from django.utils import translation

from scoring.card_games import CARD_GAMES
from tests.factories import drawn, fresh, make_tournament, playable, send
from tests.helpers.archives import exported, imported
from tests.helpers.settings import submit
from tournaments.models import Tournament
from tournaments.models.tournaments import DETAILS
from tournaments.setup.regulation import write_regulation
from tournaments.setup.services import update_tournament
from tournaments.setup.stages import options_of
from tournaments.web.refusals import Refusal

OTHERS = [name for name in CARD_GAMES if name != "briscola"]
pytestmark = pytest.mark.usefixtures("db")


def named(game):
    return {"game": game} | ({"game_name": "Belote"} if game == "other" else {})


def pairs(game, entrants=0, club=None, stage=(), **details):
    make = drawn if entrants else make_tournament
    return make(entrants, club=club, variant="pairs", details=named(game) | details, **dict(stage))


def regulation(tournament, language="en"):
    with translation.override(language):
        articles = [one for part in write_regulation(tournament) for one in part.articles]
        return " ".join(" ".join([one.text, *map(str, one.entries)]) for one in articles)


@pytest.fixture
def new(club):
    return reverse("organiser:tournament_new", args=[club.pk])


@pytest.mark.parametrize("game", OTHERS)
def test_the_page_and_the_api_give_a_game_the_same_usual_match(desk, api, new, game):
    submit(desk, new, {"name": "Coppa", **named(game)})
    by_page = Tournament.objects.get()
    body = {"name": "Coppa", "stages": [{"format": "knockout"}], **named(game)}
    by_api = Tournament.objects.get(pk=api.expect(201, "POST", "tournaments/", body)["id"])
    for name in DETAILS:
        assert getattr(by_page, name) == getattr(by_api, name), name
    assert options_of(by_page.stages.get()) == options_of(by_api.stages.get())
    assert by_page.game_target == CARD_GAMES[game].usual_target


def test_a_match_of_ones_own_length_has_no_target_unless_it_is_given():
    assert pairs("sueca", stage={"games": 4}).game_target is None
    assert pairs("sueca", stage={"best_of": 3}, game_target=7).game_target == 7


def test_the_game_is_remembered_and_its_rules_do_not_follow_a_change_of_game(desk, club, new):
    past = pairs("marafone", club=club, lowest_wins=True)
    submit(desk, new, {"name": "Seconda"})
    assert Tournament.objects.get(name="Seconda").game == "marafone"
    submit(desk, f"{new}?like={past.pk}", {"name": "Terza", "game": "briscola"})
    third = Tournament.objects.get(name="Terza")
    assert (third.game, third.game_target, third.hands_in) == ("briscola", None, "games-won")


def test_saving_the_settings_changes_nothing(desk, club):
    tournament = pairs("tressette", 2, club, hands_in="card-points", declarations=False)
    submit(desk, reverse("organiser:settings", args=[tournament.pk]), {})
    for name in DETAILS:
        assert getattr(fresh(tournament), name) == getattr(tournament, name), name


@pytest.mark.parametrize(
    ("details", "variant", "words"),
    [
        ({"game": "scopone"}, "singles", "Scopone cannot be played as “Singles”"),
        ({"game": "burraco"}, "chiamata", "Choose from: Pairs."),
        ({"game": "other"}, "pairs", "Say what the game is called."),
        ({"game": "other", "game_name": "SCOPA"}, "pairs", "Scopa is in the list of games."),
    ],
)
def test_a_game_that_does_not_suit_is_refused_with_the_reason(details, variant, words):
    with pytest.raises(Refusal, match=words):
        make_tournament(variant=variant, details=details)


def test_no_change_of_rules_can_turn_a_result_round():
    tournament = pairs("marafone", 2)
    send(playable(tournament)[0], {"score": [41, 33]})
    for change in ({"game": "scopa"}, {"lowest_wins": True}, {"game_target": 51}):
        with pytest.raises(Refusal):
            update_tournament(tournament, change, actor=None)


@pytest.mark.parametrize("game", OTHERS)
def test_no_page_of_another_game_speaks_of_briscola(desk, club, game):
    tournament = pairs(game, 4, club, stage={"format": "round-robin"})
    title = tournament.game_title.lower()
    for name in ("tournament", "regulation", "print_poster", "print_advert", "tournament_share"):
        page = html.unescape(desk.get(reverse(f"public:{name}", args=[tournament.pk])).text)
        assert title in page.lower(), name
        assert "Briscola" not in page.replace("Briscola Club", ""), name
        assert "60-60" not in page, name


def test_a_marafone_regulation_in_italian():
    text = regulation(pairs("marafone"), "it")
    assert text.startswith("Si gioca a marafone a coppie.")
    assert "arriva a 41 punti" in text


def test_a_regulation_names_every_game_of_a_match():
    names = {"game_names": ["tressette", "briscola", "tressette"]}
    text = regulation(pairs("tressette", stage=names, game_target=61))
    assert text.startswith("The games are Tressette and Briscola, played in pairs.")
    assert "Tressette: a game ends when a side reaches 61 points" in text


@pytest.mark.parametrize(
    ("game", "change"),
    [
        ("tressette", {"game_target": 31}),
        ("tressette", {"lowest_wins": True}),
        ("tressette", {"declarations": False}),
        ("scopone", {"napola": True}),
        ("briscola", {"lowest_wins": True}),
    ],
)
def test_each_house_rule_is_in_the_regulation_and_in_an_archive(game, change):
    tournament = pairs(game, 2, **change)
    assert regulation(tournament) != regulation(pairs(game))
    assert regulation(imported(exported(tournament))) == regulation(tournament)


def test_the_planner_allows_each_game_its_own_time(api, club):
    def minutes(game):
        query = f"clubs/{club.pk}/planner/?entrants=2&tables=1&hours=0.8&game={game}"
        return {one["scheme"]: one for one in api.get(query)["proposals"]}["knockout"]

    assert minutes("marafone")["minutes"] == 45
    assert minutes("burraco")["stages"][0]["games"] == 3
    assert api.codes(
        400,
        "GET",
        f"clubs/{club.pk}/planner/?entrants=5&tables=1&hours=1&game=sueca&variant=chiamata",
    )


@pytest.mark.parametrize(("length", "target"), [("best_of", 41), ("games", None)])
def test_an_empty_target_is_the_usual_one_unless_a_match_is_so_many_deals(
    desk, new, length, target
):
    submit(desk, new, {"name": "Coppa", "game": "marafone", "stage-length": length})
    assert Tournament.objects.get().game_target == target


@pytest.mark.parametrize("last", ["sueca", "burraco", "other"])
@pytest.mark.parametrize("game", ["briscola", "tressette"])
def test_a_pack_that_nobody_chose_is_not_carried_to_the_next_game(desk, new, last, game):
    submit(desk, new, {"name": "Prima", **named(last)})
    shown = desk.get(new + "?whole=1").context["form"]["pack"].value()
    submit(desk, new, {"name": "Dopo", "game": game, "pack": shown})
    assert Tournament.objects.get(name="Dopo").pack == "italian"
