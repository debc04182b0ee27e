"""Fiume: Tressette to 61, then Briscola, then a Tressette decider."""

import pytest

from tests import factories as f
from tournaments.ratings.selectors import club_ratings, rated_games
from tournaments.setup.regulation import write_regulation
from tournaments.web.refusals import Refusal


def test_each_game_is_checked_by_its_own_rules_and_the_mixture_is_rated_apart(club):
    details = {"game": "tressette", "game_target": 61}
    options = {"best_of": 3, "game_names": ["Tressette", "Briscola", "Tressette"]}
    tournament = f.drawn(2, club=club, variant="pairs", details=details, **options)
    assert "Tressette and Briscola" in write_regulation(tournament)[0].articles[0].text
    (final,) = f.playable(tournament)
    with pytest.raises(Refusal):
        f.send(final, {"score": [55, 44]})
    f.send(final, {"score": [63, 47]}, {"points": [50, 70]}, {"score": [49, 61]})
    assert final.games_won == [1, 2]
    assert f.ranks(f.step(tournament)) == {"E2": 1, "E1": 2}
    assert (rated_games(club), club_ratings(club)) == (["tressette"], [])
