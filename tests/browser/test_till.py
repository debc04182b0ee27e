"""Taking part of a fee and then the rest, on a phone."""

from playwright.sync_api import expect

from tests.servers.client import Api

LINES = """cell => {
  const text = document.createRange();
  text.selectNodeContents(cell);
  return text.getClientRects().length;
}"""


def test_one_partner_pays_and_a_double_tap_takes_the_rest_once(club_site, open_page):
    site, state = club_site
    api = Api(site, site.token("oste", "Bar di prova"))
    body = {"name": "Cassa di prova", "fee": 7.5, "fee_per_player": True}
    body |= {"place_prizes": ["50%", "30%"], "stages": [{"format": "knockout"}]}
    pk = api.ok("POST", "tournaments/", body)["id"]
    page = open_page(width=380, height=700, locale="it-IT", storage_state=state, base_url=site.url)
    page.goto(f"/desk/t/{pk}/entrants/")
    page.fill("[name=player_1]", "Ugo Cassiere")
    page.fill("[name=player_2]", "Eva Contante")
    page.fill("[name=phone]", "+39 333 555 0100")
    page.press("[name=phone]", "Enter")
    expect(page.locator("#takings")).to_contain_text("15 €")
    page.goto(f"/desk/t/{pk}/room/check-in/")
    page.get_by_title("Un altro importo").click()
    page.fill("[name=amount_paid]", "7,50 €")
    page.press("[name=amount_paid]", "Enter")
    page.wait_for_url(lambda url: "/check-in/" in url)
    expect(page.locator("li[data-names]")).to_contain_text("mancano 7,50 €")
    page.locator("button[name=paid]").dblclick(delay=400)
    expect(page.locator("#takings")).to_contain_text("Incasso: 15 €")
    page.goto(f"/desk/t/{pk}/entrants/counter/")
    expect(page.locator(".counter")).to_contain_text("+39 333 555 0100")
    names, phone = page.locator(".counter tbody th").first, page.get_by_text("+39 333")
    assert phone.evaluate(LINES) == 1
    assert names.bounding_box()["width"] > 80
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
