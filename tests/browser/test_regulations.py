"""Real events, set up in Italian from the pages alone, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import evening


@pytest.fixture
def page(home_page):
    home_page.set_viewport_size({"width": 380, "height": 760})
    return home_page


def hand_in(page, line):
    card = page.locator(".table-card:visible").first
    gone = page.locator(f"#{card.get_attribute('id')}")
    evening.opened(card).locator("[name=line]").fill(line)
    page.keyboard.press("Enter")
    evening.wait_until_stored(page)
    expect(gone).to_be_hidden()


@pytest.mark.exhaustive
def test_saviano(page):
    evening.start_tournament(page, "Saviano", hands_in=None)
    best_of_five = {"length": "best_of", "best_of": 5}
    first = {"format": "drawn", **best_of_five, "win_points": 3, "tiebreak_order": "own"}
    first |= {"tiebreaks_0": "games-won", "tiebreaks_1": "game-difference", "tiebreaks_2": ""}
    for name, value in first.items():
        evening.fill(page, f"stage-{name}", value)
    page.locator("[name=stage-score_points]").fill("3-2 = 2\n2-3 = 1")
    for name, value in {"format": "knockout", **best_of_five}.items():
        evening.fill(page, f"stage2-{name}", value)
    evening.fill(page, "stage-qualify", 24)
    evening.create(page)
    evening.paste(page, [f"Prova {n}a / Prova {n}b" for n in range(1, 27)])
    evening.take_step(page)
    expect(page.locator(".table-card:visible")).to_have_count(13)
    hand_in(page, "3-2")
    page.get_by_role("link", name="Pagina pubblica").click()
    page.get_by_role("link", name="Regolamento").first.click()
    expect(page.locator("main")).to_contain_text("altri 16")


def test_dolzago(page):
    evening.start_kind(page, "Rioni contro rioni")
    page.locator("#id_name").fill("Dolzago")
    evening.fill(page, "stage-length", "games")
    evening.fill(page, "stage-games", 11)
    evening.create(page)
    pairs = [(district, n) for district in ("Alto", "Basso", "Centro") for n in range(1, 5)]
    rows = [f"{d} {n}\tProva {d}{n}a\tProva {d}{n}b\t{d}" for d, n in pairs]
    evening.paste(page, ["Squadra\tGiocatore 1\tGiocatore 2\tRione", *rows])
    page.get_by_role("link", name="Scrivi il calendario").click()
    calendar = "Sabato 15 giugno 2024, ore 21\nAlto 1 - Basso 1, Bar Sport\nAlto 2 - Basso 2\n"
    calendar += "Alto 3 - Centro 1\nAlto 4 - Centro 2\nBasso 3 - Centro 3\nBasso 4 - Centro"
    page.locator("[name=text]").fill(calendar)
    page.get_by_role("button", name="Salva il calendario").click()
    expect(page.get_by_role("alert")).to_contain_text(
        "Riga 7 (Basso 4 - Centro): «Centro» può essere"
    )
    page.locator("[name=text]").fill(calendar + " 4")
    page.get_by_role("button", name="Salva il calendario").click()
    page.get_by_role("button", name="Avvia il calendario").click()
    expect(page.locator(".table-card:visible").first).to_contain_text("Bar Sport")
    for line in ("7-4", "6-5", "6-5", "1-10", "8-3", "5-6"):
        hand_in(page, line)
    page.get_by_role("link", name="Pagina pubblica").click()
    evening.tab(page, "Classifica")
    expect(page.locator("table", has_text="rione").locator("tbody tr")).to_contain_text(
        ["Centro", "Basso", "Alto"]
    )


def test_a_draw_from_an_urn(page):
    evening.start_tournament(page)
    evening.create(page)
    evening.paste(page, [f"Prova {n}a / Prova {n}b" for n in range(1, 6)])
    page.get_by_role("link", name="Sorteggio dall’urna").click()
    for number in (4, 1, 2, 1, 5, 3):  # the second tap on 1 puts it back
        page.locator(f"#urn [value='{number}']").click()
    page.get_by_role("button", name="Conferma il sorteggio").click()
    expect(page.locator(".table-card:visible").first).to_contain_text("Prova 4a")
    expect(page.locator(".table-card:visible").first).to_contain_text("Prova 2a")


@pytest.mark.exhaustive
def test_alpini(page):
    home = page.url
    for heat, kind in (("Lunedì", "Eliminatorie in più serate"), ("Martedì", "Lunedì")):
        evening.start_kind(page, kind)
        page.locator("#id_name").fill(heat)
        if heat == "Lunedì":
            evening.fill(page, "fee", 20)
        evening.create(page)
        rows = [f"{heat} {n}a\t{heat} {n}b\t{('Feltre', 'Belluno')[n % 2]}" for n in range(4)]
        evening.paste(page, ["Giocatore 1\tGiocatore 2\tCircolo", *rows])
        expect(page.locator("main")).to_contain_text("80")  # still owed
        evening.take_step(page)
        evening.play_to_the_end(page, lambda page: hand_in(page, "2-1"))
        page.goto(home)
    evening.start_tournament(page, "Finale", hands_in=None)
    evening.unfold(page, "place_prizes").fill("Buono da 400\nBuono da 200\n3°-4° Buono da 100")
    evening.create(page)
    page.get_by_role("link", name="Iscrivi i qualificati").click()
    for heat in ("Lunedì", "Martedì"):
        page.get_by_label(heat).check()
    evening.fill(page, "places", 2)
    page.get_by_role("button", name="Iscrivili").click()
    evening.tab(page, "Iscritti")
    evening.take_step(page)
    evening.play_to_the_end(page, lambda page: hand_in(page, "2-0"))
    page.get_by_role("link", name="Pagina pubblica").first.click()
    expect(page.locator("main")).to_contain_text(re.compile("400.*200.*100.*100", re.DOTALL))
    expect(page.get_by_role("link", name="Martedì", exact=True)).to_be_visible()


@pytest.mark.exhaustive
def test_scighera(page):
    evening.start_kind(page, "Chiamata")
    page.locator("#id_name").fill("Scighera")
    an_hour = {"length": "minutes", "minutes": 60}
    for name, value in {**an_hour, "rounds": 2, "ranking": "placings"}.items():
        evening.fill(page, f"stage-{name}", value)
    for name, value in {"format": "tables", **an_hour}.items():
        evening.fill(page, f"stage2-{name}", value)
    evening.unfold(page, "all_pass").and_(page.locator("[value=doubled]")).check()
    expect(page.locator("#regulation")).to_contain_text("doppi")
    evening.create(page)
    evening.paste(page, [f"Chiamante {n}" for n in range(1, 11)])
    evening.take_step(page)
    page.get_by_role("button", name="Fai partire il tempo").click()
    card = evening.table(page, 1)
    card.get_by_text("A monte, o un fallo").click()
    card.get_by_role("button", name="A monte: passano tutti").click()
    expect(card.locator("li")).to_have_count(1)
    evening.type_games(page, 1, "13", 72)
    expect(card.locator(".contract b")).to_have_text(["+4", "−2", "+2", "−2", "−2"])

    def hand_in_totals(page):
        card = page.locator("#" + page.locator(".table-card:visible").first.get_attribute("id"))
        card.get_by_text("Solo i totali finali").click()
        for side, total in enumerate((7, 3, -1, -4, -5)):
            card.locator(f"[name=total{side}]").fill(str(total))
        card.get_by_role("button", name="Chiudi il tavolo con questi totali").click()
        expect(card).to_be_hidden()

    evening.play_to_the_end(page, hand_in_totals)
    expect(page.locator("#step h2")).to_contain_text("Chiamante")
    page.get_by_role("link", name="Pagina pubblica").first.click()
    evening.tab(page, "Classifica")
    expect(page.locator("main")).to_contain_text("Classifica finale")


def test_an_order_of_tie_breaks_grows_a_menu_at_a_time(page):
    evening.start_tournament(page, "Ordine", hands_in=None)
    evening.fill(page, "stage-format", "swiss")
    evening.fill(page, "stage-tiebreak_order", "own")
    menus = page.locator("select[name^=stage-tiebreaks_]")
    filled, most = menus.count() - 1, menus.first.locator("option").count() - 1

    menus.last.select_option("lot")

    expect(menus).to_have_count(filled + 2)
    expect(menus.last).to_have_value("")
    expect(menus.last).to_have_attribute("name", f"stage-tiebreaks_{filled + 1}")
    expect(menus.last).to_have_accessible_name(f"Scelta {filled + 2}")
    expect(menus.last.locator("[value=lot]")).to_have_text(f"{filled + 2}. Sorteggio")
    for _ in range(most):
        menus.last.select_option("lot")
    expect(menus).to_have_count(most)
