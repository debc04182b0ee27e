"""Deleting a tournament, in two steps of which the first can be undone."""

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.models import Retraction, Tournament, User
from tournaments.seasons.services import take_over_evening, take_over_jokers
from tournaments.web.jobs import request_rating
from tournaments.web.refusals import Conflict
from tournaments.web.writing import audit, changing, discard, locked, retract, touch_linked


def delete_tournament(tournament: Tournament, *, actor: User | None) -> None:
    """Put it in the bin, with nothing in it changed."""
    with changing(tournament.pk) as tournament:
        if tournament.deleted_at:
            discard()
            return
        tournament.deleted_at = timezone.now()
        # No job picks it up now. Whatever was pending is done when it comes back.
        tournament.synced_version = tournament.version
        tournament.save()
        take_over_evening(tournament, actor=actor)
        if tournament.state == Tournament.State.FINISHED:
            request_rating(tournament.club_id)
        touch_linked(tournament)
        _recount_titles(tournament)
        retract(Retraction.Kind.BINNED, tournament.pk, "on")
        audit(tournament, actor, "tournament-deleted")


def restore_tournament(tournament: Tournament, *, actor: User | None) -> None:
    with changing(tournament.pk) as tournament:
        if not tournament.deleted_at:
            discard()
            return
        tournament.deleted_at = None
        tournament.save()
        touch_linked(tournament)
        _recount_titles(tournament)
        retract(Retraction.Kind.BINNED, tournament.pk)
        audit(tournament, actor, "tournament-restored")


def purge_tournament(tournament: Tournament, *, actor: User | None) -> None:
    """Delete it for good, with its results and history. Its players stay in the club."""
    with locked(tournament.pk) as tournament:
        if not tournament.deleted_at:
            message = _("Only a tournament that is in the bin can be deleted for good.")
            raise Conflict.because("not-in-bin", message)
        audit(tournament.club, actor, "tournament-purged")
        take_over_jokers(tournament)
        tournament.delete()


def _recount_titles(final: Tournament) -> None:
    """What leads only to a final in the bin is not a heat, and so gives a title."""
    if final.feeders.exists():
        request_rating(final.club_id)
