"""The job that rates a club's players, and seeding by what it finds.

It replays every match from the start, so it is safe to repeat, reorder or lose.
"""

from statistics import fmean

from django.db import InterfaceError, OperationalError, transaction

from tournaments.models import Player, Rating, RatingRun, Tournament, User
from tournaments.selectors.bouts import bouts, ratings_stamp
from tournaments.selectors.entrants import entrant_cards
from tournaments.selectors.ratings import last_run
from tournaments.services.entrants import require_draft, store_order
from tournaments.services.writing import audit, changing
from tournaments.standings.ratings import NEWCOMER_MEAN, careers


def rate_club(club_id: str) -> None:
    stamp = ratings_stamp(club_id)
    last = last_run(club_id)
    if stamp == last.stamp or (stamp and stamp == last.failed_stamp):
        return
    RatingRun.objects.get_or_create(club_id=club_id)
    run = RatingRun.objects.filter(club=club_id)
    try:
        found = careers(bouts(club_id))  # the slow part, which holds no lock
        with transaction.atomic():
            run.update(stamp=stamp, failed_stamp="")  # the lock
            if ratings_stamp(club_id) != stamp:  # changed meanwhile, so it stays pending
                transaction.set_rollback(True)
                return
            players = Player.objects.filter(club=club_id)
            Rating.objects.filter(player__in=players).delete()
            Rating.objects.bulk_create(
                Rating(player_id=pk, **vars(found[pk]))
                for pk in players.values_list("pk", flat=True)
                if pk in found
            )
    except (OperationalError, InterfaceError):
        raise  # The database is away or full. The work stays pending, to be tried again.
    except Exception:
        run.update(failed_stamp=stamp)
        raise


def seed_by_rating(tournament: Tournament, *, actor: User | None) -> None:
    """A team stands at its players' average. Those who are level keep their order."""
    rate_club(tournament.club_id)
    ratings = Rating.objects.filter(player__club=tournament.club_id)
    means = dict(ratings.values_list("player", "mean"))
    with changing(tournament.pk) as tournament:
        require_draft(tournament)
        best_first = sorted(
            entrant_cards(tournament).values(),
            key=lambda card: -fmean(means.get(one.id, NEWCOMER_MEAN) for one in card.players),
        )
        store_order(tournament, [card.id for card in best_first])
        audit(tournament, actor, "seeded-by-rating")
