"""From the settings to the first entrants, in Italian."""

from urllib.parse import unquote

from playwright.sync_api import expect

from tests.servers.client import Api


def test_a_message_from_the_public_page_becomes_an_entrant(club_site, open_page):
    site, state = club_site
    body = {"name": "27° Memorial di prova", "stages": [{"format": "knockout"}], "fee": 20}
    body |= {"starts_at": "2090-06-21T21:00+02:00", "venue": "Bar di prova"}
    body |= {"place_prizes": ["Due prosciutti", "Due salami"], "prizes": "Vino per tutti"}
    made = Api(site, site.token("oste", "Bar di prova")).ok("POST", "tournaments/", body)
    page = open_page(width=380, height=700, locale="it-IT", storage_state=state, base_url=site.url)
    page.goto(announce := f"/desk/t/{made['id']}/announce/")
    page.get_by_role("link", name="Descrizione, contatto").click()
    page.locator("#id_description").fill(
        "Torneo in ricordo di un amico del circolo.\nSegue spaghettata."
    )
    page.locator("#id_contact").fill("Mario 333 123 4567")
    page.locator("#id_closes_at").fill("2090-06-19T20:00")
    page.locator("#id_contact").press("Enter")
    expect(page.get_by_text("Impostazioni salvate")).to_be_visible()

    page.goto(made["links"]["public"])
    button = page.get_by_role("link", name="Iscriviti con WhatsApp")
    expect(button).to_be_in_viewport()
    message = unquote(button.get_attribute("href").partition("?text=")[2])
    message = message.replace("1: ", "1: Ugo Neri").replace("2: ", "2: Lia Mori")

    page.goto(announce)
    page.get_by_role("link", name="Importa un elenco").click()
    page.locator("#id_text").fill(
        f"[12/01, 18:02] +39 347 555 0100: {message}\n[12/01, 18:03] Io: Va bene"
    )
    page.locator("main form .button--primary").click()
    page.locator("main form .button--primary").first.click()
    expect(page.get_by_text("Ugo Neri / Lia Mori").first).to_be_visible()
