import signal
import threading
import time
from datetime import timedelta

import pytest
from celery import current_app
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from redis import Redis

from tests.factories import (
    beat,
    drawn,
    entrant,
    favourite_wins,
    fresh,
    play_out,
    playable,
    ranks,
    send,
    step,
    win,
)
from tournaments import tasks
from tournaments.entrants.services import update_entrant
from tournaments.models import Club, Tournament
from tournaments.play.clock import start_clock
from tournaments.web import jobs
from tournaments.web.runner import Runner

pytestmark = pytest.mark.django_db


@pytest.fixture
def behind():
    club, long_ago = Club.objects.create(name="Bar Sport"), timezone.now() - timedelta(minutes=1)
    return club.tournaments.create(version=1, ranking_version=1, pending_since=long_ago)


@pytest.fixture
def broker(redis_server, settings):
    settings.REDIS_URL = redis_server.url
    return redis_server


def pending_ids():
    return list(Tournament.objects.pending().values_list("pk", flat=True))


def queued(broker):
    with Redis.from_url(broker.url) as client:
        return client.llen("celery")


def test_without_a_broker_the_job_runs_at_once(behind):
    jobs.dispatch(behind.pk)
    assert pending_ids() == []


def test_with_a_broker_the_job_is_left_to_a_worker(behind, broker):
    jobs.dispatch(behind.pk)
    assert (pending_ids(), queued(broker)) == ([behind.pk], 1)


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["dead", "frozen"])
def test_a_failing_broker_is_tried_once_and_the_job_runs_here(behind, broker, fault, caplog):
    broker.signal_group(fault)

    jobs.dispatch(behind.pk)
    assert pending_ids() == []

    jobs.dispatch(behind.pk)
    assert caplog.text.count("The broker does not answer") == 1


def test_the_sweep_queues_only_what_is_behind(behind, broker):
    behind.club.tournaments.create(name="Up to date")
    tasks.sweep()
    assert queued(broker) == 1


def test_work_is_overdue_only_once_a_worker_has_had_its_time(behind, broker):
    Tournament.objects.update(pending_since=timezone.now())
    assert jobs.overdue_jobs() == []
    Tournament.objects.update(pending_since=timezone.now() - timedelta(hours=1))
    assert jobs.overdue_jobs() == [(jobs.SYNC_TASK, behind.pk)]


def test_a_job_that_failed_is_not_repeated(behind):
    Tournament.objects.update(job_problems=[{"code": "job-failed", "version": 1}])
    tasks.sweep()
    assert (pending_ids(), fresh(behind).version) == ([behind.pk], 1)


def test_only_the_game_that_ends_a_match_needs_a_job(db, broker, settings):
    settings.REDIS_URL = ""
    match = playable(tournament := drawn(4))[0]
    settings.REDIS_URL = broker.url
    send(match, 70)
    update_entrant(entrant(tournament, "E1"), paid=True, checked_in=True, actor=None)
    start_clock(tournament, 20, actor=None)
    assert (pending_ids(), queued(broker)) == ([], 0)
    send(match, 70, 70)
    assert (pending_ids(), queued(broker)) == ([tournament.pk], 1)


def test_a_burst_that_arrives_while_the_runner_is_busy_is_run_once():
    began, go_on, ran = threading.Event(), threading.Event(), []

    @current_app.task(name="tests.note")
    def note(pk):
        began.set()
        assert go_on.wait(60)
        ran.append(pk)

    runner = Runner(list, sweep_seconds=3600)
    runner.start()
    runner.submit((note.name, "a"))
    assert began.wait(60)
    burst = [runner.submit((note.name, pk)) for pk in "abaaba"]
    go_on.set()
    assert all(done.wait(60) for done in burst)
    assert ran == ["a", "a", "b"]


def test_other_jobs_overtake_an_unhurried_one_that_has_just_run():
    ran, again = [], []

    @current_app.task(name="tests.quick")
    def quick(pk):
        ran.append("quick")

    @current_app.task(name="tests.slow")
    def slow(pk):
        if not ran:
            again.extend(runner.submit((task.name, pk)) for task in (slow, quick))
            until = time.thread_time() + 0.1
            while time.thread_time() < until:
                pass
        ran.append("slow")

    runner = Runner(list, sweep_seconds=3600, unhurried=[slow.name])
    runner.start()
    assert runner.submit((slow.name, "a")).wait(60)
    assert all(done.wait(60) for done in again)
    assert ran == ["slow", "quick", "slow"]


def test_a_knockouts_result_ranks_the_stage_before_only_if_that_was_corrected(db):
    stages = [{"format": "round-robin", "qualify": 4}, {"format": "knockout"}]
    tournament = step(play_out(drawn(6, stages=stages), favourite_wins))
    earlier = tournament.stages.first()
    with CaptureQueriesContext(connection) as queries:
        win(playable(tournament)[0])
    reads = [query["sql"] for query in queries if "games_won" in query["sql"]]
    assert [sql for sql in reads if earlier.pk in sql and '"stamp" >' not in sql] == []
    beat(tournament, "E6", "E5")
    assert list(ranks(tournament, 1))[-2:] == list(ranks(tournament))[-2:] == ["E6", "E5"]
