import ast
from pathlib import Path

import pytest
from django.utils import translation

import scoring
from scoring import VARIANTS, Problem, check_game, parse_card
from scoring.variants import CARDS
from tournaments.management.commands import check_games
from tournaments.web.rule_words import MESSAGES, card_name, describe_rule


def test_every_code_has_words_and_no_words_are_spare():
    codes = {
        node.args[0].value
        for path in [*Path(scoring.__file__).parent.glob("*.py"), Path(check_games.__file__)]
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).endswith(("Problem", ".report"))
        and isinstance(node.args[0], ast.Constant)
    }
    assert codes == set(MESSAGES)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "70 and 60 make 130; a game has 120 points."),
        ("it", "70 e 60 fanno 130; una partita ha 120 punti."),
    ],
)
def test_a_wrong_total_is_said_in_the_language_of_the_table(language, words):
    [problem] = check_game({"points": [70, 60]}, VARIANTS["pairs"]).problems
    with translation.override(language):
        assert describe_rule(problem) == words


def test_the_words_name_both_tricks_and_the_mend_in_the_pack_on_the_table():
    params = {"card": "Cc", "first_trick": 2, "missing": ["Ab"]}
    with translation.override("en"):
        assert describe_rule(Problem("duplicate-card", params, game=1, trick=7), "french") == (
            "Game 1, trick 7: The queen of hearts was already played in trick 2. "
            "The ace of clubs never appears: it is probably the card that was meant."
        )


def test_people_count_seats_from_1():
    problem = Problem("wrong-trick-winner", {"seat": 0, "stated_seat": 3}, trick=2)
    with translation.override("en"):
        assert describe_rule(problem) == "Trick 2: Seat 1 takes this trick, not seat 4."


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("pack", ["italian", "french"])
def test_the_name_of_every_card_can_be_typed_back(language, pack):
    with translation.override(language):
        assert tuple(parse_card(card_name(card, pack), pack) for card in CARDS) == CARDS


def test_a_number_sent_as_text_is_shown_in_its_quotes():
    [problem] = check_game({"points": ["74", 46]}, VARIANTS["pairs"]).problems
    with translation.override("en"):
        assert describe_rule(problem) == 'Points are whole numbers, and "74" is not one.'
