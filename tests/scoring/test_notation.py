from random import Random

import pytest

from scoring import VARIANTS, parse_card, read_tricks, write_tricks
from tests.scoring.dealer import play_game

PAIRS = VARIANTS["pairs"]


@pytest.mark.parametrize(
    ("text", "italian", "french"),
    [
        ("Ad", "Ad", "Ad"),
        (" ASSO  di Denari ", "Ad", "Ad"),
        ("1 denari", "Ad", "Ad"),
        ("asso d’oro", "Ad", "Ad"),
        ("10 coppe", "Rc", None),
        ("8♥", None, None),
        ("Queen of hearts", "Cc", "Cc"),
        ("Q♥\ufe0f", "Cc", "Cc"),
        ("donna di fiori", "Cb", "Cb"),
        ("3c", "3c", "3b"),
        ("3 coppe", "3c", "3c"),
        ("11 spade", None, None),
        ("asso", None, None),
        ("", None, None),
    ],
)
def test_cards_are_read_as_people_type_them(text, italian, french):
    assert (parse_card(text, "italian"), parse_card(text, "french")) == (italian, french)


@pytest.mark.parametrize(
    "line",
    [
        "3d Cs Rc 2b",
        "3 d c s r c 2 b",
        "1) 3d,Cs;Rc\t2b,",
        "3d - Cs - Rc - 2b",
        "tre di denari cavallo di spade 10 coppe 2 bastoni",
    ],
)
def test_a_trick_may_be_separated_in_any_way(line):
    assert read_tricks(f"\r\n{line}\r\n", PAIRS, "italian") == ([["3d", "Cs", "Rc", "2b"]], [])


def test_typed_faults_are_named_with_their_trick_and_the_text_is_kept():
    text = "Ad,,3d,4d\nasso di pere 5d 6d 7d\nAs 3s\n8h 2s 4s 5s\n6s"
    tricks, problems = read_tricks(text, PAIRS, "french")
    assert [(problem.code, problem.trick) for problem in problems] == [
        ("blank-card", 1),
        ("unknown-card", 2),
        ("trick-size", 3),
        ("not-in-french-pack", 4),
    ]
    assert tricks[1][0] == "asso di pere"


@pytest.mark.parametrize("pack", ["italian", "french"])
@pytest.mark.parametrize("name", VARIANTS)
def test_written_tricks_read_back_the_same(name, pack):
    tricks = play_game(name, Random(0))["tricks"]
    assert read_tricks(write_tricks(tricks, pack), VARIANTS[name], pack) == (tricks, [])
