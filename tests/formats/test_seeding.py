import random
from collections import Counter
from itertools import combinations

import pytest

from tournaments.formats.seeding import bracket_order, deal_groups, separate_clubs, separate_groups


def field(size):
    return [f"e{number}" for number in range(size)]


def qualifiers(groups, each, extra=()):
    places = [(group, position) for position in range(1, each + 1) for group in range(groups)]
    places += [(group, each + 1) for group in extra]
    return [(f"{group}/{position}", group + 1, position) for group, position in places]


def meeting_rounds(order, label):
    """For each two entrants with one label, the round in which they would meet."""
    lines = [(n, order[s - 1]) for n, s in enumerate(bracket_order(len(order))) if s <= len(order)]
    return [
        (a ^ b).bit_length()
        for (a, one), (b, other) in combinations(lines, 2)
        if label(one) and label(one) == label(other)
    ]


def group_of(entrant):
    return entrant.split("/")[0]


@pytest.mark.parametrize(("size", "groups"), [(4, 1), (7, 2), (23, 6), (23, 4), (512, 128)])
def test_groups_have_one_of_each_pot_and_differ_by_one_at_most(size, groups):
    order, generator = field(size), random.Random(size)
    dealt = deal_groups(order, groups, {e: generator.choice(["", "x", "y", "z"]) for e in order})
    assert [dealt[entrant] for entrant in order[:groups]] == list(range(1, groups + 1))
    assert len({(n // groups, dealt[entrant]) for n, entrant in enumerate(order)}) == size
    sizes = Counter(dealt.values()).values()
    assert max(sizes) - min(sizes) <= 1


def test_clubmates_are_dealt_to_different_groups():
    clubs = dict.fromkeys("AFG", "Sport") | dict.fromkeys("BE", "Arci")
    dealt = deal_groups("ABCDEFGHI", 3, clubs)
    assert len({(club, dealt[entrant]) for entrant, club in clubs.items()}) == 5


@pytest.mark.parametrize("size", range(2, 34))
def test_clubmates_do_not_meet_in_the_first_round_unless_a_club_is_half_the_field(size):
    order = field(size)
    clubs = {entrant: str(min(n, size - 1 - n) % 3) for n, entrant in enumerate(order)}
    seeds = separate_clubs(order, clubs, 0)
    assert sorted(seeds) == sorted(order)
    avoidable = 2 * max(Counter(clubs.values()).values()) <= size + 1
    assert (1 not in meeting_rounds(seeds, clubs.get)) == avoidable


def test_one_exchange_mends_two_clashes_and_leaves_the_heads_alone():
    clubs = dict.fromkeys("AH", "Sport") | dict.fromkeys("DE", "Arci")
    assert "".join(separate_clubs("ABCDEFGH", clubs, 4)) == "ABCDHFGE"


def test_clubmates_who_both_have_a_bye_are_parted_too():
    assert "".join(separate_clubs("ABCDE", dict.fromkeys("BC", "Sport"), 1)) == "ABDCE"


def test_a_head_moves_when_nothing_else_will_do():
    assert "".join(separate_clubs("ABCD", dict.fromkeys("AD", "Sport"), 4)) == "ABDC"


@pytest.mark.parametrize(("groups", "each"), [(2, 2), (4, 2), (4, 4), (8, 4), (2, 8), (128, 4)])
def test_group_mates_are_in_different_parts_and_winners_meet_the_lowest(groups, each):
    order = separate_groups(qualifiers(groups, each))
    rounds = (groups * each).bit_length() - 1
    assert min(meeting_rounds(order, group_of)) == rounds - each.bit_length() + 2
    assert all(entrant.endswith("/1") for entrant in order[:groups])
    assert all(entrant.endswith(f"/{each}") for entrant in order[-groups:])


@pytest.mark.parametrize("groups", range(2, 34))
def test_the_best_get_the_byes_and_two_from_a_group_meet_only_in_the_final(groups):
    given = qualifiers(groups, 2)
    order = separate_groups(given)
    lines = len(bracket_order(len(given)))
    byes = lines - len(given)
    assert set(order[:byes]) == {entrant for entrant, _, _ in given[:byes]}
    assert set(meeting_rounds(order, group_of)) == {lines.bit_length() - 1}


@pytest.mark.parametrize("thirds", list(combinations(range(6), 4)))
def test_best_thirds_meet_no_group_mate_before_the_semi_finals(thirds):
    assert min(meeting_rounds(separate_groups(qualifiers(6, 2, thirds)), group_of)) == 3


def test_one_table_keeps_its_order():
    order = field(11)
    assert separate_groups([(e, None, n) for n, e in enumerate(order, 1)]) == order


@pytest.mark.parametrize("thirds", list(combinations(range(4), 2)))
def test_group_mates_do_not_open_against_each_other_when_most_have_a_bye(thirds):
    assert 1 not in meeting_rounds(separate_groups(qualifiers(4, 2, thirds)), group_of)
