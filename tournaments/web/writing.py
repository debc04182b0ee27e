"""The transactions in which a tournament is changed, and what each makes out of date."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.dispatch import Signal
from django.http import Http404
from django.utils import timezone

from tournaments.models import (
    AuditEntry,
    Club,
    Feeder,
    Match,
    Retraction,
    Revision,
    Season,
    Tournament,
    User,
)
from tournaments.models.ids import new_id
from tournaments.web import jobs

BEFORE_UNDO, CLOSING, PRIVACY = "before-undo", "closing", "privacy"
backup_wanted = Signal()  # a running site listens


class Purged(Tournament.DoesNotExist, Http404):
    """The tournament was deleted for good while a write waited for it."""


@contextmanager
def locked(tournament_id: str, seen: Tournament | None = None) -> Iterator[Tournament]:
    """A transaction that has the tournament to itself, and the tournament as it now stands.

    Adding one to `version` is the lock, on SQLite and PostgreSQL alike. Cached matches and the
    standings stay as they are, unless the writer calls `stamp` or `request_job`. If the writer has
    just `seen` the tournament, and no write has come between, it is not read again.
    """
    own = Tournament.objects.filter(pk=tournament_id)
    with transaction.atomic():
        if seen and own.filter(edition=seen.edition, version=seen.version).update(
            version=seen.version + 1
        ):
            tournament = copy(seen)
            tournament.version += 1
            yield tournament
        elif own.update(version=F("version") + 1):
            yield own.get()
        else:
            raise Purged


@contextmanager
def changing(tournament_id: str) -> Iterator[Tournament]:
    """`locked`, for a write that may change anything. When in doubt, use this one."""
    with locked(tournament_id) as tournament:
        outdate_everything(tournament)
        yield tournament


def outdate_everything(tournament: Tournament) -> None:
    renew_edition(tournament)
    request_job(tournament)


def renew_edition(tournament: Tournament) -> None:
    tournament.edition = new_id()
    tournament.save(update_fields=["edition"])


def request_job(tournament: Tournament) -> None:
    """Have the matches seated and the standings worked out after this transaction."""
    if tournament.ranking_version == tournament.version:
        return
    if not tournament.pending:
        tournament.pending_since = timezone.now()
    tournament.ranking_version = tournament.version
    tournament.save(update_fields=["ranking_version", "pending_since"])
    transaction.on_commit(lambda: jobs.dispatch(tournament.pk), robust=True)


def stamp(match: Match, tournament: Tournament) -> None:
    """Save a match that looks different now, so that pages show it afresh."""
    match.stamp = tournament.version
    match.save()


def back_up_before() -> None:
    """Keep a backup of things as they were before this transaction, if it commits."""
    backup_wanted.send(None, kind=BEFORE_UNDO, before=True)


def back_up_closed() -> None:
    """Keep a backup once this transaction, which closes a tournament, has committed."""
    backup_wanted.send(None, kind=CLOSING, before=False)


def retract(kind: Retraction.Kind, subject: str, value: str = "") -> None:
    """Note that something is hidden or taken away, or is so no longer, for a restore to respect."""
    pk = f"{kind}:{subject}"
    if not Retraction.objects.filter(pk=pk).update(value=value, times=F("times") + 1):
        Retraction.objects.get_or_create(pk=pk, defaults={"value": value})
    backup_wanted.send(None, kind=PRIVACY, before=False)  # in case this database is lost


def discard() -> None:
    """Leave the current transaction without a trace: there was nothing to change."""
    transaction.set_rollback(True)


def touch(tournaments: QuerySet[Tournament]) -> None:
    """Lock the tournaments that show a changed player or club, and outdate their pages."""
    found = Tournament.objects.filter(pk__in=_for_locking(tournaments))
    found.update(version=F("version") + 1, edition=new_id())


def hold(tournaments: QuerySet[Tournament]) -> None:
    """Make writes to these wait for the transaction. On SQLite, every write does."""
    list(_for_locking(tournaments))


def _for_locking(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament, Any]:
    # In a fixed order, so that two of these cannot deadlock on PostgreSQL.
    return tournaments.order_by("pk").select_for_update(no_key=True).values("pk")


def lock_club(club_id: str) -> None:
    """Held to find, add or remove its players. Any tournament is locked first."""
    Club.objects.filter(pk=club_id).update(name=F("name"))


def touch_club(club_id: str) -> None:
    """Outdate the club's own pages, after a change to a name or a season."""
    Club.objects.filter(pk=club_id).update(edition=new_id())


def touch_linked(subject: Tournament | Season) -> None:
    """Outdate the pages that name it as their heat, their season or their final."""
    links = Feeder.objects.filter(Q(final=subject.pk) | Q(heat=subject.pk) | Q(season=subject.pk))
    linked = {pk for ends in links.values_list("final", "heat") for pk in ends} - {None}

    @transaction.atomic
    def outdate() -> None:
        touch(Tournament.objects.filter(pk__in=linked))
        touch_club(subject.club_id)

    if linked:  # after the commit, or a heat and its final could each wait for the other's lock
        transaction.on_commit(outdate)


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
