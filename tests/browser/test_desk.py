"""A full room at the desk: what is in sight, and what becomes of what is typed."""

import pytest
from playwright.sync_api import expect

from tests.browser.evening import table
from tests.factories import drawn, playable, win
from tournaments.play.matches.cards import match_card

IN_SIGHT = """(tiles) => tiles.filter((tile) => {
  const { left, bottom } = tile.getBoundingClientRect();
  return tile.contains(document.elementFromPoint(left + 9, bottom - 3));
}).length"""


@pytest.fixture
def room(open_desk, club):
    """`room(8)` is the desk's page for that many entrants, and the matches by their tables."""

    def room(entrants, hands_in="card-points", **options):
        tournament = drawn(entrants, club=club, details={"hands_in": hands_in}, **options)
        return open_desk(tournament), {match.table: match for match in playable(tournament)}

    return room


def stored(match):
    return [next(iter(game.values())) for game in match_card(match).sheet.games]


def unsaved(page):
    return page.locator("[data-token]:not(.unsaved--sending)")


def test_a_laptop_shows_twenty_tables_and_a_phone_the_first(room):
    page, _ = room(48, format="swiss", variant="pairs")
    page.keyboard.type("24\n74\n")
    expect(page.locator("#last-entry")).to_contain_text("74-46")
    expect(table(page, 24).locator(".table-games")).to_be_in_viewport()
    page.evaluate("scrollTo(0, 0)")
    assert page.locator(".tile").evaluate_all(IN_SIGHT) >= 20
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.locator(".tile").evaluate_all(IN_SIGHT) >= 1
    table(page, 1).locator(".tile").click()
    expect(table(page, 1).locator("[data-points]").last).to_be_in_viewport()


def hold_replies(page):
    """No entry is sent until the returned function is called."""
    held, released = [], []
    page.route("**/entry/", lambda route: route.continue_() if released else held.append(route))

    def release():
        released.append(True)
        held[0].continue_()

    return release


def test_a_whole_round_is_typed_before_the_first_reply(room):
    page, matches = room(16, hands_in="games-won", format="swiss")
    release = hold_replies(page)
    page.keyboard.type("".join(f"{number}\n2-{number % 2}\n" for number in matches))
    expect(page.locator("#unsaved h3")).to_contain_text([f"Tavolo {n} · " for n in matches])
    release()
    expect(page.locator("[data-token]")).to_have_count(0)
    assert all(stored(match) == [[2, number % 2]] for number, match in matches.items())


def test_a_match_that_another_desk_ends_keeps_the_cursor_and_what_is_typed(room):
    page, matches = room(16, format="swiss")
    page.keyboard.type("5\n6")
    win(matches[5])
    expect(table(page, 5).get_by_text("non è più al tavolo")).to_be_visible()
    page.keyboard.type("5\n4\n")
    expect(unsaved(page)).to_contain_text(["→ 65", "→ 4"])
    page.keyboard.type("7")
    page.reload()
    expect(unsaved(page)).to_contain_text(["→ 65", "→ 4", "→ 7"])
    expect(unsaved(page).last).to_be_in_viewport()
    unsaved(page).last.get_by_role("button", name="Scarta").click()
    expect(unsaved(page)).to_have_count(2)
    assert (stored(matches[5]), stored(matches[4])) == ([[70, 50]] * 2, [])


def test_a_tap_just_as_the_cards_move_is_asked_about(room):
    page, matches = room(8, hands_in="games-won", format="swiss")
    page.evaluate("""() => new MutationObserver((_, observer) => {
      if (!document.querySelector(".table-card[hidden]")) return;
      observer.disconnect();
      document.querySelector("[data-table='3'] .table-winner").click();
    }).observe(document.body, { subtree: true, attributes: true })""")
    page.keyboard.type("1\n2-0\n")
    expect(unsaved(page)).to_contain_text("si sono spostati")
    assert stored(matches[3]) == []
    page.get_by_role("button", name="Salvalo ora").click()
    expect(table(page, 3).locator("li")).to_have_count(1)


def test_a_corrected_game_keeps_its_place(room):
    page, matches = room(4, best_of=5)
    page.keyboard.type("1\n119\n50\n")
    expect(unsaved(page)).to_contain_text(["119", "Aspetta"])
    page.keyboard.press("Backspace")
    page.keyboard.type("91\n")
    expect(table(page, 1).locator("li")).to_have_count(2)
    assert stored(matches[1]) == [[91, 29], [50, 70]]


