"""Colli: Tressette a perdere, where the first side to 31 loses."""

from tests import factories as f
from tests.helpers.scores import play_scores
from tournaments.play.ranking.adjustments import adjust

A_PERDERE = {"game": "tressette", "game_target": 31, "lowest_wins": True}
SCORES = {
    ("E1", "E2"): (20, 35),
    ("E1", "E3"): (33, 11),
    ("E1", "E4"): (13, 31),
    ("E2", "E3"): (24, 31),
    ("E2", "E4"): (28, 38),
    ("E3", "E4"): (2, 31),
}


def played(**options):
    options = {"format": "round-robin", "best_of": 1, **options}
    return play_scores(f.drawn(4, variant="pairs", details=A_PERDERE, **options), SCORES)


def test_the_lower_score_wins_the_match_and_the_tie(db):
    rows = f.table(played(tiebreaks=["point-difference"]))
    assert [
        (name, row["wins"], row["values"]["point-difference"]) for name, row in rows.items()
    ] == [
        ("E3", 2, 44 - 88),
        ("E1", 2, 66 - 77),
        ("E2", 2, 87 - 89),
        ("E4", 0, 100 - 43),
    ]


def test_added_up_the_lowest_total_is_first_and_a_penalty_adds_to_it(db):
    tournament = played(rank_by="card-points")
    adjust(f.entrant(tournament, "E3"), 1, -30, "Late", actor=None)
    scores = [(name, row["score"]) for name, row in f.table(tournament).items()]
    assert scores == [("E1", 66), ("E3", 74), ("E2", 87), ("E4", 100)]
