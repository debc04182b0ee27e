import pytest
from playwright.sync_api import expect

from tests.browser import evening
from tests.browser.evening import table


@pytest.fixture
def desk(home_page):
    """A final between two pairs, best of 5."""
    page = home_page
    evening.start_tournament(page)
    evening.fill(page, "stage-length", "best_of")
    evening.fill(page, "stage-best_of", 5)
    evening.create(page)
    evening.paste(page, ["Rossi / Bianchi", "Verdi / Neri"])
    evening.take_step(page)
    expect(table(page, 1)).to_be_visible()
    return page


@pytest.fixture
def phones(club_site, desk, open_page):
    """One for each side, in the order of the desk's table, each opened from its own link."""
    phones, home = [], desk.url
    for name in table(desk, 1).locator("label").all_text_contents():
        desk.goto(f"{home}room/links/")
        desk.locator(".rows li", has_text=name.split()[0]).get_by_role("link").click()
        link = desk.locator("#link").input_value()
        phone = open_page(360, 740, locale="it-IT")
        phone.goto(club_site[0].url + link[link.index("/play/") :])
        expect(phone.locator("#call")).to_contain_text("Tavolo 1")
        phones.append(phone)
    desk.goto(home)
    return phones


def enter(phone, *points):
    for side, typed in enumerate(points):
        phone.locator("#typed [data-points]").nth(side).fill(str(typed))
    phone.get_by_role("button", name="Invia la partita").click()


def games(phone):
    return phone.locator("#games li")


def confirm(phone, score):
    # A tap that follows another at once is taken for a slip, so it is held down a moment.
    question = phone.locator(".question", has_text=score)
    question.get_by_role("button", name="Sì, è giusto").click(delay=800)
    expect(question).to_have_count(0)


def test_a_round_with_two_phones_and_the_desk_through_a_dispute_and_a_dropped_network(desk, phones):
    first, second = phones
    on_the_desk = table(desk, 1).locator(".table-games li")

    enter(first, 70, 60)
    expect(first.locator("[data-refused]")).to_contain_text("130")
    expect(first.locator("#typed [data-points]").last).to_have_value("60")
    enter(first, 70, 50)
    expect(first.locator("[data-refused]")).to_have_count(0)
    expect(desk.locator("#from-phones")).to_contain_text("Tavolo 1")
    confirm(second, "70-50")
    expect(on_the_desk).to_have_count(1)

    enter(first, 81)
    second.get_by_role("button", name="No,").click()
    enter(second, 39)
    expect(second.locator("#disputed")).to_be_visible()
    versions = desk.locator(".reports--disputed [name=accept]")
    expect(versions).to_have_count(2)
    versions.last.click()
    expect(on_the_desk).to_have_count(2)
    expect(first.locator("#games .badge")).to_have_count(0)

    # Two games with no network, and the page is closed before it is back.
    context, address = first.context, first.url
    context.set_offline(True)
    enter(first, 90)
    enter(first, 64)
    expect(first.locator("#outbox [data-unsent]")).to_have_count(2)
    first.close()
    context.set_offline(False)
    first = context.new_page()
    first.goto(address)
    expect(games(first)).to_contain_text(["70-50", "81-39", "90-30", "64-56"])
    expect(first.locator("#entry")).to_be_hidden()
    confirm(second, "90-30")
    confirm(second, "64-56")

    evening.take_step(desk)
    expect(first.locator("#place")).to_contain_text("1")
    expect(second.locator("#results")).to_contain_text("3-1")
    evening.tab(desk, "Dopo")
    desk.get_by_role("link", name="Cronologia").click()
    expect(desk.locator("main")).to_contain_text("dal telefono di")


