import pytest

from tests import factories as f
from tests.helpers.seasons import evening, totals
from tournaments.models import Season


@pytest.mark.parametrize("other", [{"rank_by": "card-points"}, {"details": {"game": "scopa"}}])
def test_scores_of_another_kind_are_not_added_in(club, desk, other):
    season = Season.objects.create(club=club, name="Inverno", adds_up="scores")
    f.finish(f.step(evening(season, format="round-robin")))
    before, page = totals(season), f"/desk/season/{season.pk}/"
    assert "differs from the first" not in desk.get(page).text
    unlike = evening(season, format="round-robin", **other)
    assert desk.get(page).text.count("differs from the first") == 1
    if "rank_by" in other:
        f.finish(f.step(unlike))
        assert totals(season) == before
