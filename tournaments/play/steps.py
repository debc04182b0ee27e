"""Moving a tournament on or back, or ending it. A request is stored, and a job takes the step."""

from django.utils.translation import gettext as _

from tournaments.models import Match, Tournament, User
from tournaments.play.conduct import conduct_of
from tournaments.play.draws.services import PreparedDraw, prepare_draw, store_draw
from tournaments.play.matches.cards import matches_of, open_matches
from tournaments.play.matches.seating import reopen, settle
from tournaments.play.progress import Step, StepKind, can_take_back, next_step
from tournaments.play.stages import current_stage, ended_early, filled_by_draws, last_round
from tournaments.web.refusals import Conflict
from tournaments.web.writing import audit, back_up_before, back_up_closed, changing, discard


def advance(tournament: Tournament, *, actor: User | None, step: int | None = None) -> None:
    """Ask for the next step. With `step` as last seen, asking twice takes it once."""
    with changing(tournament.pk) as tournament:
        if _is_requested(tournament) or _is_past(tournament, step):
            discard()
        else:
            _request(tournament, actor)


def take_back(
    tournament: Tournament, *, actor: User | None, step: int | None = None, redraw: bool = False
) -> None:
    """Undo the last draw, a round or a whole stage, if nothing has been entered for it."""
    with changing(tournament.pk) as tournament:
        if _is_past(tournament, step):
            discard()
            return
        stage = current_stage(tournament)
        if stage is None or tournament.state != Tournament.State.RUNNING:
            raise Conflict.because("not-drawn", _("There is no draw to take back."))
        if not can_take_back(stage):
            message = _("Results have been entered since that draw. Clear them first.")
            raise Conflict.because("already-played", message)
        back_up_before()
        number = last_round(stage) if stage.is_round_by_round else 1
        if number == 1 and not redraw and "rounds" in filled_by_draws(stage):
            stage.rounds = None  # the field may change before it is drawn again
        conduct_of(stage).before_taking_back()
        stage.drawn_rounds.filter(number__gte=number).delete()
        stage.draws.filter(round=number).delete()
        if number == 1:
            stage.seeds.all().delete()
        if number == stage.number == 1:
            tournament.state = Tournament.State.DRAFT
        stage.decisions = []
        stage.save()
        # It counts as a step, so that a second tap on either button changes nothing.
        tournament.step = tournament.requested_step = tournament.step + 1
        tournament.held = True
        tournament.save()
        audit(tournament, actor, "taken-back", stage=stage.number, number=number)
        if redraw:
            _request(tournament, actor)


def prepare_step(tournament: Tournament) -> PreparedDraw | None:
    """The slow part of a requested step, which needs no lock."""
    step = _due_step(tournament)
    return prepare_draw(step.stage) if step and step.draws else None


def take_step(tournament: Tournament, prepared: PreparedDraw | None) -> None:
    """Take the step that is due, if one is. The tournament must be locked and settled."""
    step = _due_step(tournament)
    if step is None:
        # A correction since the request may have blocked the step. The desk then says why.
        if tournament.requested_step != tournament.step:
            Tournament.objects.filter(pk=tournament.pk).update(requested_step=tournament.step)
        return
    details = {"stage": step.stage.number, "number": step.round}
    action: str = step.kind
    if step.draws:
        conduct, prepared = step.conduct, prepared or prepare_draw(step.stage)
        with conduct.storing_the_draw():
            store_draw(step.stage, prepared)
        if conduct.opening_action:
            action = conduct.opening_action
        else:
            details["random_seed"] = prepared.request.random_seed
        if step.stage.minutes:  # the new round has its own hour
            tournament.clock_ends_at = None
    elif step.kind == StepKind.PUBLISH:
        step.stage.drawn_rounds.update(published=True)
    audit(tournament, tournament.requested_by, action, None, **details)
    if closing := step.kind == StepKind.CLOSE:
        back_up_closed()
    tournament.state = Tournament.State.FINISHED if closing else Tournament.State.RUNNING
    tournament.step = tournament.requested_step = tournament.step + 1
    tournament.requested_by, tournament.held = None, False
    tournament.save()
    settle(tournament)


def _request(tournament: Tournament, actor: User | None) -> None:
    settle(tournament, routine=True)
    upcoming = next_step(tournament)
    if upcoming is None:
        raise Conflict.because("finished", _("The tournament is already finished."))
    if upcoming.blockers:
        raise Conflict(*upcoming.blockers)
    tournament.requested_step = tournament.step + 1
    tournament.requested_by = actor
    tournament.job_problems = []
    tournament.save()


def _due_step(tournament: Tournament) -> Step | None:
    """The first draw and the closing always wait for the organiser."""
    requested = _is_requested(tournament)
    automatic = (
        tournament.pace == Tournament.Pace.AUTOMATIC
        and tournament.state == Tournament.State.RUNNING
        and not tournament.held
    )
    step = next_step(tournament) if requested or automatic else None
    return step if step and not step.blockers and (requested or step.draws) else None


def _is_requested(tournament: Tournament) -> bool:
    return tournament.requested_step > tournament.step


def _is_past(tournament: Tournament, step: int | None) -> bool:
    if step is not None and step > tournament.step:
        raise Conflict.because("stale", _("The tournament has not reached that step."))
    return step is not None and step < tournament.step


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
