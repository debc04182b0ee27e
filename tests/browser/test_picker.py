"""The card picker, the pile counter, the replay and the friendly match, on a small phone."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.scoring.dealer import PLAYERS, play_deal, play_game
from tests.servers.client import Api

PHONE = {"width": 360, "height": 640, "locale": "it-IT"}
REPLAY = "**/games/replay/"


@pytest.fixture
def page(club_site, open_page):
    site, state = club_site
    return open_page(**PHONE, storage_state=state, base_url=site.url)


@pytest.fixture(scope="module")
def api(club_site):
    site, _ = club_site
    return Api(site, site.token("oste", "Bar di prova"))


def open_sheet(page, api, variant, entrants, **details):
    stage = {"format": "knockout"} if entrants == 2 else {"format": "tables", "rounds": 1}
    stage |= {"tables_of_six": True} if entrants == 6 else {}
    body = {"name": "Prova", "variant": variant, "stages": [stage], **details}
    pk = api.ok("POST", "tournaments/", body)["id"]
    size = {"pairs": 2, "triples": 3}.get(variant, 1)
    for number in range(entrants):
        players = [f"Prova {number}{letter}" for letter in "abc"[:size]]
        api.ok("POST", f"tournaments/{pk}/entrants/", {"players": players})
    api.advance(pk)
    (match,) = api.matches(pk)
    page.goto(f"/desk/m/{match['id']}/")
    return match["id"]


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def part(page, name):
    return page.locator(f"dialog [data-part={name}]")


def card(page, code):
    return page.locator(f'dialog [data-card="{code}"]')


def tap(page, *taps):
    """Cards by their stored form; seats, sides and bids by their number."""
    for one in taps:
        answer = page.locator(f'dialog [data-answer="{one}"]:visible')
        (answer if isinstance(one, int) else card(page, one)).click()


def opening(game):
    fields = ("trump",) if "trump" in game else ("caller", "bid", "called")
    return [game[name] for name in (*fields, "leader")]


def cards_of(game):
    return [code for trick in game["tricks"] for code in trick]


def save_sheet(page):
    press(page, "Usa il risultato")
    with page.expect_navigation():
        page.locator("[data-counted]:visible button").click()


def test_a_whole_game_survives_an_undo_a_reload_and_a_dropped_network(page, api):
    game = play_game("pairs", Random(1))
    cards = cards_of(game)
    match = open_sheet(page, api, "pairs", 2)
    press(page, "Presa per presa")
    tap(page, *opening(game), *cards[:4])
    expect(part(page, "note")).to_contain_text("Prende")
    expect(card(page, cards[0])).to_be_disabled()
    for button in page.locator("dialog [data-card]").all():
        box = button.bounding_box()
        assert box["width"] >= 44
        assert box["y"] + box["height"] <= PHONE["height"]

    tap(page, cards[9])
    press(page, "Annulla")
    expect(card(page, cards[9])).to_be_enabled()
    tap(page, *cards[4:13])
    page.reload()
    expect(part(page, "progress")).to_have_text("Presa 4 di 10")

    page.route(REPLAY, lambda route: route.abort())
    tap(page, *cards[13:])
    expect(part(page, "note")).to_contain_text("Manca la rete")
    expect(part(page, "accept")).to_be_hidden()
    assert api.ok("GET", f"matches/{match}/")["games"] == []
    page.unroute(REPLAY)
    expect(page.locator("dialog dd")).to_have_text([str(points) for points in game["points"]])

    save_sheet(page)
    (stored,) = api.ok("GET", f"matches/{match}/")["games"]
    assert stored == {name: game[name] for name in ("trump", "leader", "tricks")}
    assert (
        page.evaluate("Object.keys(localStorage).filter((key) => key.includes('counting'))") == []
    )


@pytest.mark.parametrize(
    ("variant", "entrants", "pack"),
    [
        ("chiamata", 5, "french"),
        pytest.param("singles", 2, "french", marks=pytest.mark.exhaustive),
        pytest.param("three-hand", 3, "italian", marks=pytest.mark.exhaustive),
        pytest.param("triples", 2, "italian", marks=pytest.mark.exhaustive),
    ],
)
def test_every_variant_reaches_the_sheet(page, api, variant, entrants, pack):
    game = play_game(variant, Random(2))
    match = open_sheet(page, api, variant, entrants, pack=pack)
    press(page, "Presa per presa")
    expect(page.locator("dialog [data-card]:disabled")).to_have_count(4 * (variant == "triples"))
    tap(page, *opening(game), *cards_of(game))
    save_sheet(page)
    assert api.ok("GET", f"matches/{match}/")["games"][0]["tricks"] == game["tricks"]


def test_a_fault_is_told_at_once_and_undone(page):
    page.goto("/rules/?variant=three-hand")
    press(page, "Presa per presa")
    tap(page, "Cb", 2, "2d", "2c", "2s")
    expect(card(page, "2b")).to_be_disabled()
    tap(page, "Cb")
    expect(part(page, "fault")).to_contain_text("cavallo di bastoni")
    press(page, "Annulla")
    expect(part(page, "fault")).to_be_hidden()
    expect(part(page, "prompt")).to_have_text("Tocca a n. 3")


@pytest.mark.parametrize(
    ("variant", "entrants", "piles", "record"),
    [
        ("pairs", 2, [[1, "Ad", "3c", "Rs", "Fb", "Rs"]], {"points": [97, 23]}),
        ("three-hand", 3, [[2, "Ad", "Ac"], [0, "3d"]], {"points": [10, 88, 22]}),
        (
            "chiamata",
            6,
            [[5, 1, 3, 70, "Ad", "Cc"]],
            {"sitting_out": 5, "caller": 1, "partner": 3, "bid": 70, "caller_points": 14},
        ),
    ],
)
def test_a_counted_pile_gives_the_points(page, api, variant, entrants, piles, record):
    match = open_sheet(page, api, variant, entrants)
    press(page, "Conta un mazzetto")
    tap(page, *piles[0])
    for pile in piles[1:]:
        expect(part(page, "accept")).to_be_hidden()
        press(page, "Secondo mazzetto")
        tap(page, *pile)
        expect(card(page, piles[0][1])).to_be_disabled()
    save_sheet(page)
    assert api.ok("GET", f"matches/{match}/")["games"] == [record]


def test_a_replay_keeps_its_place_when_the_page_refreshes_itself(page, api):
    game = play_game("pairs", Random(3))
    match = open_sheet(page, api, "pairs", 2)
    api.put(api.ok("GET", f"matches/{match}/"), [game])
    page.goto(f"/m/{match}/")
    for name in ("Avanti", "Avanti", "Avanti", "Indietro"):
        page.locator(".replay label:visible", has_text=name).click()
    expect(page.locator(".replay h3:visible")).to_have_text("Presa 3 di 10")
    api.put(api.ok("GET", f"matches/{match}/"), [game, play_game("pairs", Random(4))])
    expect(page.locator("#replay-2")).to_be_visible()
    expect(page.locator("#replay-1 h3:visible")).to_have_text("Presa 3 di 10")


def test_a_friendly_is_played_to_the_coffee(club_site, open_page):
    page = open_page(**PHONE, base_url=club_site[0].url)
    page.goto("/friendly/")
    page.locator("[name=variant]").select_option("singles")
    expect(page.locator("[name^=seat]:visible")).to_have_count(PLAYERS["singles"])
    page.locator("[name=seat0]").fill("Anna")
    page.locator("[name=seat1]").fill("Bruno")
    press(page, "Comincia")
    for points in ("20", "70"):
        page.locator("[name=points0]").fill(points)
        with page.expect_navigation():
            press(page, "Segna la partita")
    page.get_by_role("link", name="ultima partita").click()
    page.reload()
    expect(page.locator("#games li")).to_have_count(1)

    press(page, "Conta un mazzetto")
    tap(page, 0, "Ad", "3d")
    page.context.set_offline(True)
    press(page, "Usa il risultato")
    expect(page.locator("#not-added")).to_be_visible()
    page.context.set_offline(False)
    press(page, "Conta un mazzetto")
    press(page, "Usa il risultato")
    expect(page.locator(".coffee")).to_have_text("Il caffè lo paga Anna.")


def start_friendly(page, game, **ticked):
    page.goto("/friendly/")
    page.select_option("[name=game]", game)
    for seat, name in enumerate(["Ada", "Bice", "Cleo", "Dora"]):
        page.fill(f"[name=seat{seat}]", name)
    for name in ticked:
        page.check(f"[name={name}]")
    page.locator("form.card .button--primary").click()


def scores(page):
    return page.locator("dialog dd")


@pytest.mark.parametrize("game", ["tressette", "sueca"])
def test_another_games_deal_is_followed_card_by_card(page, game):
    record, points = play_deal(game, Random(3))
    start_friendly(page, game)
    press(page, "Presa per presa")
    trump = ["4" + record["trump"]] if "trump" in record else []
    tap(page, *trump, 0, *cards_of(record)[:18])
    tap(page, *cards_of(record)[18:])
    expect(scores(page)).to_have_text([str(own) for own in points])
    if game == "tressette":
        page.locator("dialog [data-step='1'][data-of='1']").click()
        expect(scores(page)).to_have_text([str(points[0]), str(points[1] + 3)])
    with page.expect_navigation():
        press(page, "Usa il risultato")
    marks = [0 if own <= 60 else 1 + (own > 90) for own in points]
    running = marks if game == "sueca" else [points[0], points[1] + 3]
    expect(page.locator("#running")).to_contain_text("{}-{}".format(*running))


def test_a_revoke_is_told_with_its_player(page):
    start_friendly(page, "marafone")
    press(page, "Presa per presa")
    tap(page, "Ab", 0, "3d", "4c", "4d", "5d", "2d", "6d")
    expect(part(page, "fault")).to_contain_text("Presa 2: Bice gioca")


def test_a_tressette_pile_counts_its_thirds_and_the_last_trick(page):
    start_friendly(page, "tressette")
    press(page, "Conta un mazzetto")
    tap(page, 1, 1, "Ad", "3d", "2c", "Rc", "Fs")
    expect(scores(page)).to_have_text(["8", "3"])


def test_a_scopa_pile_shows_how_its_points_are_made(page):
    start_friendly(page, "scopa", napola=True)
    press(page, "Conta un mazzetto")
    tap(page, 1, "7d", "7c", "6s", "Ab", "Ad", "2d", "3d", "Rc")
    page.locator("dialog [data-step='1'][data-of='0']").click()
    expect(part(page, "lines")).to_contain_text("76 21+21+18+16")
    expect(scores(page)).to_have_text(["4", "4"])
    with page.expect_navigation():
        press(page, "Usa il risultato")
    expect(page.locator("#running")).to_contain_text("4-4")
