"""Fixtures for real servers and a real browser. Each skips when its program is missing.

With BRISCOLA_NO_SKIPS set, such a skip fails instead.
"""

import os
import shutil
from contextlib import ExitStack
from functools import cache

import pytest

from tests.servers.postgres import UNSYNCED, new_database, throwaway_postgres
from tests.servers.processes import Redis, Site, Worker, find_program


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("BRISCOLA_NO_SKIPS") and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2]
        if "BRISCOLA_REFERENCE_DATA" not in reason:  # that data cannot be installed
            report.outcome, report.longrepr = "failed", f"BRISCOLA_NO_SKIPS is set. {reason}"
    return report


@pytest.fixture
def running():
    """Starts a process, and ends it after the test."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture(scope="session")
def new_site(tmp_path_factory):
    """Makes a `Site` on a copy of an empty SQLite database, since migrating one takes seconds."""

    @cache
    def migrated():
        site = Site(tmp_path_factory.mktemp("migrated"))
        site.run("migrate")
        return site.data_dir / "briscola.sqlite3"

    def new_site(folder, *arguments, **environment):
        site = Site(folder, *arguments, **environment)
        if not (environment.get("DATABASE_URL") or (site.data_dir / "briscola.sqlite3").exists()):
            site.data_dir.mkdir(exist_ok=True)
            shutil.copy(migrated(), site.data_dir)
        return site

    return new_site


@pytest.fixture
def start_site(running, new_site, tmp_path):
    """`start_site("--lan", REDIS_URL=...)`. The sites of one test share a data directory."""
    return lambda *arguments, **environment: running(new_site(tmp_path, *arguments, **environment))


@pytest.fixture
def site(start_site, site_database):
    """A site with no data yet, on the same kind of database as the rest of the suite."""
    return start_site(**site_database())


@pytest.fixture(scope="session")
def site_database(tmp_path_factory):
    """Gives the environment for a new site: none for SQLite, a migrated copy for PostgreSQL."""
    server = os.environ.get("DATABASE_URL", "")
    if not server.startswith("postgres"):
        yield dict
        return
    with ExitStack() as stack:
        template = stack.enter_context(new_database(server))
        Site(tmp_path_factory.mktemp("template"), DATABASE_URL=template).run("migrate")
        yield lambda: {"DATABASE_URL": stack.enter_context(new_database(server, like=template))}


@pytest.fixture
def start_worker(running):
    """`start_worker(site)`, or `start_worker(site, "--beat")` to run the sweep too."""
    return lambda site, *arguments: running(Worker(site, *arguments))


@pytest.fixture
def redis_server(running, tmp_path):
    return running(Redis(tmp_path))


@pytest.fixture
def postgres_server():
    with throwaway_postgres() as server:
        yield server


@pytest.fixture(scope="module")
def postgres_url():
    """A database for a whole module, whose tests leave its server alone."""
    with throwaway_postgres(*UNSYNCED) as server:
        yield server.url


@pytest.fixture(scope="module")
def browser():
    """Chromium. Its event loop ends with the module, so that it troubles no other test."""
    playwright = pytest.importorskip("playwright.sync_api")
    program = find_program(
        "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    )
    with pytest.MonkeyPatch.context() as patch:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        with playwright.sync_playwright() as driver:
            chromium = driver.chromium.launch(executable_path=program)
            yield chromium
            chromium.close()


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()
