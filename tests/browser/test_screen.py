"""The TV. Its timers run on Playwright's clock, so that an evening takes seconds."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.factories import drawn, finish, make_tournament, playable, win
from tests.servers.client import Api

expect.set_options(timeout=30_000)

PAGE_MS = 10_000
# The names wholly in sight, and those cut by an edge of the slide or out of reach below it.
LOOK = """() => {
  const slide = document.querySelector(".slide.current"), frame = slide.getBoundingClientRect();
  const seen = [], clipped = [];
  for (const name of slide.querySelectorAll(".name, .champion")) {
    const box = name.getBoundingClientRect();
    if (box.right <= frame.left || box.left >= frame.right) continue;
    const whole = box.left >= frame.left - 1 && box.right <= frame.right + 1
      && box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1;
    (whole ? seen : clipped).push(name.textContent);
  }
  return {topic: slide.parentNode.id, page: slide.querySelector("h2").dataset.page, seen, clipped};
}"""


def names(count):
    long = " Degli Esposti Castelbarco Visconti di Montefeltro"
    return [f"N{n:03} Maria Bianchi{long * (n % 9 == 0)}" for n in range(1, count + 1)]


def switch_on(page, url):
    page.clock.install(time="2001-01-01T00:00:00Z")
    page.clock.pause_at("2001-01-01T01:00:00Z")
    page.goto(url)
    expect(page.locator(".slide.current")).to_be_visible()


def poll_until(page, selector):
    for _ in range(300):
        if page.locator(selector).is_visible():
            return
        page.clock.run_for(500)
        page.wait_for_timeout(50)
    pytest.fail(f"{selector} never appeared")


@pytest.mark.parametrize(
    ("make", "entrants", "options", "height", "topics"),
    [
        (make_tournament, 128, {}, 720, {"entrants"}),
        (drawn, 128, {"format": "swiss"}, 1080, {"calls", "standings"}),
        (drawn, 128, {"format": "double-knockout"}, 720, {"calls", "bracket"}),
        (drawn, 24, {"format": "round-robin", "groups": 6}, 720, {"calls", "standings"}),
        (drawn, 25, {"format": "tables", "variant": "chiamata"}, 1080, {"calls", "standings"}),
        (lambda *a: finish(drawn(*a)), 8, {}, 1080, {"standings", "bracket"}),
    ],
)
def test_each_topic_pages_through_every_name_and_clips_none(
    db, open_page, live_server, make, entrants, options, height, topics
):
    tournament = make(names(entrants), **options)
    page = open_page(height * 16 // 9, height, locale="it-IT")
    switch_on(page, live_server.url + reverse("public:screen", args=[tournament.pk]))
    unseen = {topic: {name[:4] for name in names(entrants)} for topic in topics}
    for _ in range(100):
        look = page.evaluate(LOOK)
        assert not look["clipped"]
        assert look["seen"]
        unseen.get(look["topic"], set()).difference_update(
            re.findall(r"N\d{3}", " ".join(look["seen"]))
        )
        if not any(unseen.values()):
            break
        page.clock.fast_forward(PAGE_MS)
    assert not any(unseen.values())


def test_it_keeps_its_place_and_the_servers_time_through_updates_and_a_restart(site, open_page):
    api = Api(site)
    pk = api.tournament(40, format="swiss")
    page = open_page(1280, 720, locale="it-IT")
    switch_on(page, api.advance(pk)["links"]["screen"])
    page.evaluate("window.neverReloaded = true")
    page.clock.fast_forward(PAGE_MS)
    before = page.evaluate(LOOK)
    assert before["page"].startswith("2 /")

    api.ok("PUT", f"tournaments/{pk}/clock/", {"minutes": 30})
    poll_until(page, "#clock")
    expect(page.locator("#clock")).to_have_text(re.compile(r"^(29:\d\d|30:00)$"))
    assert page.evaluate(LOOK) == before
    elements = page.locator("*").count()

    site.kill()
    poll_until(page, "#offline")
    page.clock.fast_forward("31:00")
    expect(page.locator("#clock")).to_have_text("Tempo scaduto")
    site.start()
    api.ok("PATCH", f"tournaments/{pk}/", {"announcement": "<b>Pasta</b> alle dieci"})
    poll_until(page, "#announcement")
    expect(page.locator("#announcement")).to_have_text("<b>Pasta</b> alle dieci")
    expect(page.locator("#offline")).to_be_hidden()
    assert page.evaluate("window.neverReloaded")
    assert page.locator("*").count() == elements + 1

    page.get_by_role("button", name="Schermo intero").click()
    expect(page.locator("#full-screen")).to_be_hidden()


# The share of the slide's height that its names span, and the height of their type.
SPAN = """() => {
  const slide = document.querySelector(".slide.current"), names = slide.querySelectorAll(".name");
  const boxes = [...names].map((name) => name.getBoundingClientRect());
  const span = Math.max(...boxes.map((b) => b.bottom)) - Math.min(...boxes.map((b) => b.top));
  return [span / slide.clientHeight, parseFloat(getComputedStyle(names[0]).fontSize)];
}"""


@pytest.mark.parametrize(("entrants", "format_"), [(6, "swiss"), (4, "knockout")])
def test_a_small_field_fills_the_screen(db, open_page, live_server, entrants, format_):
    tournament = drawn(entrants, variant="pairs", format=format_)
    page = open_page(1280, 720, locale="it-IT")
    switch_on(page, live_server.url + reverse("public:screen", args=[tournament.pk]))
    for _ in ("the tables", "the standings or the bracket"):
        span, type_size = page.evaluate(SPAN)
        assert span > 0.55
        assert type_size > 40
        page.clock.fast_forward(PAGE_MS)


def test_a_tv_too_old_for_the_script_shows_every_slide_and_reloads(db, open_page, live_server):
    tournament = drawn(2, format="round-robin")
    url = live_server.url + reverse("public:screen", args=[tournament.pk])
    page = open_page(1280, 720, locale="it-IT")
    page.add_init_script("delete Array.prototype.flatMap")
    page.clock.install()
    page.goto(url)
    assert (
        page.evaluate("getComputedStyle(document.all['slide-standings']).visibility") == "visible"
    )
    win(playable(tournament)[0])
    with page.expect_navigation():
        page.clock.fast_forward(30_000)
    assert "Ai tavoli" not in page.content()

    page = open_page(1280, 720, locale="it-IT", java_script_enabled=False)
    page.goto(url)
    expect(page.locator("#slide-standings")).to_be_visible()
    expect(page.locator("meta[http-equiv=refresh]")).to_have_attribute("content", "30")
