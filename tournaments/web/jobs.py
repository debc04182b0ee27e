"""Gets pending work done: by a worker if there is one, and otherwise by this process's runner."""

import logging
import time
from datetime import timedelta

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from tournaments.models import Match, RatingRun, Tournament
from tournaments.models.ids import new_id
from tournaments.models.ratings import BEHIND
from tournaments.web.runner import Job, Runner

logger = logging.getLogger(__name__)

SYNC_TASK = "tournaments.sync"
RATE_TASK = "tournaments.rate"

READER_PATIENCE_SECONDS = 2
RATINGS_PATIENCE_SECONDS = 10
LONGEST_RATING = timedelta(minutes=1)  # after which its worker is taken to have died
LONGEST_SYNC = timedelta(minutes=1)  # one that ends as a day begins has called the last day's
BROKER_REST_SECONDS = 15
# Someone is waiting for their page, so a dead or silent broker gets one second and no retry.
IMPATIENT = {"max_retries": 0, "socket_timeout": 1, "socket_connect_timeout": 1}

_broker_rests_until: dict[str, float] = {}


def dispatch(pk: str, task: str = SYNC_TASK) -> None:
    """Call it after the commit, so that the write is safe whatever happens here."""
    if not (settings.REDIS_URL and _publish(settings.REDIS_URL, task, pk)):
        runner.submit((task, pk))


def request_rating(club_id: str) -> None:
    """Mark the club's ratings as behind, and have it rated after this transaction."""
    overdue_at = timezone.now() + timedelta(seconds=settings.WORKER_PATIENCE_SECONDS)
    RatingRun.objects.update_or_create(
        club_id=club_id, defaults={"wanted": new_id(), "overdue_at": overdue_at}
    )
    transaction.on_commit(lambda: dispatch(club_id, RATE_TASK), robust=True)


def wait_for(tournament: Tournament) -> None:
    """Give the runner a moment, so that a member who reads next sees the draw they asked for."""
    if tournament.pending and not settings.REDIS_URL:
        runner.submit((SYNC_TASK, tournament.pk)).wait(READER_PATIENCE_SECONDS)
        tournament.refresh_from_db()


def wait_for_ratings(club_id: str) -> None:
    """Wait for a rating that is on its way, so that a script sees the result it has just sent."""
    finished = Tournament.objects.filter(club=club_id, state=Tournament.State.FINISHED)
    to_be_ranked = finished.pending().filter(job_problems=[])  # a failed job stays pending
    deadline = time.monotonic() + RATINGS_PATIENCE_SECONDS
    while to_be_ranked.exists() or runs_due().filter(club=club_id).exists():
        if time.monotonic() > deadline:
            return
        time.sleep(0.05)


def overdue_jobs() -> list[Job]:
    """Work whose message or worker was lost, or that a restart interrupted, or a new day brings."""
    _begin_new_days()
    _close_entries()
    behind, unrated = Tournament.objects.pending().order_by("pending_since"), runs_due()
    if settings.REDIS_URL:
        # A time that is too far ahead shows that the clock was put back, and is not waited for.
        now, patience = timezone.now(), timedelta(seconds=settings.WORKER_PATIENCE_SECONDS)
        behind = behind.exclude(pending_since__range=(now - patience, now + patience))
        unrated = unrated.exclude(overdue_at__range=(now, now + patience + LONGEST_RATING))
    syncs = [(SYNC_TASK, pk) for pk in behind.values_list("pk", flat=True)]
    return syncs + [(RATE_TASK, pk) for pk in unrated.values_list("pk", flat=True)]


def _begin_new_days() -> None:
    """Which matches are called depends on the day, and that changes with no write."""
    dated = Match.objects.filter(
        Q(starts_at__isnull=False) | Q(round__starts_at__isnull=False),
        stage__tournament=OuterRef("pk"),
        outcome="",
    )
    at_rest = Tournament.objects.live().filter(
        state=Tournament.State.RUNNING, ranking_version__lte=F("synced_version")
    )
    now = timezone.now()
    for one in at_rest.filter(Exists(dated)).only("time_zone", "synced_at"):
        today = one.day_of_play(now - LONGEST_SYNC)
        if not one.synced_at or one.day_of_play(one.synced_at - LONGEST_SYNC) != today:
            _renew(at_rest.filter(pk=one.pk))


def _close_entries() -> None:
    """Pages that were kept or published before the hour still invite people to enter."""
    closed = Tournament.objects.live().filter(
        state=Tournament.State.DRAFT,
        closes_at__lte=timezone.now(),
        closes_at__gt=F("pending_since"),
    )
    if closed.exists():  # even an update of no rows would wait for SQLite's lock
        _renew(closed, edition=new_id())


def _renew(tournaments: QuerySet[Tournament], **more: str) -> None:
    following = F("version") + 1
    tournaments.update(
        version=following, ranking_version=following, pending_since=timezone.now(), **more
    )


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


# A rating replays the club's whole history.
runner = Runner(overdue_jobs, settings.WORKER_PATIENCE_SECONDS, unhurried=[RATE_TASK])


def runs_due() -> QuerySet[RatingRun]:
    """Of the clubs that are behind. A rating that failed waits for the next change."""
    behind = RatingRun.objects.filter(BEHIND)
    return behind.exclude(wanted=F("failed_stamp")).order_by("overdue_at")
