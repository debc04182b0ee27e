from playwright.sync_api import expect

from tests.browser import evening
from tests.browser.evening import table


def test_an_ordinary_evening_takes_lines_and_taps_from_the_desk_and_the_phones(
    club_site, home_page, open_page
):
    desk = home_page
    evening.start_tournament(desk, hands_in=None)
    evening.create(desk)
    evening.paste(desk, [f"Rossi {number} / Bianchi {number}" for number in range(4)])
    evening.take_step(desk)
    last_entry, home = desk.locator("#last-entry"), desk.url

    number, first = table(desk, 1).locator("[data-name]").first.inner_text().split(" ", 1)
    desk.keyboard.type(f"{number}\n3-1\n")
    expect(desk.locator("#unsaved")).to_contain_text("3-1 è impossibile")
    desk.keyboard.type(f"{number}\n2-1\n")
    expect(last_entry).to_contain_text(f"2-1 per {first}")

    desk.keyboard.type("2\n")
    table(desk, 2).locator(".table-winner").last.dblclick()
    expect(table(desk, 2).locator(".table-winner b")).to_have_text(["0", "1"])

    phones = []
    for name in table(desk, 2).locator("[data-name]").all_inner_texts():
        desk.goto(f"{home}room/links/")
        desk.locator(".rows li", has_text=name.split(" /")[0]).get_by_role("link").click()
        link = desk.locator("#link").input_value()
        phones.append(open_page(380, 740, locale="it-IT"))
        phones[-1].goto(club_site[0].url + link[link.index("/play/") :])
    expect(phones[0].locator(".score-lines button")).to_have_text(["2-1", "2-0", "2-1"])
    phones[0].locator(".score-lines button").first.click()
    expect(phones[0].locator("#games")).to_contain_text("2-1 per")
    phones[1].reload()
    phones[1].locator("[data-confirm]").click(delay=800)
    expect(phones[1].locator("#results")).to_contain_text("2-1 per")


def test_tie_breaks_by_card_points_are_offered_only_with_card_points(home_page):
    page = home_page
    evening.start_tournament(page, hands_in=None)
    evening.fill(page, "stage-format", "swiss")
    evening.fill(page, "stage-tiebreak_order", "own")
    by_points = page.locator("[name=stage-tiebreaks_0] [value=point-difference]")
    expect(by_points).to_have_js_property("disabled", True)
    page.locator("[name=hands_in][value=card-points]").check()
    expect(by_points).to_have_js_property("disabled", False)
    by_calls = page.locator("[name=stage-tiebreaks_0] [value=calls-made]")
    expect(by_calls).to_have_js_property("disabled", True)
    page.locator("[name=variant][value=chiamata]").check()
    expect(by_calls).to_have_js_property("disabled", False)
