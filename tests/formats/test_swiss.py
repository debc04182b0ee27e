import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from tests.formats.swiss_events import after, cost, exact_cost, newcomers, play
from tournaments.formats.swiss import lookahead
from tournaments.formats.swiss.contenders import Contender, Pairing
from tournaments.formats.swiss.pairing import pair_round

A, B, C, D, E, F = range(1, 7)


def field_of(scores, met=(), byes=()):
    return [
        Contender(
            key,
            score,
            tuple(a + b - key for a, b in met if key in (a, b)),
            byes.count(key),
        )
        for key, score in enumerate(scores, start=1)
    ]


def draw(field, rounds_left=0, seed=0):
    pairing = pair_round(field, rounds_left, random.Random(seed))
    placed = [key for pair in pairing.pairs for key in pair]
    if len(field) % 2:
        placed.append(pairing.bye)
    else:
        assert pairing.bye is None
    assert sorted(placed) == sorted(each.key for each in field)
    return pairing


def assert_everyone_meets_once(size, seed):
    rounds = [pairing for _, pairing in play(size, size - 1 + size % 2, seed)]
    met = sorted(tuple(sorted(pair)) for pairing in rounds for pair in pairing.pairs)
    assert met == list(combinations(range(1, size + 1), 2))
    if size % 2:
        assert sorted(pairing.bye for pairing in rounds) == list(range(1, size + 1))


def test_the_closest_round_is_refused_when_it_leads_to_a_dead_end():
    met = [(A, D), (B, E), (C, F), (A, E), (B, F), (C, D)]
    field = field_of([2, 1, 0, 1, 0, 2], met)
    dead_end = ((A, F), (B, D), (C, E))
    assert draw(field, rounds_left=0).pairs == dead_end
    for seed in range(10):
        pairs = draw(field, rounds_left=2, seed=seed).pairs
        assert cost(field, pairs) == (0, 2)


def test_a_higher_table_gives_way_to_spare_the_last_one_a_rematch():
    assert draw(field_of([3, 2, 1, 0], met=[(C, D)])).pairs in (((A, C), (B, D)), ((A, D), (B, C)))


@pytest.mark.parametrize("seed", range(20))
def test_the_unbeaten_never_meets_the_winless_in_round_five_of_sixteen(seed):
    *_, (field, pairing) = play(16, 5, seed, drawn=0)
    assert (field[0].score, field[-1].score) == (4, 0)
    assert (field[0].key, field[-1].key) not in pairing.pairs
    assert cost(field, pairing.pairs) == exact_cost(field, None)


def test_five_entrants_get_one_bye_each_though_one_always_loses():
    field, byes = newcomers(5), []
    for rounds_left in reversed(range(5)):
        pairing = draw(field, rounds_left)
        assert cost(field, pairing.pairs)[0] == 0
        byes.append(pairing.bye)
        field = after(field, pairing, lambda a, b: int(a < b))
    assert byes[0] == E
    assert sorted(byes) == [A, B, C, D, E]


@pytest.mark.parametrize("size", [5, 129])
def test_the_bye_goes_to_the_lowest_who_has_had_none(size):
    assert draw(field_of(range(size, 0, -1), byes=(size, size - 1))).bye == size - 2


def test_the_bye_moves_up_to_avoid_a_rematch():
    assert draw(field_of([2, 1, 0], met=[(A, B)])) == Pairing(((A, C),), bye=B)


def test_withdrawals_cost_the_fewest_rematches_and_no_extra_bye():
    met = [(A, B), (A, C), (A, D), (B, C), (B, D), (B, E), (C, F)]
    assert draw(field_of([3, 1, 3, 1], met), rounds_left=1).pairs == ((A, B), (C, D))


def test_a_second_bye_is_preferred_to_a_rematch():
    assert draw(field_of([2, 1, 1], met=[(A, B), (A, C)], byes=(A,))).bye == A


def test_a_second_meeting_is_preferred_to_a_third():
    met = [*combinations((A, B, C, D), 2), (A, B)]
    assert (A, B) not in draw(field_of([3, 3, 1, 1], met)).pairs


