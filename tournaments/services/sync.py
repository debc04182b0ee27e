"""The job that follows every change: seating, a requested step, then the standings.

It takes its work from the database alone, so it is safe to repeat, reorder or lose.
"""

import logging

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F
from django.utils import timezone

from tournaments.models import Standings, Tournament
from tournaments.selectors.ranking import rank_tournament
from tournaments.services import jobs
from tournaments.services.seating import settle
from tournaments.services.steps import prepare_step, take_step
from tournaments.services.writing import changing, locked

logger = logging.getLogger(__name__)


def catch_up(tournament_id: str) -> None:
    seen = Tournament.objects.filter(pk=tournament_id).first()
    if seen is None or not seen.pending:
        return
    # A repeat would find the failed step called off, and so succeed and erase its error.
    if any(problem.get("version") == seen.version for problem in seen.job_problems):
        return
    try:
        draw = prepare_step(seen)
        with locked(tournament_id) as tournament:
            undisturbed = tournament.version == seen.version + 1
            settle(tournament, routine=True)
            take_step(tournament, draw if undisturbed else None)
        seen = tournament
        _store_standings(tournament)
    except (OperationalError, InterfaceError):
        raise  # The database is away or full. The work stays pending, to be tried again.
    except Exception as error:
        logger.exception("The job for tournament %s failed", tournament_id)
        problem = {"code": "job-failed", "error": f"{type(error).__name__}: {error}"}
        # If there has been a change since, its own job tries again and reports for itself.
        Tournament.objects.filter(pk=tournament_id, version=seen.version).update(
            job_problems=[{**problem, "version": seen.version}],
            requested_step=F("step"),
            held=True,
        )
    else:
        # Only finished tournaments are rated, so a result in a running one never waits for this.
        if tournament.state == Tournament.State.FINISHED:
            jobs.dispatch(tournament.club_id, jobs.RATE_TASK)


def retry(tournament: Tournament) -> None:
    """Run the job again after a failure."""
    with changing(tournament.pk) as tournament:
        tournament.job_problems = []
        tournament.save()


def _store_standings(tournament: Tournament) -> None:
    # Ranked outside the lock. A result saved meanwhile leaves the tournament pending.
    standings = rank_tournament(tournament)
    now = timezone.now()
    with transaction.atomic():
        behind = Tournament.objects.filter(pk=tournament.pk, synced_version__lt=tournament.version)
        if behind.update(
            synced_version=tournament.version, synced_at=now, pending_since=now, job_problems=[]
        ):
            tournament.standings.all().delete()
            Standings.objects.bulk_create(
                Standings(tournament=tournament, stage_number=number, rows=rows)
                for number, rows in standings.items()
            )
