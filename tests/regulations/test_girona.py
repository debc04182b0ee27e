"""Girona: the groups' winners go to a bracket, and the best of all the others fill it."""

from itertools import combinations

from tests import factories as f
from tests.helpers.reading import words_on

# The card points of the winner, when a group's first beats its second, its third, and so on.
STRONG, WEAK = (61, 61, 120, 61, 120, 120), (120, 120, 120, 61, 61, 61)


def test_one_group_can_fill_the_bracket_with_its_second_and_its_third(club):
    groups = {"format": "round-robin", "groups": 2, "games": 1, "rank_by": "card-points"}
    groups |= {"qualify": 1, "qualify_extra": 2, "extra_from": "any-place"}
    tournament = f.drawn(8, club=club, variant="pairs", stages=[groups, {"format": "knockout"}])
    assert "the best 2 of all the others, whatever their place" in words_on(
        "regulation", tournament
    )
    rows = f.table(tournament, 1)
    a, b = (sorted(name for name in rows if rows[name]["group"] == group) for group in (1, 2))
    for members, results in ((a, STRONG), (b, WEAK)):
        for (winner, loser), points in zip(combinations(members, 2), results, strict=True):
            f.beat(tournament, winner, loser, points=points)
            assert "out" not in {f.table(tournament, 1)[name]["outlook"] for name in a[:3]}

    rows = f.table(tournament, 1)
    assert [rows[name]["score"] for name in a + b] == [242, 240, 238, 0, 360, 122, 120, 118]
    through = {*a[:3], b[0]}
    assert {name for name in rows if rows[name]["outlook"] == "through"} == through
    assert {rows[name]["outlook"] for name in rows.keys() - through} == {"out"}
    f.step(tournament)
    assert {name for match in f.playable(tournament) for name in f.names(match)} == through
    assert tournament.stages.last().games == 1
    assert {name for name, rank in f.ranks(f.finish(tournament)).items() if rank <= 4} == through
