"""Moving a tournament on. A request is stored at once; a job then takes the step."""

from django.utils.translation import gettext as _

from tournaments.models import Tournament, User
from tournaments.selectors.progress import StepKind, next_step
from tournaments.services.draws import Draw, make_draw, store_draw
from tournaments.services.refusals import Conflict
from tournaments.services.seating import settle
from tournaments.services.writing import audit, changing, discard


def advance(tournament: Tournament, *, actor: User | None, step: int | None = None) -> None:
    """Ask for the next step. With `step` as last seen, asking twice takes it once."""
    with changing(tournament.pk) as tournament:
        if _is_requested(tournament) or (step is not None and step < tournament.step):
            discard()
            return
        if step is not None and step > tournament.step:
            raise Conflict.because("stale", _("The tournament has not reached that step."))
        settle(tournament)
        upcoming = next_step(tournament)
        if upcoming is None:
            raise Conflict.because("finished", _("The tournament is already finished."))
        if upcoming.blockers:
            raise Conflict(*upcoming.blockers)
        tournament.requested_step = tournament.step + 1
        tournament.requested_by = actor
        tournament.job_problems = []
        tournament.save()


def prepare_step(tournament: Tournament) -> Draw | None:
    """The slow part of a requested step, which needs no lock."""
    upcoming = next_step(tournament) if _is_requested(tournament) else None
    if upcoming is None or upcoming.blockers or upcoming.kind != StepKind.DRAW:
        return None
    return make_draw(upcoming.stage)


def take_step(tournament: Tournament, prepared: Draw | None) -> None:
    """Take the requested step, if there is one. The tournament must be locked and settled."""
    if not _is_requested(tournament):
        return
    upcoming = next_step(tournament)
    if upcoming is None or upcoming.blockers:
        # A correction came between the request and the job. The desk says what is in the way.
        tournament.requested_step = tournament.step
        tournament.save()
        return
    if upcoming.kind == StepKind.CLOSE:
        tournament.state = Tournament.State.FINISHED
    else:
        store_draw(prepared or make_draw(upcoming.stage))
        tournament.state = Tournament.State.RUNNING
    tournament.step += 1
    tournament.save()
    audit(tournament, tournament.requested_by, upcoming.kind, stage=upcoming.stage.number)
    settle(tournament)


def _is_requested(tournament: Tournament) -> bool:
    return tournament.requested_step > tournament.step
