"""A table's card keeps count of games that are made of deals, or are of several kinds."""

from playwright.sync_api import expect

from tests.browser.evening import opened
from tests.factories import drawn, playable, send


def tressette(club, hands_in, **options):
    details = {"game": "tressette", "game_target": 21, "hands_in": hands_in}
    return drawn(2, club=club, variant="pairs", details=details, best_of=3, **options)


def test_deals_taken_are_not_games_won(open_desk, club):
    tournament = tressette(club, "card-points")
    deals = [[11, 0], [3, 8], [8, 3]]
    send(playable(tournament)[0], *({"game": "tressette", "points": deal} for deal in deals))
    card = opened(open_desk(tournament).locator(".table-card"))
    card.locator("[name=points0]").fill("2")
    card.locator("[name=points0]").press("Enter")
    expect(card.locator(".game-so-far")).to_contain_text("2 – 9")
    expect(card.locator(".table-side b")).to_have_text(["1", "0"])


def test_a_refused_score_is_corrected_as_the_game_that_it_was(open_desk, club):
    tournament = tressette(club, "free-scores", game_names=["Tressette", "Briscola"])
    page = open_desk(tournament)
    card = opened(page.locator(".table-card"))
    card.locator("[name=points0]").fill("15")
    page.keyboard.type("\n12\n")
    page.locator("button[value=correct]:visible").click()
    expect(card.locator(".game-name")).to_contain_text("tressette", ignore_case=True)
