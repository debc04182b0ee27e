from django.db.models import F

from tests.factories import make_tournament
from tournaments.models import Tournament


def test_the_status_page_shows_the_clubs_own_oldest_pending_job_and_no_other_clubs(desk, club):
    page = f"/desk/club/{club.pk}/status/"
    assert page in desk.get(f"/desk/club/{club.pk}/").text
    make_tournament(details={"name": "Coppa altrui"})
    Tournament.objects.update(ranking_version=F("synced_version") + 1)
    assert "up to date" in desk.get(page).text

    for name in "Coppa vecchia", "Coppa nuova":
        make_tournament(club=club, details={"name": name})
    Tournament.objects.update(ranking_version=F("synced_version") + 1)
    shown = desk.get(page).text
    assert [word for word in ("altrui", "vecchia", "nuova") if word in shown] == ["vecchia"]
