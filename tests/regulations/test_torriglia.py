"""Torriglia: Burraco, two rounds of Mitchell and one of Danese, on one running table."""

from tests import factories as f
from tests.helpers.reading import words_on

# By table: who stays, who comes, and their match points. Worked out by hand with the table for
# three deals, in which a rest gives 14.
ROUNDS = [
    {1: ("E1", "E4", 900, 850), 2: ("E2", "E5", -85, 1500), 3: ("E3", "E6", 700, 400)},
    {1: ("E1", "E7", 1200, 300), 2: ("E2", "E4", 600, 755), 3: ("E3", "E5", 1000, 345)},
    # Before it: E3 29, E1 27, E5 24, E4 22, E6 21, E7 17, E2 8.
    {1: ("E3", "E1", 500, 1100), 2: ("E5", "E4", 800, 700), 3: ("E6", "E7", 1300, 200)},
]
FINAL = {"E1": 42, "E6": 39, "E5": 35, "E3": 34, "E4": 31, "E2": 22, "E7": 19}


def test_two_rounds_of_mitchell_and_one_of_danese_make_one_table(club):
    stages = [{"format": "mitchell", "rounds": 2}, {"format": "danese", "carry_over": True}]
    details = {"game": "burraco"}
    tournament = f.make_tournament(7, club=club, variant="pairs", details=details, stages=stages)
    for tables in ROUNDS:
        matches = f.playable(f.step(tournament))
        assert {m.table: tuple(f.names(m)) for m in matches} == {
            n: t[:2] for n, t in tables.items()
        }
        for match in matches:
            deals = [list(tables[match.table][2:]), [100, 100], [-20, -20]]
            f.send(match, *({"game": "burraco", "points": points} for points in deals))
    rows = f.table(f.step(tournament))
    assert [(name, row["score"]) for name, row in rows.items()] == list(FINAL.items())
    regulation = words_on("regulation", tournament)
    for words in ("Mitchell", "Danese", "Everyone goes on", "The standings go on"):
        assert words in regulation
    assert regulation.count("10-10") == 1
