import signal
from datetime import timedelta

import pytest
from django.utils import timezone
from redis import Redis

from tournaments import tasks
from tournaments.models import Club
from tournaments.services import jobs

pytestmark = pytest.mark.django_db


@pytest.fixture
def behind():
    return Club.objects.create(name="Bar Sport").tournaments.create(name="Coppa", version=1)


@pytest.fixture
def broker(redis_server, settings):
    settings.REDIS_URL = redis_server.url
    return redis_server


def queued(broker):
    with Redis.from_url(broker.url) as client:
        return client.llen("celery")


def test_without_a_broker_the_job_runs_at_once(behind):
    jobs.dispatch(behind.pk)
    assert jobs.pending_ids() == []


def test_with_a_broker_the_job_is_left_to_a_worker(behind, broker):
    jobs.dispatch(behind.pk)
    assert (jobs.pending_ids(), queued(broker)) == ([behind.pk], 1)


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["dead", "frozen"])
def test_a_failing_broker_is_tried_once_and_the_job_runs_here(behind, broker, fault, caplog):
    broker.signal_group(fault)

    jobs.dispatch(behind.pk)
    assert jobs.pending_ids() == []

    jobs.dispatch(behind.pk)
    assert caplog.text.count("The broker does not answer") == 1


def test_the_sweep_queues_only_what_is_behind(behind, broker):
    behind.club.tournaments.create(name="Up to date")
    tasks.sweep()
    assert queued(broker) == 1


def test_a_reader_does_the_work_only_once_it_is_overdue(behind):
    behind.pending_since = timezone.now() + timedelta(hours=1)
    assert not jobs.rescue(behind)

    behind.pending_since = timezone.now() - timedelta(hours=1)
    assert jobs.rescue(behind)
    assert not behind.pending


def test_readers_do_not_repeat_a_job_that_failed(behind):
    behind.pending_since = timezone.now() - timedelta(hours=1)
    behind.job_problems = [{"code": "job-failed"}]
    assert not jobs.rescue(behind)
