from datetime import UTC, datetime

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests import factories as f
from tournaments import tasks
from tournaments.models import MergedPlayer, Rating, RatingRun, Revision
from tournaments.play.entrant_cards import entrant_cards
from tournaments.ratings.profiles import milestones, profile
from tournaments.ratings.selectors import club_ratings, ratings_pending
from tournaments.ratings.services import seed_by_rating
from tournaments.setup.services import update_tournament
from tournaments.web import jobs


def ratings(club):
    return {line.player.name: line.rating.value for line in club_ratings(club)}


def final(club, *names, **options):
    return f.finish(f.drawn(list(names), club=club, **options))


def test_ratings_come_with_the_close_and_follow_a_correction(club):
    tournament = f.play_out(f.drawn(2, club=club))
    assert (ratings(club), ratings_pending(club.pk)) == ({}, False)
    f.step(tournament)
    assert list(ratings(club)) == ["E1", "E2"]
    f.beat(tournament, "E2", "E1")
    assert list(ratings(club)) == ["E2", "E1"]


def test_forfeits_and_byes_do_not_count(club):
    tournament = f.drawn(3, club=club)
    f.send(f.match_of(tournament, "E2", "E3"), forfeit=[1])
    f.finish(tournament)
    assert {line.player.name: line.matches for line in club_ratings(club)} == {"E1": 1, "E2": 1}


@pytest.mark.parametrize(
    ("variant", "size", "stage", "partners"),
    [
        ("pairs", 4, {"format": "baraonda"}, 1),
        ("three-hand", 3, {"format": "tables"}, 0),
        ("chiamata", 5, {"format": "tables"}, 0),
        ("chiamata", 6, {"format": "tables", "tables_of_six": True}, 0),
    ],
)
def test_every_seat_of_every_table_is_rated(club, variant, size, stage, partners):
    tournament = f.finish(f.drawn(size, club=club, variant=variant, rounds=1, **stage))
    best = profile(club.players.get(pk=club_ratings(club)[0].player.id))
    assert len(ratings(club)) == size
    assert f.table(tournament)[best.player.name]["rank"] == 1
    assert (len(best.partners), len(best.opponents)) == (partners, size - 1 - partners)


def test_cappotti_are_counted_for_both_sides(club):
    f.finish(f.drawn(2, club=club, variant="pairs"), lambda match: f.send(match, 120, 0, 120))
    winner, loser = (profile(club.players.get(name=name)) for name in ("E1b", "E2a"))
    assert (winner.cappotti_made, winner.cappotti_suffered) == (2, 1)
    assert (loser.cappotti_made, loser.cappotti_suffered) == (1, 2)


def test_tournaments_are_rated_by_their_dates(club):
    for day in (2, 1):
        details = {"name": f"Day {day}", "starts_at": datetime(2030, 1, day, tzinfo=UTC)}
        final(club, "A", "B", details=details)
    history = milestones(club, profile(club.players.get(name="A")).ratings_after)
    assert [step.tournament.name for step in history] == ["Day 1", "Day 2"]


def test_a_tournament_that_stops_being_listed_leaves_the_ratings(club):
    update_tournament(final(club, "A", "B"), {"visibility": "unlisted"}, actor=None)
    assert ratings(club) == {}


@pytest.mark.parametrize("recover", [lambda pk: tasks.sweep(), jobs.request_rating])
def test_a_lost_job_is_made_up_for(club, recover):
    final(club, "A", "B")
    before = ratings(club)
    Rating.objects.all().delete()
    RatingRun.objects.update(stamp="")
    assert jobs.overdue_jobs() == [(jobs.RATE_TASK, club.pk)]
    recover(club.pk)
    assert (ratings(club), jobs.overdue_jobs()) == (before, [])


def test_a_rating_is_left_to_a_worker_until_it_is_overdue(club, settings):
    with transaction.atomic():
        jobs.request_rating(club.pk)
        settings.REDIS_URL = "redis://127.0.0.1:1/0"  # never reached: nothing is committed
        assert jobs.overdue_jobs() == []
        RatingRun.objects.update(overdue_at=timezone.now())
        assert jobs.overdue_jobs() == [(jobs.RATE_TASK, club.pk)]
        transaction.set_rollback(True)


def test_a_burst_of_changes_costs_one_rating(club):
    final(club, "A", "B")
    with CaptureQueriesContext(connection) as queries, transaction.atomic():
        for _ in range(5):
            jobs.request_rating(club.pk)
    assert sum('INSERT INTO "tournaments_rating" ' in query["sql"] for query in queries) == 1


def test_the_sweep_spends_nothing_on_idle_clubs(club, django_assert_num_queries):
    final(club, "A", "B")
    # One for each kind of job, and one each for publishing's waits, new days and closing dates.
    with django_assert_num_queries(6):
        tasks.sweep()


def test_a_job_that_failed_is_not_repeated_until_the_next_change(club, caplog):
    final(club, "A", "B")
    Revision.objects.update(seats=[])
    jobs.request_rating(club.pk)
    jobs.dispatch(club.pk, jobs.RATE_TASK)
    tasks.sweep()
    assert caplog.text.count("could not catch up") == 1
    assert ratings_pending(club.pk)


def test_a_merged_record_counts_for_the_one_that_stays(club):
    final(club, "A", "B")
    a, b = club.players.all()
    MergedPlayer.objects.create(pk="old", player=a)
    Revision.objects.update(seats=["old", b.pk])
    final(club, "A", "B")
    assert profile(a).record.won == 2


def test_seeding_puts_a_newcomer_between_a_winner_and_a_loser(club):
    final(club, "A", "B")
    tournament = f.make_tournament(["B", "New", "A"], club=club, seeding="random")
    seed_by_rating(tournament, actor=None)
    assert [card.name for card in entrant_cards(tournament).values()] == ["A", "New", "B"]
    assert tournament.stages.get().seeding == "entry-order"
