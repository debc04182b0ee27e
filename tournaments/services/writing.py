"""The transaction in which every change to a tournament is made."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Case, F, QuerySet, Value, When
from django.utils import timezone

from tournaments.models import AuditEntry, Club, Revision, Tournament, User
from tournaments.services import jobs


@contextmanager
def locked(tournament_id: str) -> Iterator[Tournament]:
    """A transaction that has the tournament to itself, and the tournament as it now stands.

    Adding one to `version` is the lock, on SQLite and PostgreSQL alike. It also marks the
    tournament as pending and outdates its cached pages.
    """
    with transaction.atomic():
        _bump(Tournament.objects.filter(pk=tournament_id))
        yield Tournament.objects.get(pk=tournament_id)


@contextmanager
def changing(tournament_id: str) -> Iterator[Tournament]:
    """`locked`, and then a job to catch up with the change."""
    with locked(tournament_id) as tournament:
        _dispatch_on_commit(tournament_id)
        yield tournament


def discard() -> None:
    """Leave the current `changing` block without a trace: there was nothing to change."""
    transaction.set_rollback(True)


def touch(tournaments: QuerySet[Tournament]) -> None:
    """Outdate the pages of tournaments that show a changed player or club."""
    # One at a time and in a fixed order, so that two of these cannot deadlock.
    for pk in sorted(set(tournaments.values_list("pk", flat=True))):
        Tournament.objects.filter(pk=pk).update(
            version=F("version") + 1, synced_version=F("synced_version") + 1
        )


def audit(
    subject: Tournament | Club,
    actor: User | None,
    action: str,
    revision: Revision | None = None,
    **details: Any,
) -> None:
    """Record who did what. `details` hold ids and numbers, never names."""
    entry = AuditEntry(actor=actor, action=action, revision=revision, details=details)
    if isinstance(subject, Tournament):
        entry.tournament, entry.club_id = subject, subject.club_id
    else:
        entry.club = subject
    entry.save()


def _bump(tournaments: QuerySet[Tournament]) -> None:
    caught_up = When(version=F("synced_version"), then=Value(timezone.now()))
    tournaments.update(
        version=F("version") + 1, pending_since=Case(caught_up, default=F("pending_since"))
    )


def _dispatch_on_commit(tournament_id: str) -> None:
    def dispatch() -> None:
        jobs.dispatch(tournament_id)

    transaction.on_commit(dispatch, robust=True)