def test_scores_for_a_table_that_is_not_in_play_are_listed(room):
    page, _ = room(4)
    page.keyboard.type("9\n74\n2\n")
    expect(unsaved(page)).to_contain_text(["9", "9 → 74", "9 → 2"])
    expect(page.locator("#finder-text")).to_be_focused()
    page.keyboard.type("61\n62\n63\n64\n")
    expect(unsaved(page).last).to_be_in_viewport(ratio=0.9)


def test_the_next_tables_slip_is_not_saved_by_discarding_its_number(room):
    page, matches = room(4, best_of=7)
    page.keyboard.type("1\n74\n2\n80\n90\n")
    expect(unsaved(page)).to_contain_text(["118-2", "→ 80", "→ 90"])
    expect(table(page, 1).locator(".table-side b")).to_have_text(["1", "0"])
    for following in ("→ 80", "→ 90"):
        unsaved(page).first.get_by_role("button", name="Scarta").press("Space")
        expect(unsaved(page).filter(has_text="hai scartato")).to_contain_text(following)
    page.get_by_role("button", name="Salvalo ora").click()
    expect(table(page, 1).locator("li")).to_have_count(2)
    assert stored(matches[1]) == [[74, 46], [90, 30]]


def test_the_notice_leads_with_the_matchs_winner_and_says_that_undo_worked(room):
    page, matches = room(4, format="swiss", games=2, decided_by="total")
    winner, loser = match_card(matches[1]).side_names
    notice = page.locator("#last-entry")
    page.keyboard.type("1\n90\n50\n")
    expect(notice.locator("strong")).to_have_text(f"L’incontro va a {winner} 140-100")
    expect(notice).to_contain_text(f"Ultimo inserimento: Vince {loser} 70-50")
    notice.get_by_role("button").click()
    expect(notice).to_contain_text(f"Annullato. Ultimo inserimento: Vince {winner} 90-30")


def test_a_score_outlives_an_expired_sign_in(room):
    page, matches = room(4)
    cookies = page.context.cookies()
    page.context.clear_cookies(name="briscola_session")
    expect(page.locator("#sign-in-again")).to_be_in_viewport()
    page.keyboard.type("1\n74\n")
    expect(unsaved(page)).to_contain_text("74")
    page.context.add_cookies(cookies)
    page.reload()
    expect(page.locator("#last-entry")).to_contain_text("74-46")
    assert stored(matches[1]) == [[74, 46]]


def test_a_name_leads_to_its_own_box_and_a_tables_number_is_no_score(room):
    page, matches = room(4, best_of=7)
    page.keyboard.type("e4\n74\n70\n2\n65\n")
    expect(unsaved(page)).to_contain_text(["118-2", "→ 65"])
    assert stored(matches[1]) == [[46, 74], [50, 70]]
    page.get_by_role("button", name="Sì, salvalo").click()
    expect(table(page, 1).locator("li")).to_have_count(4)

    page.get_by_role("button", name="Annulla").dblclick(delay=300)
    expect(table(page, 1).locator("li")).to_have_count(3)
    page.locator("#finder-text").fill("e")
    page.keyboard.press("Enter")
    expect(page.locator("#finder-text")).to_have_attribute("aria-invalid", "true")
    assert stored(matches[1]) == [[46, 74], [50, 70], [118, 2]]


def test_games_won_begin_with_the_side_that_was_named(room):
    page, matches = room(4, hands_in="games-won")
    page.keyboard.type("e4\n")
    expect(table(page, 1).get_by_text("Partite vinte, prima E4")).to_be_visible()
    page.keyboard.type("1-0\n2\n")
    expect(unsaved(page)).to_have_count(1)
    page.keyboard.type("2-0\n")
    expect(unsaved(page)).to_contain_text(["E4 → 2", "E4 → 2-0"])
    assert stored(matches[1]) == [[0, 1]]


def test_a_script_that_arrives_late_leaves_the_cursor_where_it_is(room):
    (page, matches), held = room(4), []
    page.route("**/desk.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    table(page, 2).locator("[data-points]").first.fill("74")
    held[0].continue_()
    page.wait_for_load_state()
    page.keyboard.press("Enter")
    expect(page.locator("#last-entry")).to_contain_text("74-46")
    assert stored(matches[2]) == [[74, 46]]
