import random
from collections import Counter

import pytest

from tests.formats.brackets import Event
from tournaments.formats.double_knockout import double_knockout
from tournaments.formats.matches import Bracket, FromMatch

SIZES = range(2, 34)


def event_of(size, **options):
    return Event(double_knockout(size, **options), size)


def by_chance(seed):
    generator = random.Random(seed)
    return lambda fixture: generator.randrange(2)


@pytest.mark.parametrize("size", SIZES)
def test_nobody_waits_on_a_bye_and_all_but_the_winner_lose_twice(size):
    event = event_of(size).play(by_chance(size))
    twice = event.fixtures["second"].outcome == "played"
    assert len(event.played) == 2 * size - 2 + twice
    defeats = Counter(fixture.finisher(2) for fixture in event.played)
    winner, *others = event.ranks
    assert defeats[winner] == twice
    assert [defeats[entrant] for entrant in others] == [2] * (size - 1)
    assert list(event.ranks.values())[:4] == [1, 2, 3, 4][:size]


@pytest.mark.parametrize("size", SIZES)
def test_every_match_comes_after_those_that_feed_it(size):
    plan = {match.key: match for match in double_knockout(size)}
    for match in plan.values():
        feeders = [plan[s.key] for s in match.sources if isinstance(s, FromMatch)]
        assert all(feeder.round < match.round for feeder in feeders)
        own = [feeder for feeder in feeders if feeder.bracket == match.bracket]
        assert all(feeder.rounds_to_final == match.rounds_to_final + 1 for feeder in own)


@pytest.mark.parametrize("size", SIZES)
def test_the_second_final_follows_the_final_through_corrections(size):
    event = event_of(size).play()
    assert event.fixtures["second"].outcome == "not-needed"
    assert list(event.ranks)[:2] == ["1", "2"]

    event.enter("final", 1)
    assert (event.fixtures["second"].occupants, event.fixtures["second"].outcome) == (
        ("1", "2"),
        "",
    )
    event.enter("second", 1)
    assert list(event.ranks)[:2] == ["2", "1"]

    (change,) = event.enter("final", 0)
    assert change.voided
    assert change.after.outcome == "not-needed"
    assert list(event.ranks)[:2] == ["1", "2"]


@pytest.mark.parametrize("size", [2, 3, 8])
def test_without_a_second_final_the_final_decides(size):
    event = event_of(size, second_final=False).play()
    event.enter("final", 1)
    assert list(event.ranks.items())[:2] == [("2", 1), ("1", 2)]


@pytest.mark.parametrize("size", SIZES)
def test_a_withdrawal_gives_walkovers_in_both_brackets(size):
    event = event_of(size)
    event.withdrawn.add("1")
    event.settle()
    event.play()
    forfeits = [f.bracket for f in event.fixtures.values() if f.outcome == "forfeit"]
    assert forfeits == [Bracket.UPPER, Bracket.LOWER if size > 2 else Bracket.FINAL]
    assert event.ranks["2"] == 1


@pytest.mark.parametrize(("size", "last_safe_round"), [(7, 3), (8, 3), (16, 3), (23, 5), (64, 5)])
def test_the_lower_bracket_has_no_early_rematch(size, last_safe_round):
    for seed in range(10):
        event = event_of(size).play(by_chance(seed))
        early = [
            frozenset(fixture.occupants)
            for fixture in event.played
            if event.rounds[fixture.key] <= last_safe_round
            and (fixture.bracket == Bracket.UPPER or event.rounds[fixture.key] != 4)
        ]
        assert len(set(early)) == len(early)


def test_those_who_go_out_in_one_round_share_a_place():
    assert list(event_of(8).play().ranks.values()) == [1, 2, 3, 4, 5, 5, 7, 7]
