"""Benfeita: a knockout whose survivors are drawn afresh before each round."""

import random

from tests.factories import make_tournament, names, playable, ranks, step, win


def test_each_round_is_drawn_from_the_winners_of_the_one_before(db):
    tournament = make_tournament(16, variant="pairs", seeding="random", redraw=True)
    rng, still_in, expected = random.Random(1), {f"E{n}" for n in range(1, 17)}, {}
    for place_of_losers in (9, 5, 3, 2):
        matches = playable(step(tournament))
        assert {name for match in matches for name in names(match)} == still_in
        for match in matches:
            winner = rng.randrange(2)
            loser = names(win(match, winner))[1 - winner]
            still_in.remove(loser)
            expected[loser] = place_of_losers
        assert playable(tournament) == []
    assert ranks(step(tournament)) == expected | {still_in.pop(): 1}
