import pytest

from tests.formats.brackets import Event
from tournaments.formats.knockout import knockout
from tournaments.formats.matches import Bracket, FromSeed


@pytest.mark.parametrize("size", range(2, 34))
def test_byes_go_to_the_top_seeds_and_never_meet(size):
    matches = knockout(size)
    byes = [match.sources for match in matches if None in match.sources]
    assert len(matches) - len(byes) == size - 1
    assert sorted(seed.number for seed, _ in byes) == list(range(1, len(byes) + 1))
    first_round = [source for m in matches if m.round == 1 for source in m.sources if source]
    assert sorted(first_round, key=lambda s: s.number) == [FromSeed(n + 1) for n in range(size)]


@pytest.mark.parametrize("size", range(2, 34))
def test_the_consolation_bracket_is_for_those_who_lost_a_first_round_match(size):
    event = Event(knockout(size, consolation=True), size).play()
    losers = {f.finisher(2) for f in event.played if event.rounds[f.key] == 1}
    consoled = [f for f in event.played if f.bracket == Bracket.CONSOLATION]
    assert len(consoled) == len(losers) - 1
    assert {e for f in consoled for e in f.occupants} == (losers if consoled else set())


def test_semi_finalists_who_play_for_third_place_get_no_consolation():
    assert knockout(4, third_place=True, consolation=True) == knockout(4, third_place=True)


def test_the_consolation_winner_is_placed_below_all_who_won_a_round():
    ranks = Event(knockout(8, consolation=True), 8).play().ranks
    assert list(ranks.values()) == [1, 2, 3, 3, 5, 6, 7, 7]
    assert ranks["5"] == 5


def test_an_entrant_who_comes_back_in_is_placed_once_by_the_better_run():
    event = Event(knockout(8), 8)
    event.seeds[8] = "5"
    event.settle()
    event.play(lambda fixture: int(fixture.occupants in [("1", "5"), ("4", "2")]))
    assert list(event.ranks.items())[:2] == [("5", 1), ("2", 2)]
    assert len(event.ranks) == 7
