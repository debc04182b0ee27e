"""A tournament's job: it seats matches, takes a requested step, and stores the standings.

It takes its work from the database alone, so it is safe to repeat, reorder or lose.
"""

import logging

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F
from django.utils import timezone

from tournaments.models import Standings, Tournament
from tournaments.play.clock import follow_rounds
from tournaments.play.matches.seating import settle
from tournaments.play.ranking.storing import rank_tournament
from tournaments.play.steps import prepare_step, take_step
from tournaments.web import jobs
from tournaments.web.writing import changing, locked

logger = logging.getLogger(__name__)


def catch_up(tournament_id: str) -> None:
    seen = Tournament.objects.filter(pk=tournament_id).order_by("pk").first()
    if seen is None or not seen.pending:
        return
    # A failure cancels the step, so a second run would succeed and erase the error.
    if any(problem.get("version") == seen.ranking_version for problem in seen.job_problems):
        return
    try:
        draw = prepare_step(seen)
        with locked(tournament_id, seen) as tournament:
            same = _basis(tournament) == _basis(seen)
            settle(tournament, routine=True)
            take_step(tournament, draw if same else None)
            follow_rounds(tournament)
        seen = tournament
        _store_standings(tournament)
    except (OperationalError, InterfaceError):
        raise  # The database is away or full. The work stays pending, to be tried again.
    except Exception as error:
        if Tournament.objects.filter(pk=tournament_id).exists():  # it may have been purged
            logger.exception("The job for tournament %s failed", tournament_id)
            _store_failure(seen, error)


def retry(tournament: Tournament) -> None:
    """Run the job again after a failure."""
    with changing(tournament.pk) as tournament:
        tournament.job_problems = []
        tournament.save()


def _basis(tournament: Tournament) -> tuple[object, ...]:
    # A restore takes the numbers back to ones seen before, and renews the edition.
    return tournament.edition, tournament.ranking_version, tournament.step


def _store_standings(tournament: Tournament) -> None:
    # Ranked outside the lock. A match that ends meanwhile leaves the tournament pending.
    standings = rank_tournament(tournament)
    now = timezone.now()
    with transaction.atomic():
        behind = Tournament.objects.filter(pk=tournament.pk, synced_version__lt=tournament.version)
        if behind.filter(edition=tournament.edition).update(
            version=F("version") + 1,
            synced_version=tournament.version,
            synced_at=now,
            pending_since=now,
            job_problems=[],
        ):
            tournament.standings.all().delete()
            Standings.objects.bulk_create(
                Standings(tournament=tournament, stage_number=number, rows=rows)
                for number, rows in standings.items()
            )
            if tournament.state == Tournament.State.FINISHED:  # only finished ones are rated
                jobs.request_rating(tournament.club_id)
        elif Tournament.objects.pending().filter(pk=tournament.pk).exists():
            transaction.on_commit(lambda: jobs.dispatch(tournament.pk))  # a new name asks for none


def _store_failure(seen: Tournament, error: Exception) -> None:
    problem = {"code": "job-failed", "error": f"{type(error).__name__}: {error}"}
    # If there has been a change since, its own job tries again and reports for itself.
    unchanged = Tournament.objects.filter(
        edition=seen.edition, ranking_version=seen.ranking_version
    )
    unchanged.filter(pk=seen.pk).update(
        version=F("version") + 1,
        job_problems=[{**problem, "version": seen.ranking_version}],
        requested_step=F("step"),
        held=True,
    )
