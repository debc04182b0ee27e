import pytest

from tests.factories import drawn, favourite_wins, finish

PRIZES = {
    "prizes": "Coppia più anziana: due bottiglie\nUltimo posto",
    "place_prizes": ["Due prosciutti", "Due salami"],
    "venue": "Bar Sport",
}


@pytest.mark.parametrize("width", [1366, 380])
def test_a_special_prize_is_given_and_read_out(club, open_desk, width):
    tournament = finish(drawn(8, club=club, variant="pairs", details=PRIZES), favourite_wins)
    page = open_desk(tournament, width)
    page.get_by_role("link", name="Scegli a chi vanno").click()
    page.get_by_label("Coppia più anziana").select_option(index=8)
    page.get_by_role("button", name="Assegna", exact=True).first.click()
    page.get_by_role("button", name="Annulla l'assegnazione").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.get_by_role("link", name="La scaletta della premiazione").click()
    calls = page.locator(".microphone li")
    assert "E8" in calls.first.inner_text()
    assert "Due prosciutti" in calls.last.inner_text()
