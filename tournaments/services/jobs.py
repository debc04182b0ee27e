"""Gets pending work done: by a worker if there is one, and otherwise by this process's runner."""

import logging
import time
from datetime import timedelta

from celery import current_app
from django.conf import settings
from django.utils import timezone

from tournaments.models import Tournament
from tournaments.selectors.ratings import ratings_pending
from tournaments.services.runner import Job, Runner

logger = logging.getLogger(__name__)

SYNC_TASK = "tournaments.sync"
RATE_TASK = "tournaments.rate"

LATELY = timedelta(minutes=5)
READER_PATIENCE_SECONDS = 2
BROKER_REST_SECONDS = 15
# Someone is waiting for their page, so a dead or silent broker gets one second and no retry.
IMPATIENT = {"max_retries": 0, "socket_timeout": 1, "socket_connect_timeout": 1}

_broker_rests_until: dict[str, float] = {}


def dispatch(pk: str, task: str = SYNC_TASK) -> None:
    """Call it after the commit, so that the write is safe whatever happens here."""
    if not (settings.REDIS_URL and _publish(settings.REDIS_URL, task, pk)):
        runner.submit((task, pk))


def request_rating(club_id: str) -> None:
    dispatch(club_id, RATE_TASK)


def rescue_ratings(club_id: str) -> None:
    if ratings_pending(club_id):
        request_rating(club_id)


def wait_for(tournament: Tournament) -> None:
    """Give the runner a moment, so that a member who reads next sees the draw they asked for."""
    if tournament.pending and not settings.REDIS_URL:
        runner.submit((SYNC_TASK, tournament.pk)).wait(READER_PATIENCE_SECONDS)
        tournament.refresh_from_db()


def overdue_jobs() -> list[Job]:
    """Work whose message or worker was lost, or that a restart interrupted."""
    behind = Tournament.objects.pending()
    if settings.REDIS_URL:
        patience = timedelta(seconds=settings.WORKER_PATIENCE_SECONDS)
        behind = behind.filter(pending_since__lt=timezone.now() - patience)
    syncs = [(SYNC_TASK, pk) for pk in behind.values_list("pk", flat=True)]
    return syncs + [(RATE_TASK, pk) for pk in unrated_club_ids()]


def unrated_club_ids() -> list[str]:
    """Among clubs at play lately. Checking one costs two queries, so the rest wait for a reader."""
    lately = Tournament.objects.filter(synced_at__gt=timezone.now() - LATELY)
    finished = lately.filter(state=Tournament.State.FINISHED)
    return list(filter(ratings_pending, set(finished.values_list("club", flat=True))))


def _publish(broker_url: str, task: str, pk: str) -> bool:
    if time.monotonic() < _broker_rests_until.get(broker_url, 0):
        return False
    try:
        with current_app.connection_for_write(broker_url, transport_options=IMPATIENT) as broker:
            current_app.send_task(task, [pk], connection=broker, retry=False, ignore_result=True)
    except Exception as error:
        _broker_rests_until[broker_url] = time.monotonic() + BROKER_REST_SECONDS
        logger.warning("The broker does not answer, so jobs run in this process: %s", error)
        return False
    return True


runner = Runner(overdue_jobs, sweep_seconds=settings.WORKER_PATIENCE_SECONDS)