def test_an_entry_outlives_a_lost_reply_an_expired_csrf_token_and_a_dead_network(desk, phones):
    phone, _ = phones

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    phone.route("**/send/", lose_the_reply, times=1)
    enter(phone, 70)
    expect(games(phone)).to_have_count(1)

    phone.context.set_offline(True)
    enter(phone, 45)
    expect(phone.locator("#outbox")).to_contain_text("Non ancora inviata")
    phone.context.clear_cookies(name="csrftoken")
    phone.context.set_offline(False)
    expect(games(phone)).to_contain_text(["70-50", "75-45"])
    expect(desk.locator(".reports li")).to_have_count(2)

    phone.locator("[data-take-back]").click()
    expect(games(phone)).to_have_count(1)

    # The desk enters game 2 while another version of it waits on the phone.
    phone.context.set_offline(True)
    enter(phone, 88)
    evening.type_games(desk, 1, 70, 20)
    expect(table(desk, 1).locator(".table-games li")).to_have_count(2)
    phone.context.set_offline(False)
    expect(phone.locator("[data-refused]")).to_contain_text("88")
    expect(phone.locator("[data-reason]")).to_contain_text("100-20")
    phone.locator("[data-again]").click(delay=800)
    expect(games(phone)).to_contain_text(["70-50", "100-20", "88-32"])


def test_a_renewed_link_says_so_on_the_phone_that_had_it_open(desk, phones):
    phone, _ = phones
    desk.goto(f"{desk.url}room/links/")
    desk.locator(f"a[href*='{phone.url.split('/')[-2]}']").click()
    desk.locator("details.more summary").click()
    desk.get_by_role("button", name="Crea un nuovo link").click()
    expect(phone.get_by_role("heading", name="Questo link non funziona più")).to_be_visible()


def test_a_counted_pile_is_sent_and_its_draft_dropped(phones):
    first, second = phones
    first.locator("[data-count=pile]").click()
    first.locator("dialog [data-answer='0']:visible").click()
    for card in ("Ab", "3b"):
        first.locator(f"dialog [data-card='{card}']").click()
    first.locator("dialog [data-do=accept]").click()
    confirm(second, "99-21")
    expect(first.locator("#games .badge")).to_have_count(0)
    assert first.evaluate("Object.keys(localStorage)") == []


def count(phone, *cards):
    phone.locator("[data-count=pile]").click()
    phone.locator("dialog [data-answer='0']:visible").click()
    for card in cards:
        phone.locator(f"dialog [data-card='{card}']").click()


def test_counted_cards_stay_with_their_own_game(desk, phones):
    phone, _ = phones
    count(phone, "Ab", "3b")
    evening.type_games(desk, 1, 21)
    expect(games(phone)).to_have_count(1)
    phone.reload()
    phone.locator("dialog [data-do=accept]").click()
    expect(phone.locator("#outbox > *")).to_have_count(0)
    expect(games(phone)).to_have_count(1)

    count(phone, "Ad")
    phone.locator("dialog [data-do=close]").click()
    enter(phone, 99)
    expect(phone.locator("[data-doubted]")).to_contain_text("99-21")
    phone.locator("[data-sure]").click()
    expect(games(phone)).to_have_count(2)
    count(phone)
    expect(phone.locator("dialog [aria-pressed=true]")).to_have_count(0)


def test_confirming_clears_the_form_and_a_decided_match_offers_no_game_offline(phones):
    first, second = phones
    second.locator("[data-points]").first.fill("7")
    enter(first, 70)
    confirm(second, "70-50")
    expect(second.locator("#game-number")).to_have_text("2")
    expect(second.locator("[data-points]").first).to_have_value("")

    second.context.set_offline(True)
    for points in (60, 30, 80, 90):
        enter(second, points)
    expect(second.locator("#decided")).to_be_visible()
    expect(second.locator("#entry")).to_be_hidden()
    second.locator("[data-cancel]").click(delay=800)
    expect(second.locator("#game-number")).to_have_text("5")


def test_the_address_alone_opens_the_page_in_another_browser(phones, open_page):
    in_the_app, _ = phones
    in_the_app.get_by_role("button", name="English").click()
    expect(in_the_app.locator("#call")).to_contain_text("Table 1")
    in_the_app.wait_for_url("**/#*")
    browser = open_page(360, 740, locale="it-IT")
    browser.goto(in_the_app.url)
    expect(browser.locator("#call")).to_contain_text("Tavolo 1")
