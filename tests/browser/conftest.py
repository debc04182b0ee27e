import pytest

from tests.browser import evening


@pytest.fixture(scope="module")
def club_site(browser, new_site, tmp_path_factory, site_database):
    """One site for a module's tests, with its club made, and the organiser's cookies."""
    with new_site(tmp_path_factory.mktemp("club"), **site_database()) as site:
        with browser.new_context(locale="it-IT") as context:
            evening.first_run(context.new_page(), site)
            state = context.storage_state()
        yield site, state


@pytest.fixture
def home_page(club_site, open_page):
    """The organiser's home page on that site."""
    site, state = club_site
    page = open_page(locale="it-IT", storage_state=state)
    page.goto(f"{site.url}/desk/")
    return page


@pytest.fixture
def open_page(browser):
    """`open_page(width=360, locale="it-IT")`. Any script error or blocked request fails."""
    contexts, faults = [], []

    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(width=1280, height=800, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.on("weberror", lambda error: faults.append((error.page.url, error.error)))
        context.on("console", on_console)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def open_desk(live_server, open_page, desk, settings):
    """`open_desk(tournament, width=380)` is its desk in Italian, with the organiser signed in."""

    def open_desk(tournament, width=1366, **options):
        page, name = open_page(width, 768, locale="it-IT", **options), settings.SESSION_COOKIE_NAME
        cookie = {"name": name, "value": desk.cookies[name].value, "url": live_server.url}
        page.context.add_cookies([cookie])
        page.goto(f"{live_server.url}/desk/t/{tournament.pk}/")
        return page

    return open_desk