@pytest.mark.parametrize("size", [2, 3, 8, 67])
def test_a_field_in_which_everybody_has_met_is_still_paired_by_score(size):
    field = field_of(range(size, 0, -1), met=list(combinations(range(1, size + 1), 2)))
    assert draw(field, rounds_left=3).pairs == tuple((k, k + 1) for k in range(1, size, 2))


def test_a_leader_who_has_met_most_of_a_large_field_gets_the_nearest_new_opponent():
    field = field_of([9] + [1] * 99 + [0] * 100, met=[(1, key) for key in range(2, 101)])
    assert cost(field, draw(field).pairs) == (0, 82)


def test_one_entrant_is_not_a_round():
    with pytest.raises(ValueError, match="at least two"):
        draw(newcomers(1))


def test_in_round_one_the_top_half_meets_the_bottom_half():
    assert draw(newcomers(7), 3) == Pairing(((1, 4), (2, 5), (3, 6)), bye=7)


@pytest.mark.parametrize("seed", range(40))
def test_clubmates_meet_in_round_one_only_when_their_club_is_over_half_the_field(seed):
    rng = random.Random(seed)
    clubs = {key: rng.choice(["", "x", "x", "x", "y", "y"]) for key in range(1, seed + 3)}
    pairs = draw([Contender(key, 0, club=club) for key, club in clubs.items()]).pairs
    sizes = Counter(clubs[key] for pair in pairs for key in pair if clubs[key])
    unavoidable = max(0, max(sizes.values(), default=0) - len(pairs))
    assert sum(clubs[a] == clubs[b] != "" for a, b in pairs) == unavoidable
    assert all(a <= len(pairs) < b for a, b in pairs)


@pytest.mark.parametrize("size", range(2, 17))
def test_every_possible_round_can_be_played(size):
    for seed in range(20):
        assert_everyone_meets_once(size, seed)


def test_a_search_that_runs_out_of_candidates_falls_back_on_a_playable_round(monkeypatch):
    monkeypatch.setattr(lookahead, "_MOST_CANDIDATES", 0)
    for seed in range(20):
        assert_everyone_meets_once(10, seed)


@pytest.mark.parametrize("seed", range(10))
def test_rematches_stay_fewest_as_entrants_leave_a_long_event(seed):
    rng, field = random.Random(seed), newcomers(12)
    for rounds_left in reversed(range(11)):
        pairing = draw(field, rounds_left, seed)
        byes = [each.key for each in field] if len(field) % 2 else [None]
        assert cost(field, pairing.pairs)[0] == min(exact_cost(field, bye)[0] for bye in byes)
        field = after(field, pairing, lambda a, b: rng.randrange(2))
        if rounds_left % 3 == 0:
            field.pop(rng.randrange(len(field)))


@pytest.mark.parametrize("size", [17, 40, 65, 66, 129])
def test_score_gaps_equal_those_of_an_exact_matching(size):
    for field, pairing in play(size, 8, seed=size):
        assert cost(field, pairing.pairs) == exact_cost(field, pairing.bye)


@pytest.mark.parametrize("seed", range(5))
def test_gaps_are_least_when_all_scores_differ(seed):
    *_, (field, _) = play(131, 9, seed)
    scores = sorted(random.Random(seed).sample(range(1000), len(field)), reverse=True)
    field = [replace(each, score=score / 2) for each, score in zip(field, scores, strict=True)]
    pairing = draw(field)
    assert cost(field, pairing.pairs) == exact_cost(field, pairing.bye)


def test_scores_may_be_huge_negative_or_fractional():
    field = field_of([1e15, 1e15 - 1, 1 / 3, -2.5], met=[(A, C)])
    assert draw(field).pairs == ((A, B), (C, D))


@pytest.mark.parametrize("size", [12, 129])
def test_tables_follow_the_standings(size):
    *_, (field, pairing) = play(size, 4, seed=1)
    place = {each.key: index for index, each in enumerate(field)}
    tables = [(place[a], place[b]) for a, b in pairing.pairs]
    assert tables == sorted(tables)
    assert all(upper < lower for upper, lower in tables)


@pytest.mark.parametrize("size", [16, 129])
def test_a_seed_replays_and_another_draws_differently(size):
    *_, (field, _) = play(size, 2, seed=1)
    assert draw(field, 7, seed=1) == draw(field, 7, seed=1) != draw(field, 7, seed=2)
