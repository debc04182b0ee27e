from itertools import combinations

import pytest

from tournaments.formats.round_robin import circle


@pytest.mark.parametrize("size", range(2, 14))
def test_everyone_meets_once_in_the_fewest_rounds(size):
    rounds = list(circle(range(1, size + 1)))
    assert len(rounds) == size - 1 + size % 2
    met = sorted(tuple(sorted(pair)) for pairs in rounds for pair in pairs)
    assert met == list(combinations(range(1, size + 1), 2))
    assert all(
        len({seed for pair in pairs for seed in pair}) == size - size % 2 for pairs in rounds
    )
