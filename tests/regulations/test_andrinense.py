"""Andrinense: Sueca, all play all. A match is four deals, handed in as two totals that make 480."""

import random
from collections import Counter

from tests import factories as f


def test_sixteen_pairs_are_ranked_by_the_points_that_they_took(db):
    options = {"format": "round-robin", "games": 4, "rank_by": "card-points"}
    tournament = f.drawn(16, variant="pairs", details={"game": "sueca"}, **options)
    rng, taken = random.Random(1), Counter()

    def hand_in(match):
        first = rng.randrange(150, 331)
        taken.update(dict(zip(f.names(match), (first, 480 - first), strict=True)))
        f.send(match, {"scores": [first, 480 - first]})

    rows = f.table(f.finish(tournament, hand_in))
    assert sum(taken.values()) == 120 * 480
    assert {name: row["score"] for name, row in rows.items()} == taken
    assert [row["score"] for row in rows.values()] == sorted(taken.values(), reverse=True)
    assert not any(row["knows_games"] for row in rows.values())
