from tests.servers.client import Api
from tests.servers.processes import DJANGO
from tests.servers.swiss import Swiss, writes_held


def test_without_redis_the_web_process_makes_the_draw_and_the_standings(site):
    api = Api(site)
    assert [row["rank"] for row in api.finish(api.tournament(5))] == [1, 2, 3, 3, 5]


def test_with_redis_a_worker_makes_the_draw_and_the_standings(
    start_site, start_worker, redis_server
):
    site = start_site(
        program=DJANGO,
        REDIS_URL=redis_server.url,
        DJANGO_SETTINGS_MODULE="tests.servers.patient_site",
    )
    api = Api(site)
    pk = api.tournament(4, format="round-robin")
    worker = start_worker(site)
    api.caught_up(pk)

    api.ok("POST", f"tournaments/{pk}/advance/", {})
    jobs = 5  # four entrants, and the draw
    worker.wait_for("succeeded", times=jobs)
    worker.kill()
    progress = "select step, ranking_version <= synced_version from tournaments_tournament"
    assert site.query(progress) == [(1, True)]

    worker.start()
    assert sum(row["wins"] for row in api.finish(pk)) == 6
    assert "succeeded" in worker.output


def test_a_result_is_saved_without_waiting_for_its_job(start_site, postgres_server):
    site = start_site(DATABASE_URL=postgres_server.url)
    swiss = Swiss(Api(site), 8).start()
    first, second, third = swiss.matches(1)[:3]

    with writes_held(site, "tournaments_standings") as wait_for_blocked:
        results = swiss.play([first])
        wait_for_blocked()
        assert swiss.is_pending()
    results += swiss.play([second, third])
    swiss.assert_catches_up(results, rounds=1)
