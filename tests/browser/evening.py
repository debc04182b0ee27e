"""What an organiser does at the pages, in Italian."""

from contextlib import suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeoutError
from playwright.sync_api import expect

from tests.servers.processes import wait_until

PASSWORD = "tre di coppe 10"

expect.set_options(timeout=30_000)


def first_run(page, site):
    page.goto(site.setup_link)
    create_club(page)


def create_club(page):
    page.locator("[name=club_name]").fill("Bar di prova")
    page.locator("[name=username]").fill("oste")
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password_again]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Nuovo torneo").first).to_be_visible()


def start_tournament(page, name="Coppa di prova", hands_in="card-points"):
    page.get_by_role("link", name="Nuovo torneo").first.click()
    if hands_in:
        unfold(page, "hands_in").and_(page.locator(f"[value={hands_in}]")).check()
    page.locator("#id_name").fill(name)


def start_kind(page, kind):
    page.get_by_role("link", name="Nuovo torneo").first.click()
    value = page.locator("#beginning option", has_text=kind).first.get_attribute("value")
    with page.expect_navigation():
        page.select_option("#beginning", value)


def unfold(page, name):
    """A field of the set-up form, unfolding whatever it is under."""
    field = page.locator(f"[name={name}]")
    field.first.wait_for(state="attached")  # a later stage's are fetched
    folded = page.locator("details:not([open])", has=field)
    while folded.count():
        folded.locator("summary").first.click()
    return field


def fill(page, name, value):
    field = unfold(page, name)
    if isinstance(value, str):
        field.select_option(value)
    else:
        field.fill(str(value))


def create(page):
    page.locator("#id_name").press("Enter")
    expect(page.locator("#count")).to_be_visible()


def paste(page, lines):
    page.get_by_role("link", name="Importa un elenco").click()
    page.locator("textarea").fill("\n".join(lines))
    page.get_by_role("button", name="Vedi l’anteprima").click()
    page.locator("button[name=save]").click()
    expect(page.locator("#count")).to_be_visible()


def take_step(page):
    with page.expect_navigation():
        page.locator(".card--baize button").first.click()


def tab(page, name):
    page.locator(".tabs").get_by_role("link", name=name, exact=True).click()


def table(page, number):
    return page.locator(f'.table-card[data-table="{number}"]:visible')


def opened(card):
    """In a full room, a card is a tile until it is tapped. The room may fill or empty meanwhile."""

    def is_open():
        if not card.locator(".table-entry").is_visible():
            with suppress(PlaywrightTimeoutError):
                card.locator(".tile").click(timeout=2000)
        return card.locator(".table-entry").is_visible()

    wait_until(is_open, "the card to open")
    return card


def type_games(page, number, *points):
    """From the keyboard, without waiting between the games."""
    _type_in(table(page, number), *points)


def _type_in(card, *points):
    box = card.locator("[data-points], [name=caller]").first
    takes_the_cursor = "box => { box.focus(); return box === document.activeElement; }"
    wait_until(lambda: opened(card) and box.evaluate(takes_the_cursor), "the cursor")
    card.page.keyboard.type("".join(f"{game}\n" for game in points))


def wait_until_stored(page):
    """Tests play faster than people, so the desk asks about matches that it has just called."""
    entries = page.locator("[data-token]")
    question = entries.filter(has_text="appena chiamato").locator("[value=sure]")
    expect(question.or_(page.locator("#desk:not(:has([data-token]))"))).to_be_visible()
    if question.count():
        question.press("Space")
    expect(entries).to_have_count(0)


def win_next_table(page, *points):
    # By its id, since a match that is called meanwhile may come before it.
    card = page.locator(f"#{page.locator('.table-card:visible').first.get_attribute('id')}")
    _type_in(card, *points)
    wait_until_stored(page)
    expect(card).to_be_hidden()


def play_until_a_step(page, play=lambda page: win_next_table(page, 70, 70)):
    while True:
        expect(page.locator(".table-card:visible, #step.card--baize").first).to_be_visible()
        if not page.locator(".table-card:visible").count():
            return
        play(page)


def play_to_the_end(page, play):
    """Every table and every step, with a lot for any tie at a cut."""
    tables, settle = page.locator(".table-card:visible"), page.locator("#ties .button--primary")
    while True:
        expect(tables.or_(settle).or_(page.locator("#step.card--baize")).first).to_be_visible()
        if tables.count():
            play(page)
        elif settle.count():
            settle.click()
            with page.expect_navigation():
                page.locator("[name=method][value=lot]").first.click()
        elif page.locator("form#step").count():
            take_step(page)
        elif page.locator("section#step.card--baize").count():
            return
