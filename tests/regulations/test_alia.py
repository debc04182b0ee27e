"""Alia: Scopone in four seeded groups, then a knockout."""

from collections import Counter

from tests import factories as f


def test_the_seeded_pairs_are_apart_and_each_group_sends_two_on(db):
    groups = {"format": "round-robin", "groups": 4, "seeding": "random", "heads": 4, "qualify": 2}
    stages = [groups, {"format": "knockout"}]
    tournament = f.drawn(16, variant="pairs", details={"game": "scopone"}, stages=stages)
    scored = Counter()

    def the_earlier_entry_wins(match):
        numbers = [int(name[1:]) for name in f.names(match)]
        score = [21 if number == min(numbers) else number for number in numbers]
        scored.update(dict(zip(f.names(match), score, strict=True)))
        f.send(match, {"score": score})

    rows = f.table(f.play_out(tournament, the_earlier_entry_wins), 1)
    assert {name: row["points_for"] for name, row in rows.items()} == scored
    assert len({rows[f"E{number}"]["group"] for number in range(1, 5)}) == 4
    for name, row in rows.items():
        rivals = [other for other in rows if rows[other]["group"] == row["group"]]
        above = sum(int(other[1:]) < int(name[1:]) for other in rivals)
        assert (row["rank"], row["score"], row["qualifies"]) == (
            above + 1,
            6 - 2 * above,
            above < 2,
        )
    assert f.ranks(f.finish(tournament, the_earlier_entry_wins))["E1"] == 1
