"""Gets pending work done, on a worker if there is one and otherwise here."""

import logging
import threading
import time
from contextlib import AbstractContextManager, closing
from datetime import timedelta
from weakref import WeakValueDictionary

from celery import current_app
from django.conf import settings
from django.db import connection
from django.db.models import F, QuerySet
from django.utils import timezone

from tournaments.models import Match, Tournament
from tournaments.selectors.bouts import rated_tournaments, ratings_stamp
from tournaments.selectors.ratings import last_run, ratings_pending

logger = logging.getLogger(__name__)

SYNC_TASK = "tournaments.sync"
RATE_TASK = "tournaments.rate"
WORKER_PATIENCE = timedelta(seconds=3)
LATELY = timedelta(minutes=5)
BROKER_REST_SECONDS = 15
# With more matches than this, a job takes long enough to be felt by someone typing scores.
MOST_MATCHES_WAITED_FOR = 250
# Someone is waiting for their page, so a dead or silent broker gets one second and no retry.
IMPATIENT = {"max_retries": 0, "socket_timeout": 1, "socket_connect_timeout": 1}

_broker_rests_until: dict[str, float] = {}
_turns: WeakValueDictionary[str, AbstractContextManager[bool]] = WeakValueDictionary()
_background_allowed = threading.Event()
_in_line: set[str] = set()
_rescuing = threading.Lock()
_rescuing_ratings = threading.Lock()


def allow_background() -> None:
    """For a process that stays running. A command has to finish its jobs before it ends."""
    _background_allowed.set()


def dispatch(pk: str, task: str = SYNC_TASK) -> None:
    """Call after the commit, and robustly: the write that it follows is safe whatever happens."""
    if settings.REDIS_URL and _publish(settings.REDIS_URL, task, pk):
        return
    if task != SYNC_TASK:
        run_here(pk, task)
        return
    if _left_to_background(pk):
        return
    # Writers who arrive while the job runs wait their turn, and the first runs it for them all.
    tournament = Tournament.objects.filter(pk=pk)
    written = tournament.values_list("version", flat=True).first() or 0
    with _turn(pk):
        if tournament.filter(synced_version__lt=written).exists():
            run_here(pk)


def rescue(tournament: Tournament) -> bool:
    """Do the work that no worker has picked up. If so, reload `tournament` and return True."""
    overdue = tournament.pending and timezone.now() - tournament.pending_since > WORKER_PATIENCE
    if not overdue or tournament.job_problems or _left_to_background(tournament.pk):
        return False
    if not _rescuing.acquire(blocking=False):
        return False
    try:
        run_here(tournament.pk)
    finally:
        _rescuing.release()
    tournament.refresh_from_db()
    return True


def rescue_any(tournaments: QuerySet[Tournament]) -> None:
    for tournament in tournaments.filter(version__gt=F("synced_version")):
        rescue(tournament)


def rescue_ratings(club_id: str) -> None:
    """Rate the club here, unless a worker may still be about to or has already failed to."""
    run, stamp = last_run(club_id), ratings_stamp(club_id)
    if stamp == run.stamp or (stamp and stamp == run.failed_stamp):
        return
    recent = rated_tournaments(club_id).filter(synced_at__gt=timezone.now() - WORKER_PATIENCE)
    if (settings.REDIS_URL and recent.exists()) or not _rescuing_ratings.acquire(blocking=False):
        return
    try:
        run_here(club_id, RATE_TASK)
    finally:
        _rescuing_ratings.release()


def unrated_club_ids() -> list[str]:
    """Among clubs at play lately. Checking one costs two queries, so the rest wait for a reader."""
    lately = Tournament.objects.filter(synced_at__gt=timezone.now() - LATELY)
    finished = lately.filter(state=Tournament.State.FINISHED)
    return list(filter(ratings_pending, set(finished.values_list("club", flat=True))))


def pending_ids() -> list[str]:
    behind = Tournament.objects.filter(version__gt=F("synced_version"))
    return list(behind.values_list("pk", flat=True))


def run_here(pk: str, task: str = SYNC_TASK) -> None:
    try:
        current_app.tasks[task](pk)
    except Exception:
        logger.exception("%s could not catch up with %s, which stays pending", task, pk)


def _turn(pk: str) -> AbstractContextManager[bool]:
    return _turns.setdefault(pk, threading.RLock())


def _left_to_background(pk: str) -> bool:
    """Hand a large tournament's job to a thread. One that has yet to begin serves for all."""
    if pk in _in_line:
        return True
    matches = Match.objects.filter(stage__tournament=pk)
    if not _background_allowed.is_set() or matches.count() <= MOST_MATCHES_WAITED_FOR:
        return False
    _in_line.add(pk)
    try:
        threading.Thread(target=_run_in_turn, args=[pk], daemon=True).start()
    except RuntimeError:  # the process may have no more threads
        _in_line.discard(pk)
        return False
    return True


def _run_in_turn(pk: str) -> None:
    with _turn(pk), closing(connection):
        _in_line.discard(pk)
        run_here(pk)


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
