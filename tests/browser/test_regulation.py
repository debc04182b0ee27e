from playwright.sync_api import expect

from tests.browser import evening


def test_the_regulation_follows_the_form_as_it_is_filled_in(home_page):
    evening.start_tournament(home_page)
    regulation = home_page.locator("#regulation")
    expect(regulation).to_contain_text("si giocano 2 su 3")
    evening.fill(home_page, "stage-length", "best_of")
    evening.fill(home_page, "stage-best_of", 5)
    home_page.keyboard.press("Tab")
    expect(regulation).to_contain_text("si giocano 3 su 5")
