import pytest

from tournaments.formats.knockout import knockout
from tournaments.formats.plan import FromSeed


@pytest.mark.parametrize("size", range(2, 34))
def test_b1_byes_go_to_the_top_seeds_and_never_meet(size):
    matches = knockout(size)
    byes = [match.sources for match in matches if None in match.sources]
    assert len(matches) - len(byes) == size - 1
    assert sorted(seed.number for seed, _ in byes) == list(range(1, len(byes) + 1))
    first_round = [source for m in matches if m.round == 1 for source in m.sources if source]
    assert sorted(first_round, key=lambda s: s.number) == [FromSeed(n + 1) for n in range(size)]
