import pytest
from django.db.models import F

from tests.factories import beat, drawn, finish, fresh, make_tournament, ranks, send, step
from tournaments.models import Stage, Tournament
from tournaments.play import job
from tournaments.play.matches.cards import matches_of
from tournaments.play.steps import advance
from tournaments.web.refusals import Conflict
from tournaments.web.writing import renew_edition

pytestmark = pytest.mark.usefixtures("db")


def mark_pending(tournament, **fields):
    Tournament.objects.filter(pk=tournament.pk).update(
        version=F("version") + 1, ranking_version=F("version") + 1, **fields
    )


def test_a_step_asked_for_twice_is_taken_once():
    tournament = make_tournament(4)
    advance(tournament, actor=None, step=0)
    advance(tournament, actor=None, step=0)
    assert (fresh(tournament).step, matches_of(tournament).count()) == (1, 3)


def test_a_job_delivered_twice_draws_once():
    tournament = make_tournament(4)
    mark_pending(tournament, requested_step=1)
    job.catch_up(tournament.pk)
    mark_pending(tournament)
    job.catch_up(tournament.pk)
    tournament = fresh(tournament)
    assert (tournament.step, tournament.pending, matches_of(tournament).count()) == (1, False, 3)


def test_closing_with_a_table_in_play_names_the_table():
    tournament = drawn(4)
    beat(tournament, "E1", "E4")
    with pytest.raises(Conflict, match="Table 2 is still in play"):
        step(tournament)
    assert fresh(tournament).state == "running"


def test_a_request_overtaken_by_a_correction_is_dropped():
    tournament = drawn(2)
    match = beat(tournament, "E1", "E2")
    mark_pending(tournament, requested_step=2)
    send(match, 70)
    tournament = fresh(tournament)
    assert (tournament.state, tournament.requested_step, tournament.pending) == (
        "running",
        1,
        False,
    )


@pytest.mark.parametrize("entrants", [0, 1])
def test_a_draw_needs_two_entrants(entrants):
    with pytest.raises(Conflict) as refused:
        step(make_tournament(entrants))
    assert refused.value.codes == ["too-few-entrants"]


def test_a_finished_tournament_has_no_next_step():
    with pytest.raises(Conflict) as refused:
        step(finish(drawn(2)))
    assert refused.value.codes == ["finished"]


def test_a_failed_job_keeps_the_result_shows_its_error_and_can_be_retried():
    tournament = drawn(2)
    Stage.objects.update(options={"best_of": 3, "tiebreaks": ["damaged"]})
    renew_edition(tournament)
    assert beat(tournament, "E2", "E1").state == "done"
    assert fresh(tournament).pending
    assert "damaged" in fresh(tournament).job_problems[0]["error"]

    Stage.objects.update(options={"best_of": 3})
    job.catch_up(tournament.pk)  # delivered again
    assert fresh(tournament).job_problems
    job.retry(tournament)
    assert (fresh(tournament).pending, fresh(tournament).job_problems) == (False, [])
    assert ranks(tournament) == {"E2": 1, "E1": 2}
