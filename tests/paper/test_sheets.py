import pytest

from tests.factories import (
    drawn,
)
from tournaments.paper import selectors
from tournaments.play.matches.cards import match_cards
from tournaments.results import rounds
from tournaments.results.brackets import bracket_sheets, bracket_trees

pytestmark = pytest.mark.usefixtures("db")


def test_the_table_list_is_alphabetical_whatever_the_case_and_accents():
    tournament = drawn(["Zeno", "Èlia", "de Luca", "Fabio"], details={"tables": 1})
    seatings = selectors.table_list(rounds.current_matches(tournament))
    assert [(s.player.name, s.card.match.table, s.opponents[0].name) for s in seatings] == [
        ("de Luca", None, "Èlia"),
        ("Èlia", None, "de Luca"),
        ("Fabio", 1, "Zeno"),
        ("Zeno", 1, "Fabio"),
    ]


@pytest.mark.parametrize(
    ("options", "games"),
    [
        ({"best_of": 5}, 6),
        ({"format": "swiss", "games": 4, "details": {"patta": "stands"}}, 4),
        ({"target": 121}, 4),
        ({"format": "tables", "variant": "chiamata", "games": 10}, 10),
    ],
)
def test_a_slip_has_a_box_for_each_game_that_the_match_may_take(options, games):
    slip = selectors.score_slips(drawn(5, **options))[0]
    assert [game for grid in slip.grids for game in grid] == list(range(1, games + 1))


def test_a_printed_bracket_holds_every_match_and_says_where_each_part_continues():
    cards = match_cards(drawn(64))
    sheets = bracket_sheets(bracket_trees(cards))
    assert [onward for sheet in sheets for _, onward in sheet.branches] == [5, 5, 5, 5, None]
    assert {card.match for sheet in sheets for card in sheet.part.cards} == {c.match for c in cards}
