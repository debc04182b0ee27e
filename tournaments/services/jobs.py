"""Gets a tournament's pending work done, on a worker if there is one and otherwise here."""

import logging
import threading
import time
from datetime import timedelta

from celery import current_app
from django.conf import settings
from django.db.models import F
from django.utils import timezone

from tournaments.models import Tournament

logger = logging.getLogger(__name__)

SYNC_TASK = "tournaments.sync"
WORKER_PATIENCE = timedelta(seconds=3)
BROKER_REST_SECONDS = 15
# Someone is waiting for their page, so a dead or silent broker gets one second and no retry.
IMPATIENT = {"max_retries": 0, "socket_timeout": 1, "socket_connect_timeout": 1}

_broker_rests_until: dict[str, float] = {}
_rescuing = threading.Lock()


def dispatch(tournament_id: str) -> None:
    """Call after the commit. It never raises, since the write that it follows is safe."""
    if not (settings.REDIS_URL and _publish(settings.REDIS_URL, tournament_id)):
        run_here(tournament_id)


def rescue(tournament: Tournament) -> bool:
    """Do the work that no worker has picked up. If so, reload `tournament` and return True."""
    overdue = tournament.pending and timezone.now() - tournament.changed_at > WORKER_PATIENCE
    if not overdue or tournament.job_problems or not _rescuing.acquire(blocking=False):
        return False
    try:
        run_here(tournament.pk)
    finally:
        _rescuing.release()
    tournament.refresh_from_db()
    return True


def pending_ids() -> list[str]:
    behind = Tournament.objects.filter(version__gt=F("synced_version"))
    return list(behind.values_list("pk", flat=True))


def run_here(tournament_id: str) -> None:
    try:
        current_app.tasks[SYNC_TASK](tournament_id)
    except Exception:
        logger.exception("Tournament %s could not catch up and stays pending", tournament_id)


def _publish(broker_url: str, tournament_id: str) -> bool:
    if time.monotonic() < _broker_rests_until.get(broker_url, 0):
        return False
    try:
        with current_app.connection_for_write(broker_url, transport_options=IMPATIENT) as broker:
            current_app.send_task(
                SYNC_TASK, [tournament_id], connection=broker, retry=False, ignore_result=True
            )
    except Exception as error:
        _broker_rests_until[broker_url] = time.monotonic() + BROKER_REST_SECONDS
        logger.warning("The broker does not answer, so jobs run in this process: %s", error)
        return False
    return True
