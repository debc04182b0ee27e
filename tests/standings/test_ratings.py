import random

import pytest

from tournaments.standings.ratings import NEWCOMER_DEVIATION, NEWCOMER_MEAN, Bout, Side, careers


def test_a_strong_player_is_found_whatever_their_partners():
    chance, bouts = random.Random(1), []
    for _ in range(300):
        seats = chance.sample("abcdefgh", 4)
        odds = 0.5 + 0.2 * (("a" in seats[:2]) - ("a" in seats[2:]))
        first, second = (1, 2) if chance.random() < odds else (2, 1)
        bouts.append(Bout("t", [Side(seats[:2], first), Side(seats[2:], second)]))
    found = careers(bouts)
    assert max(found, key=lambda player: found[player].mean) == "a"
    assert found["a"].deviation < NEWCOMER_DEVIATION / 2


def test_a_draw_between_equals_moves_neither():
    found = careers([Bout("t", [Side("a", 1), Side("b", 1)])])
    assert [one.mean for one in found.values()] == pytest.approx([NEWCOMER_MEAN] * 2)
    assert found["a"].record == [0, 1, 0]


def test_a_larger_table_rates_by_place_and_treats_shared_places_alike():
    found = careers([Bout("t", list(map(Side, "abcde", [1, 2, 2, 4, 5])))])
    a, b, c, d, e = (found[player].mean for player in "abcde")
    assert a > b > d > e
    assert b == pytest.approx(c)
    assert found["b"].record == [0, 0, 1]
    assert [found["b"].opponents[other] for other in "dca"] == [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
