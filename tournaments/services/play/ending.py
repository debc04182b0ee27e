"""Ending a tournament by agreement, as it stands, and taking that back."""

from django.utils.translation import gettext as _

from tournaments.models import Match, Tournament, User
from tournaments.selectors.play.ending import ended_early
from tournaments.selectors.play.matches import matches_of, open_matches
from tournaments.services.play.seating import reopen, settle
from tournaments.services.refusals import Conflict
from tournaments.services.writing import audit, back_up_closed, changing, discard


def end(tournament: Tournament, *, actor: User | None) -> None:
    """Matches that are not over count for nothing. Asking twice ends it once."""
    with changing(tournament.pk) as tournament:
        if tournament.state == Tournament.State.FINISHED:
            discard()
            return
        if tournament.state == Tournament.State.DRAFT:
            raise Conflict.because("not-drawn", _("It cannot end before the draw."))
        if matches_of(tournament, unpublished=True).filter(round__published=False).exists():
            raise Conflict.because("not-ready", _("Publish the draw, or take it back, first."))
        settle(tournament, routine=True)  # the job may not have seated the latest winners yet
        open_matches(tournament).update(state=Match.State.DONE, table=None)
        tournament.state = Tournament.State.FINISHED
        # It counts as a step, so that one asked for before it is not taken.
        tournament.step = tournament.requested_step = tournament.step + 1
        tournament.save()
        audit(tournament, actor, "ended")
        back_up_closed()


def resume(tournament: Tournament, *, actor: User | None) -> None:
    with changing(tournament.pk) as tournament:
        if tournament.state == Tournament.State.RUNNING:
            discard()
            return
        if not ended_early(tournament):
            raise Conflict.because("not-ended", _("It was not ended early."))
        reopen(tournament)
        settle(tournament, routine=True)
        audit(tournament, actor, "resumed")
