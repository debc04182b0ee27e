"""What must hold on every kind of page. A new route is checked without being listed here."""

import gzip

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.factories import drawn, playable, win
from tests.routes import OTHER_FORMATS, Showcase, all_routes
from tests.selection import sample

PAGES = [route for route in all_routes() if not route.is_api]
TOURNAMENT_PAGES = [route for route in PAGES if "/t/<" in route.pattern]
# Those that differ from one format or state to another.
VARYING = ("/", "/bracket/", "/standings/", "/matches/", "/screen/", "/slips/", "/entrants/")
AXE_OPTIONS = {"resultTypes": ["violations"], "preload": False}
AXE_RUN = "async (options) => (await axe.run(options)).violations"
FIRST_VISIT_BYTES = 150_000


@pytest.fixture
def showcase(club, organiser):
    return Showcase(club, organiser)


@pytest.fixture
def faults_at(live_server, open_page, desk, settings):
    """Visits addresses on a phone, as the organiser, and returns what is wrong with them."""
    page, axe, requests = open_page(360, 740, locale="it-IT"), Axe(), []
    name = settings.SESSION_COOKIE_NAME
    session = {"name": name, "value": desk.cookies[name].value, "url": live_server.url}
    page.context.add_cookies([session])
    page.on("request", lambda request: requests.append(request.url))

    def faults_on_page():
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            yield "scrolls sideways"
        if page.locator("b:text-is('Assi')").count():
            yield "takes a name for markup"
        if page.locator(".table-frame:not([tabindex])").count():
            yield "has a table that long names would make scroll, out of the keyboard's reach"
        page.evaluate(axe.axe_script)  # once, where `axe.run` would load it for each scheme
        for scheme, options in [("light", {}), ("dark", {"runOnly": ["color-contrast"]})]:
            page.emulate_media(color_scheme=scheme)
            found = page.evaluate(AXE_RUN, {**AXE_OPTIONS, **options})
            for fault in found:
                if fault["impact"] in ("serious", "critical"):
                    yield f"{fault['id']} in {scheme}: {fault['nodes'][0]['html'][:200]}"

    def faults_at(addresses, signed_in=True):
        if not signed_in:
            page.context.clear_cookies()
        faults = []
        for address in addresses:
            answer = desk.get(address)
            is_page = "<html" in getattr(answer, "content", b"").decode(errors="replace")
            assert answer.status_code < 500, address
            if is_page or not signed_in:
                page.goto(live_server.url + address)
                if "#" in address:  # an entrant's link signs in, and loads the page again
                    page.wait_for_selector("[data-points]")
                page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
                faults += [f"{address}: {fault}" for fault in faults_on_page()]
        assert requests
        own = (live_server.url, "data:")
        return faults + [f"asks for {url}" for url in requests if not url.startswith(own)]

    return faults_at


@pytest.mark.parametrize("third", sample(range(3), 0))
def test_every_page_is_accessible_fits_a_phone_and_asks_no_other_host(showcase, faults_at, third):
    assert faults_at(map(showcase.address, PAGES[third::3])) == []


def varying_pages(showcase, tournament):
    routes = [r for r in TOURNAMENT_PAGES if r.pattern.partition(">")[2] in VARYING]
    addresses = [showcase.address(route, t=tournament.pk) for route in routes]
    if match := tournament.revisions.values_list("match", flat=True).last():
        addresses += [f"/m/{match}/", f"/desk/m/{match}/"]
    return addresses


def test_so_are_the_pages_of_a_tournament_that_takes_sign_ups(showcase, faults_at):
    addresses = [f"/t/{showcase.draft.pk}/sign-up/", f"/desk/t/{showcase.draft.pk}/room/sign-ups/"]
    assert faults_at(addresses + varying_pages(showcase, showcase.draft)) == []


@pytest.mark.parametrize("event", sample(OTHER_FORMATS, "chiamata"))
def test_so_are_the_pages_of_every_format(showcase, faults_at, event):
    assert faults_at(varying_pages(showcase, showcase.in_format(event))) == []


def test_so_are_the_pages_of_a_visitor_and_of_an_entrant(showcase, faults_at):
    link = f"/play/{showcase.entrant.pk}/#{showcase.entrant.link_key}"
    addresses = ["/login/", "/nowhere/", link.partition("#")[0], "/", link]
    assert faults_at(addresses, signed_in=False) == []


def test_a_first_visit_to_a_public_page_is_light(showcase, live_server, open_page, client):
    large = drawn(128, club=showcase.club, variant="pairs")
    for match in playable(large)[:8]:
        win(match)
    weights = {}
    for route in PAGES:
        address = showcase.address(route, t=large.pk)
        answer = client.get(address)
        if answer.status_code == 200 and answer["Content-Type"].startswith("text/html"):
            page, responses = open_page(360, 740), []
            page.on("response", lambda response, seen=responses: seen.append(response))
            page.goto(live_server.url + address)
            weights[route.pattern] = sum(len(gzip.compress(r.body())) for r in responses if r.ok)
            page.close()
    assert len(weights) > 15
    assert max(weights.values()) < FIRST_VISIT_BYTES, weights
