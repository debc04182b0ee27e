"""Marcignana: Burraco on nine Fridays. Each pair's best seven count, and two count double."""

from django.urls import reverse

from tests import factories as f
from tests.helpers.scores import play_scores
from tests.helpers.seasons import totals
from tournaments.models import Season
from tournaments.seasons.services import create_next_week, set_season

# E1's lead over E2, and the victory points that three deals give for it.
FRIDAYS = [(0, 10), (55, 11), (-160, 8), (400, 14), (1505, 20), (-900, 3), (250, 12), (-50, 10)]
FRIDAYS.append((-655, 4))
DOUBLE = (4, 8)


def test_the_season_adds_up_each_pairs_best_seven(club, client):
    rules = {"ranked_by": "pair", "adds_up": "scores", "best_evenings": 7}
    season = Season.objects.create(club=club, name="Venerdì", **rules)
    options = {"variant": "pairs", "details": {"game": "burraco"}, "format": "round-robin"}
    friday = f.make_tournament(2, club=club, **options)
    set_season(friday, season.pk, actor=None)
    for number, (lead, _) in enumerate(FRIDAYS):
        if number:
            friday = create_next_week(friday, with_entrants=True, actor=None)
        if number in DOUBLE:
            set_season(friday, season.pk, weight=2, actor=None)
        f.step(play_scores(f.step(friday), {("E1", "E2"): (500 + lead, 500)}, "scores"))
        if number == 2:  # nothing is dropped yet
            assert totals(season) == {"E2aE2b": 31, "E1aE1b": 29}
    assert totals(season) == {
        "E1aE1b": 10 + 11 + 14 + 40 + 12 + 10 + 8,
        "E2aE2b": 10 + 9 + 12 + 17 + 8 + 10 + 32,
    }
    for page in ("season", "print_season"):
        text = client.get(reverse(f"public:{page}", args=[season.pk])).content.decode()
        assert text.count("\N{MULTIPLICATION SIGN}2") == 2
