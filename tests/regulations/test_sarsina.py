"""Sarsina: Marafone. The 32 pairs with most points go on to a knockout."""

import random
from collections import Counter

from tests import factories as f


def test_those_with_most_points_go_on_whether_or_not_they_won(db):
    heats = {"format": "drawn", "matches_each": 2, "rank_by": "card-points", "qualify": 32}
    stages = [heats | {"tiebreaks": ["lot"]}, {"format": "knockout"}]
    tournament = f.drawn(40, variant="pairs", details={"game": "marafone"}, stages=stages)
    rng, scored = random.Random(1), Counter()

    def hand_in(match):
        score = rng.sample([rng.randrange(41, 50), rng.randrange(41)], 2)
        scored.update(dict(zip(f.names(match), score, strict=True)))
        f.send(match, {"score": score})

    tournament = f.step(f.play_out(tournament, hand_in))
    assert {name: row["score"] for name, row in f.table(tournament, 1).items()} == scored
    through = {name for match in f.playable(tournament) for name in f.names(match)}
    assert sorted(scored[name] for name in through) == sorted(scored.values())[-32:]
