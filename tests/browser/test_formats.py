"""Each format, from the page that creates it to its champion."""

import pytest
from playwright.sync_api import expect

from tests.browser import evening


@pytest.fixture
def page(home_page):
    return home_page


def set_up(page, variant, format_, entrants, **fields):
    """Matches are of one game, unless `fields` say otherwise. Keys name the form's fields."""
    evening.start_tournament(page)
    page.locator(f"[name=variant][value={variant}]").check()
    page.locator("[name=stage-format]").select_option(format_)
    for name, value in {"stage__length": "games", "stage__games": 1, **fields}.items():
        evening.fill(page, name.replace("__", "-"), value)
    evening.create(page)
    evening.paste(page, [f"Prova {number}" for number in range(1, entrants + 1)])
    evening.take_step(page)


def champion_after(page, *keys):
    """Type these at every table until the tournament is closed."""
    evening.play_to_the_end(page, lambda page: evening.win_next_table(page, *keys))
    return page.locator("#step h2")


def test_groups_then_a_knockout(page):
    one_game = {"stage2__length": "games", "stage2__games": 1}
    set_up(page, "singles", "groups", 6, stage__group_count=2, **one_game)
    expect(page.locator(".table-card:visible").first).to_contain_text("Girone")
    expect(champion_after(page, 70)).to_contain_text("Prova")


@pytest.mark.exhaustive
def test_a_double_knockout(page):
    set_up(page, "singles", "double-knockout", 3)
    expect(champion_after(page, 50)).to_contain_text("Prova")


def test_a_swiss_whose_draws_are_checked_first(page):
    set_up(page, "singles", "swiss", 5, stage__rounds=2, pace="review")
    expect(page.locator("#review .match")).to_have_count(3)
    evening.take_step(page)
    expect(page.locator("#resting")).to_contain_text("Prova")
    expect(champion_after(page, 70)).to_contain_text("Prova")


@pytest.mark.exhaustive
def test_a_baraonda(page):
    set_up(page, "pairs", "baraonda", 5, stage__rounds=2)
    expect(page.locator(".table-entry .person")).to_have_count(4)
    expect(page.locator("#resting")).to_contain_text("Prova")
    expect(champion_after(page, 70)).to_contain_text("Prova")


@pytest.mark.exhaustive
def test_tables_of_three(page):
    set_up(page, "three-hand", "tables", 3, stage__rounds=1, stage__games=3)
    evening.type_games(page, 1, 50, 40, 20, 45)
    expect(page.locator(".table-side b")).to_have_text(["70", "85", "85"])
    third = page.locator(".table-side label").last.text_content().partition(" ")[2]
    expect(champion_after(page, 30, 30)).to_have_text(third)


def test_chiamata_tables_then_a_final_table(page):
    final = {"stage2__format": "tables", "stage2__length": "games", "stage2__games": 1}
    set_up(page, "chiamata", "tables", 10, stage__rounds=1, stage__games=2, **final)
    card = evening.table(page, 1)
    # The first player calls the third, with the usual bid, and they take 119 points: refused.
    evening.type_games(page, 1, "13", 119)
    expect(card.locator(".notice--error")).to_contain_text("119")
    page.keyboard.press("Backspace")
    expect(card.locator("[name=partner]:checked")).to_have_value("2")
    page.keyboard.type("72\n")
    expect(card.locator(".contract b")).to_have_text(["+2", "−1", "+1", "−1", "−1"])
    page.locator("#last-entry").get_by_role("button", name="Annulla").click()
    expect(card.locator(".contract b")).to_have_text(["0"] * 5)

    def call_alone_and_make_it(page):
        first = page.locator(".table-card:visible").first
        card = page.locator(f"#{first.get_attribute('id')}")
        is_last_game = card.locator("li").count() or "Fase 2" in card.text_content()
        card.locator("[name=caller]").first.check()
        card.locator("[name=partner]").first.check()
        card.locator("[name=made][value=yes]").press("Space")
        if is_last_game:
            expect(card).to_be_hidden()
        else:
            expect(card.locator("li")).to_have_count(1)

    evening.play_to_the_end(page, call_alone_and_make_it)
    expect(page.locator("#step h2")).to_contain_text("Prova")


def test_what_the_form_left_out_is_fetched_and_survives_going_back(home_page):
    page = home_page
    evening.start_tournament(page)
    evening.fill(page, "stage-format", "swiss")
    evening.fill(page, "time_zone", "Asia/Tokyo")
    for name, value in {"format": "knockout", "length": "best_of", "best_of": 7}.items():
        evening.fill(page, f"stage2-{name}", value)
    page.locator(".brand").click()
    page.go_back()
    expect(page.locator("[name=stage2-best_of]")).to_have_value("7")
    expect(page.locator("[name=time_zone]")).to_have_value("Asia/Tokyo")


@pytest.mark.parametrize("scripts", [True, False])
def test_with_no_script_or_no_answer_a_button_shows_the_whole_form(club_site, open_page, scripts):
    site, state = club_site
    page = open_page(locale="it-IT", storage_state=state, java_script_enabled=scripts)
    page.route("**/*part=*", lambda route: route.abort())
    page.goto(f"{site.url}/desk/")
    evening.start_tournament(page, name="")
    evening.unfold(page, "venue").fill("Bar Sport")
    evening.fill(page, "stage-format", "swiss")
    evening.fill(page, "stage2-format", "knockout")
    page.get_by_role("button", name="Mostra le opzioni di questa fase").first.click()
    expect(page.locator("[name=stage2-length]")).to_have_value("usual")
    expect(page.locator("#id_venue")).to_have_value("Bar Sport")
    expect(page.locator("#settings .errorlist, #settings .notice--error")).to_have_count(0)
