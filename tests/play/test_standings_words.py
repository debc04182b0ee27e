import json
from dataclasses import asdict, replace

import pytest
from django.utils import translation

from tests.standings.meetings import match
from tournaments.play.words.tiebreaks import TIEBREAK_WORDS, explain
from tournaments.standings.ranking import TIEBREAKS, Decision, TableRules, rank, rank_across

THREE_WINS_EACH = [
    match("AB", (2, 1)),
    *(match(pair) for pair in ("AC", "AD", "EA", "BC", "BD", "BE")),
]


def in_words(row, language="en"):
    with translation.override(language):
        return explain(json.loads(json.dumps(asdict(replace(row, score_by=None)))))


def test_every_rule_has_a_name_and_a_line_of_help():
    assert set(TIEBREAK_WORDS) == {*TIEBREAKS, "play-off"}


def test_a_row_without_a_tie_needs_no_words():
    assert in_words(rank("AB", [match("AB")], TableRules(tuple(TIEBREAKS)))[0]) == ""


@pytest.mark.parametrize(
    ("tiebreaks", "words"),
    [
        (("head-to-head",), "ahead on head-to-head, 2-1"),
        (("game-difference",), "ahead on game difference, +5 to +3"),
        (("games-won",), "ahead on games won, 7 to 6"),
        (("lot",), "ahead by lot"),
        (("buchholz",), "no tie-break separates them"),
    ],
)
def test_a_tie_says_what_settled_it(tiebreaks, words):
    row = rank("AB", THREE_WINS_EACH, TableRules(tiebreaks))[0]
    assert in_words(row) == f"level on 3 wins; {words}"


def test_the_words_say_that_card_points_were_not_compared():
    rules = TableRules(("point-difference", "points-scored"))
    row = rank("AB", THREE_WINS_EACH, rules, [Decision(("B", "A"), "play-off")])[0]
    assert in_words(row) == (
        "level on 3 wins; card points not compared, as some games were entered without them; "
        "ahead after a play-off"
    )


def test_a_mini_table_says_how_many_were_in_it():
    meetings = [match(pair) for pair in ("AB", "AC", "BC", "BX", "CX", "CY")]
    row = rank("ABC", meetings, TableRules(("head-to-head",)))[0]
    assert in_words(row) == "level on 2 wins; ahead on head-to-head among 3, 2-1"


def test_a_tie_across_groups_speaks_of_averages_with_the_readers_decimal_mark():
    rules = TableRules(("games-won",))
    row = rank_across(rank("AB", THREE_WINS_EACH, rules), rules)[0]
    assert in_words(row) == "level on 1.5 points a match; ahead on games won, 1.75 to 1.5"
    assert in_words(row, "it") == (
        "a pari media (1,5 punti a incontro); avanti per partite vinte, 1,75 contro 1,5"
    )
