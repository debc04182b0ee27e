"""What is in sight without scrolling, on a club's laptop and on a phone."""

import pytest

from tests.browser.evening import unfold
from tests.servers.client import Api

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 380, "height": 700}
SURNAMES = [
    "Rossi",
    "Bianchi",
    "Verdi",
    "Neri",
    "Gialli",
    "Bruni",
    "Costa",
    "Ferri",
    "Greco",
    "Marini",
    "Conti",
    "Galli",
]
FIRST_NAMES = [("Mario", "Anna"), ("Giovanni", "Teresa"), ("Ugo", "Caterina")]


@pytest.fixture(scope="module")
def api(club_site):
    site, _ = club_site
    return Api(site, site.token("oste", "Bar di prova"))


def tournament_of(api, pairs):
    body = {"name": "27° Memorial di prova", "fee": 10, "stages": [{"format": "knockout"}]}
    pk = api.ok("POST", "tournaments/", body | {"hands_in": "games-won"})["id"]
    for number in range(pairs):
        firsts, surname = FIRST_NAMES[number // len(SURNAMES)], SURNAMES[number % len(SURNAMES)]
        players = [f"{first} {surname}" for first in firsts]
        api.ok("POST", f"tournaments/{pk}/entrants/", {"players": players})
    return pk


@pytest.fixture(scope="module")
def draft(api):
    return tournament_of(api, 12)


@pytest.fixture(scope="module")
def running(api):
    pk = tournament_of(api, 12)
    api.advance(pk)
    return pk


@pytest.fixture
def show(club_site, open_page):
    site, state = club_site

    def show(path, size):
        page = open_page(**size, locale="it-IT", storage_state=state, base_url=site.url)
        page.goto(path)
        return page

    return show


def in_sight(page, selector):
    """How many are wholly on the screen."""
    boxes = [one.bounding_box() for one in page.locator(f"{selector}:visible").all()]
    width, height = page.viewport_size.values()
    return sum(
        box["x"] >= 0
        and box["x"] + box["width"] <= width
        and 0 <= box["y"] <= height - box["height"]
        for box in boxes
    )


def club_of(api, pk):
    return api.ok("GET", f"tournaments/{pk}/")["club"]


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_a_new_tournament_is_on_one_screen_and_a_kind_keeps_what_was_typed(show, api, draft, size):
    page = show(f"/desk/club/{club_of(api, draft)}/new/", size)
    assert in_sight(page, "#settings :is(input, select)") == 3
    assert in_sight(page, "#settings .button--primary") == 1
    page.fill("[name=name]", "Sagra di prova")
    page.select_option("[name=game]", "scopone")
    unfold(page, "venue").fill("Oratorio")
    with page.expect_navigation():
        page.select_option("#beginning", "kind=groups")
    page.locator("#settings .button--primary").click()
    made = api.ok("GET", f"tournaments/{page.url.split('/')[-3]}/")
    assert (made["name"], made["game"], made["venue"]) == ("Sagra di prova", "scopone", "Oratorio")
    assert [stage["format"] for stage in made["stages"]] == ["round-robin", "knockout"]


def test_the_settings_are_settings_alone(show, draft):
    page = show(f"/desk/t/{draft}/settings/", LAPTOP)
    assert page.evaluate("document.documentElement.scrollHeight") < 2 * LAPTOP["height"]
    assert in_sight(page, "#settings .button--primary") == 1
    assert page.locator("[download], #next-week, #link").count() == 0


@pytest.mark.parametrize(("size", "least"), [(LAPTOP, 8), (PHONE, 4)])
@pytest.mark.parametrize("name", ["entrants", "room/check-in"])
def test_entrants_are_in_sight(show, draft, name, size, least):
    assert in_sight(show(f"/desk/t/{draft}/{name}/", size), "li[data-names]") >= least


def test_the_title_and_the_tabs_take_a_quarter_of_a_phone_at_most(show, api, running):
    page = show("/desk/", PHONE)
    own = [f"/desk/t/{running}/{name}" for name in ("", "entrants/", "settings/", "afterwards/")]
    for path in ("/desk/", f"/desk/club/{club_of(api, running)}/players/", *own):
        page.goto(path)
        tabs = page.locator(".tabs").bounding_box()
        assert tabs["y"] + tabs["height"] <= PHONE["height"] / 4, path
        assert in_sight(page, ".tabs a") == page.locator(".tabs a").count()


@pytest.mark.parametrize(("pairs", "least"), [(16, 21), (32, 17)])
def test_the_desks_names_are_as_large_as_the_room_allows(show, api, pairs, least):
    pk = tournament_of(api, pairs)
    api.advance(pk)
    page = show(f"/desk/t/{pk}/", LAPTOP)
    size_of = "one => parseFloat(getComputedStyle(one).fontSize)"
    names = page.locator(".tile .person").first.evaluate(size_of)
    assert in_sight(page, ".tile") == pairs // 2
    assert least <= names < page.locator(".tile-table b").first.evaluate(size_of) / 1.5


@pytest.mark.parametrize("rounds", [3, 4])
def test_a_bracket_opens_on_the_round_in_play(show, api, rounds):
    pk = tournament_of(api, 2**rounds)
    api.advance(pk)
    for _round in range(rounds - 1):
        for match in api.matches(pk, "ready"):
            body = {"version": match["version"], "games_won": [2, 0]}
            api.ok("PUT", f"matches/{match['id']}/result/", body)
        api.caught_up(pk)
    page = show(f"/t/{pk}/bracket/", PHONE)
    final = page.locator(".bracket-tree > .branch > .match").bounding_box()
    assert 0 < final["x"] < PHONE["width"] - final["width"]
    assert 0 < final["y"] < PHONE["height"] - final["height"]


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_the_web_site_opens_on_what_needs_no_web_space(show, api, draft, size):
    page = show(f"/desk/club/{club_of(api, draft)}/web-site/", size)
    assert in_sight(page, "#site-download") == 1
    assert "SFTP" not in page.locator("main").inner_text()
