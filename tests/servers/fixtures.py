"""Fixtures for real servers and a real browser. Each skips when its program is missing.

With BRISCOLA_NO_SKIPS set, such a skip fails instead.
"""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.servers.processes import Postgres, Redis, Site, Worker, find_program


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


@pytest.fixture
def start_site(running, tmp_path):
    """`start_site("--lan", REDIS_URL=...)`. The sites of one test share a data directory."""
    return lambda *arguments, **environment: running(Site(tmp_path, *arguments, **environment))


@pytest.fixture
def site(start_site):
    return start_site()


@pytest.fixture
def start_worker(running):
    """`start_worker(site)`, or `start_worker(site, "--beat")` to run the sweep too."""
    return lambda site, *arguments: running(Worker(site, *arguments))


@pytest.fixture
def redis_server(running, tmp_path):
    return running(Redis(tmp_path))


@pytest.fixture
def postgres_server():
    # Not under tmp_path, which only its owner may enter.
    with tempfile.TemporaryDirectory() as folder, Postgres(Path(folder)) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    """Chromium. Its event loop ends with the module, so that it troubles no other test."""
    playwright = pytest.importorskip("playwright.sync_api")
    program = find_program("chromium", "chromium-browser", "google-chrome")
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
