from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

from playwright.sync_api import expect

from tests.browser import evening


def test_a_number_finds_an_entrant_to_tick_and_a_called_table_shows_its_wait(home_page):
    page = home_page
    evening.start_tournament(page, hands_in=None)
    evening.fill(page, "fee", 5)
    evening.create(page)
    evening.paste(page, [f"Rossi {letter} / Bianchi {letter}" for letter in "ABCDEFGHIJ"])
    page.locator("#search").fill("1")
    page.locator("#field .tick:visible").click()
    expect(page.locator("#takings")).to_contain_text("Incasso: 5 €")
    expect(page.locator("#field [data-number]:visible")).to_have_count(1)

    def twelve_minutes_later(route):
        answer, date = route.fetch(), datetime.now(UTC) + timedelta(minutes=12, seconds=2)
        headers = answer.headers | {"date": format_datetime(date, usegmt=True)}
        route.fulfill(response=answer, headers=headers)

    evening.take_step(page)
    expect(evening.table(page, 1).locator(".waited")).to_be_empty()
    page.route(lambda url: "seen=" in url, twelve_minutes_later)
    expect(evening.table(page, 1).locator(".waited")).to_have_text("chiamato da 12 min")
    page.unroute_all(behavior="ignoreErrors")


def test_seeds_move_in_place_and_a_lost_answer_is_said(home_page):
    page = home_page
    evening.start_tournament(page, hands_in=None)
    evening.create(page)
    evening.paste(page, [f"Rossi {letter} / Bianchi {letter}" for letter in "ABC"])
    page.goto(f"{page.url}seeding/")
    seeds = page.locator(".seeds .row-main")
    page.locator("[id^=down-]").first.click()
    expect(seeds).to_contain_text(["Rossi B", "Rossi A", "Rossi C"])
    expect(page.locator("[id^=down-]").nth(1)).to_be_focused()
    page.locator("[id^=position-]").last.fill("1")
    page.keyboard.press("Enter")
    expect(seeds).to_contain_text(["Rossi C", "Rossi B", "Rossi A"])

    page.context.set_offline(True)
    page.locator("[id^=down-]").first.click()
    expect(page.locator("[data-failure]")).to_be_visible()
    expect(seeds).to_contain_text(["Rossi C", "Rossi B", "Rossi A"])
