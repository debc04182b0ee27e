"""Victory points, negative scores, the lower score winning, and totals alone."""

import pytest
from django.urls import reverse

from tests import factories as f
from tests.helpers.api_client import Api
from tests.helpers.scores import play_scores
from tournaments.play.ranking.affiliations import affiliation_lines
from tournaments.play.ranking.rows import standings_lines
from tournaments.web.refusals import Refusal

pytestmark = pytest.mark.usefixtures("db")
BURRACO = {"variant": "pairs", "details": {"game": "burraco"}}
BELOTE = {"game": "other", "game_name": "Belote"}


def page(client, name, subject):
    return client.get(reverse(f"public:{name}", args=[subject.pk])).content.decode()


def figures(tournament):
    rows = f.table(tournament, 1).items()
    return [(name, row["score"], row["points_for"], row["points_against"]) for name, row in rows]


@pytest.mark.parametrize(("deals", "rest"), [(2, (14, 305)), (3, (14, 355)), (4, (12, 305))])
def test_a_rest_gives_its_victory_points_and_its_margin(deals, rest):
    tournament = f.drawn(3, format="swiss", games=deals, **BURRACO)
    assert figures(tournament)[0][1:] == (*rest, 0)


def test_burraco_goes_by_victory_points_and_then_by_the_difference(client):
    tournament = f.drawn(4, format="swiss", **BURRACO)
    assert "1255\N{EN DASH}1500" in page(client, "print_slips", tournament)
    first, second = f.playable(tournament)
    (a, b), (c, d) = f.names(first), f.names(second)
    f.send(first, {"scores": [-85, 300]})
    f.send(second, forfeit=[1])
    assert figures(tournament) == [
        (b, 14, 300, -85),
        (c, 14, 355, 0),
        (a, 6, -85, 300),
        (d, 0, 0, 1505),
    ]
    assert "14 VP" in page(client, "match", first)
    assert Api().get(f"matches/{first.pk}/")["victory_points"] == [6, 14]
    assert "Card points" not in page(client, "standings", tournament)


@pytest.mark.parametrize("table", [[50, 150], [50] * 10, [-5, *range(9)], [0.5, *range(1, 10)]])
def test_a_table_that_is_not_ten_rising_figures_is_refused(table):
    with pytest.raises(Refusal, match="10 whole numbers"):
        f.make_tournament(format="swiss", victory_points=table, **BURRACO)


@pytest.mark.parametrize(
    ("lowest_wins", "scores", "worst"), [(False, [-40, -90], -90), (True, [40, 90], 90)]
)
def test_a_forfeit_is_never_better_than_a_match_played(lowest_wins, scores, worst):
    details = BELOTE | {"lowest_wins": lowest_wins}
    tournament = f.drawn(4, details=details, format="swiss", games=2, rank_by="card-points")
    first, second = f.playable(tournament)
    f.send(first, {"scores": scores})
    f.send(second, forfeit=[0])
    rows = f.table(tournament, 1)
    assert next(iter(rows)) == f.names(first)[0]
    assert rows[f.names(second)[0]]["score"] == worst


def test_the_lowest_go_through_across_groups_and_lead_the_districts():
    groups = {"format": "round-robin", "groups": 2, "games": 1, "rank_by": "card-points"}
    stages = [groups | {"qualify": 1, "qualify_extra": 1}, {"format": "knockout"}]
    tournament = f.drawn(4, details=BELOTE | {"lowest_wins": True}, stages=stages)
    first, second = f.playable(tournament)
    f.send(first, {"scores": [10, 70]})
    f.send(second, {"scores": [20, 30]})
    out = [name for name, row in f.table(tournament, 1).items() if row["outlook"] == "out"]
    assert out == f.names(first)[1:]
    for name in f.table(tournament, 1):
        tournament.entrants.filter(pk=f.entrant(tournament, name).pk).update(affiliation=name)
    districts = affiliation_lines(standings_lines(tournament, 1))
    assert [line.score for line in districts] == [10, 20, 30, 70]


def test_games_that_are_not_known_are_not_shown_and_decide_nothing():
    options = {"games": 4, "decided_by": "total", "tiebreaks": ["games-won", "points-scored"]}
    tournament = f.drawn(4, format="swiss", **options)
    first, second = f.playable(tournament)
    f.send(first, 61, 61, 61, 61)
    f.send(second, {"scores": [300, 180]})
    best = Api().get(f"tournaments/{tournament.pk}/standings/")["rows"][0]
    assert (best["name"], best["games_won"]) == (f.names(second)[0], None)
    assert best["decided_by"] == "points-scored"


def test_games_won_give_way_to_results_when_they_are_not_known(client):
    options = {"format": "round-robin", "games": 4, "decided_by": "total", "rank_by": "games-won"}
    tournament = play_scores(f.drawn(2, **options), {("E1", "E2"): (180, 300)}, "scores")
    assert f.ranks(tournament, 1) == {"E2": 1, "E1": 2}
    assert "Ranked by matches won" in page(client, "standings", tournament)


def test_each_game_has_its_own_ratings(club, client):
    f.finish(f.drawn(2, club=club, variant="pairs"))
    burraco = f.drawn(2, club=club, **BURRACO)
    f.step(play_scores(burraco, {("E1", "E2"): (100, 900)}, "scores"))
    for query, best in (("", "E1"), ("?game=Burraco", "E2")):
        answer = Api().get(f"clubs/{club.pk}/ratings/{query}")
        assert answer["results"][0]["player"]["name"].startswith(best)
        assert {line["matches"] for line in answer["results"]} == {1}
    assert answer["games"] == ["briscola", "burraco"]
    player = club.players.get(name="E1a")
    for name, subject in (("ratings", club), ("honours", club), ("player", player)):
        assert "Burraco" in page(client, name, subject)
