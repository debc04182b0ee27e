"""Workers and Redis failing under a site on PostgreSQL."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from tests.servers.client import Api
from tests.servers.processes import DJANGO, Site, Worker
from tests.servers.swiss import Swiss, writes_held

QUEUE = "celery"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lost-jobs")


@pytest.fixture(scope="module")
def token(folder, postgres_url):
    return Site(folder, DATABASE_URL=postgres_url).token()


@pytest.fixture
def site_settings():
    return "tests.servers.patient_site"


@pytest.fixture
def swiss(running, folder, postgres_url, token, redis_server, site_settings):
    """Not started yet. The web process is new, since an old one would remember a dead broker."""
    servers = {"DATABASE_URL": postgres_url, "REDIS_URL": redis_server.url}
    site = running(Site(folder, program=DJANGO, DJANGO_SETTINGS_MODULE=site_settings, **servers))
    return Swiss(Api(site, token), 8)


@pytest.fixture
def broker(redis_server):
    with redis.Redis.from_url(redis_server.url) as client:
        yield client


@pytest.fixture
def start_worker_and_beat(running, swiss, tmp_path):
    arguments = ["--beat", "--schedule", str(tmp_path / "schedule")]
    settings = "tests.servers.quick_sweep"
    return lambda: running(Worker(swiss.site, *arguments, DJANGO_SETTINGS_MODULE=settings))


def test_a_draw_whose_worker_is_killed_halfway_is_made_whole_by_the_next(
    swiss, start_worker, start_worker_and_beat, broker
):
    worker = start_worker(swiss.start().site)
    swiss.assert_catches_up([], rounds=1)
    *others, last = swiss.matches(1)
    results = swiss.play(others)
    swiss.assert_catches_up(results, rounds=1)

    # The record of a draw is written after its matches.
    with writes_held(swiss.site, "tournaments_draw") as wait_for_blocked:
        results += swiss.play([last])
        wait_for_blocked()
        worker.kill()
    assert (swiss.matches(2), swiss.is_pending(), broker.llen(QUEUE)) == ([], True, 0)

    start_worker_and_beat()
    swiss.assert_catches_up(results, rounds=2)


def test_a_job_delivered_twice_at_once_and_again_later_draws_once(swiss, start_worker, broker):
    broker.delete(QUEUE)
    swiss.start()
    (message,) = broker.lrange(QUEUE, 0, -1)
    broker.lpush(QUEUE, message)

    with writes_held(swiss.site, "tournaments_draw") as wait_for_blocked:
        worker = start_worker(swiss.site, "--concurrency=2")
        wait_for_blocked(2)  # both have made a draw of their own by now
    worker.wait_for("succeeded", times=2)
    swiss.assert_catches_up([], rounds=1)
    drawn = swiss.matches(1)

    broker.lpush(QUEUE, message)
    worker.wait_for("succeeded", times=3)
    assert swiss.matches(1) == drawn
    swiss.assert_catches_up(swiss.play(drawn), rounds=2)
    assert "ERROR" not in worker.output


@pytest.mark.parametrize("site_settings", ["briscola_club.settings"])
def test_with_no_worker_the_site_makes_the_draws_and_the_standings(swiss):
    swiss.start().assert_catches_up([], rounds=1)
    before, results = swiss.page(), swiss.play(swiss.matches(1))
    assert swiss.is_pending()
    swiss.assert_catches_up(results, rounds=2)
    assert swiss.page() != before


@pytest.mark.parametrize("fault", ["stopped", "frozen"])
def test_results_and_pages_do_without_redis_and_the_worker_returns_with_it(
    swiss, start_worker_and_beat, redis_server, fault
):
    worker = start_worker_and_beat()
    swiss.start().assert_catches_up([], rounds=1)
    before = swiss.page()

    redis_server.signal_group(signal.SIGSTOP) if fault == "frozen" else redis_server.kill()
    results = swiss.play(swiss.matches(1))
    swiss.assert_catches_up(results, rounds=2)
    assert swiss.page() != before
    assert "The broker does not answer" in swiss.site.output

    # The web process dies between a result and its job, which only the sweep can then find.
    match = swiss.matches(2)[0]
    with (
        ThreadPoolExecutor() as pool,
        writes_held(swiss.site, "tournaments_standings") as wait_for_blocked,
    ):
        pool.submit(swiss.api.put, match)
        wait_for_blocked()
        swiss.site.kill()
    assert swiss.is_pending()

    redis_server.signal_group(signal.SIGCONT) if fault == "frozen" else redis_server.start()
    swiss.assert_catches_up([*results, match["id"]], rounds=2)
    assert worker.process.poll() is None


def test_jobs_lost_when_redis_is_emptied_are_found_by_the_sweep(
    swiss, start_worker_and_beat, broker
):
    swiss.start()
    broker.flushall()
    assert swiss.is_pending()
    start_worker_and_beat()
    swiss.assert_catches_up([], rounds=1)
    before, results = swiss.page(), []

    for match in swiss.matches(1):
        results += swiss.play([match])
        broker.flushall()
    swiss.assert_catches_up(results, rounds=2)
    assert swiss.page() != before
