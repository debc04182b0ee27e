"""The job that rates a club's players, and seeding by what it finds.

It replays every match from the start, so it is safe to repeat, reorder or lose.
"""

from collections import Counter, defaultdict
from statistics import fmean

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from tournaments.entrants.services import require_draft, store_order
from tournaments.models import Club, Rating, RatingRun, Tournament, User
from tournaments.play.entrant_cards import entrant_cards
from tournaments.ratings.games import rated_game_of
from tournaments.ratings.honours import honours_of
from tournaments.ratings.selectors import bouts, rated_tournaments
from tournaments.standings.ratings import NEWCOMER_MEAN, Career, careers
from tournaments.web.jobs import LONGEST_RATING, runs_due, wait_for_ratings
from tournaments.web.writing import audit, changing


def rate_club(club_id: str) -> None:
    due = runs_due().filter(club=club_id).select_related("club").first()
    if due is None:
        return
    # This matches nothing after a further change, whose own job then does the work.
    run = RatingRun.objects.filter(club=club_id, wanted=due.wanted)
    run.update(overdue_at=timezone.now() + LONGEST_RATING)
    try:
        found, titles = _careers(club_id), _titles(due.club)  # slow, so it holds no lock
        with transaction.atomic():
            if run.update(stamp=due.wanted):  # the lock
                players = due.club.players.all()
                Rating.objects.filter(player__in=players).delete()
                Rating.objects.bulk_create(
                    Rating(player_id=pk, game=game, titles=titles[pk, game], **vars(own[pk]))
                    for pk in players.values_list("pk", flat=True)
                    for game, own in found.items()
                    if pk in own
                )
    except (OperationalError, InterfaceError):
        raise  # The database is away or full. The work stays pending, to be tried again.
    except Exception:
        run.update(failed_stamp=due.wanted)
        raise


def _careers(club_id: str) -> dict[str, dict[str, Career]]:
    """By game, and then by player."""
    by_game = defaultdict(list)
    for bout in bouts(club_id):
        by_game[bout.game].append(bout)
    return {game: careers(own) for game, own in by_game.items()}


def _titles(club: Club) -> Counter[tuple[str, str]]:
    """By player, and by the game of the tournament's last stage."""
    return Counter(
        (one.id, rated_game_of(list(honour.tournament.stages.all())[-1]))
        for honour in honours_of(club, rated_tournaments(club.pk))
        if not honour.is_heat
        for team in honour.champions
        for one in team
    )


def seed_by_rating(tournament: Tournament, *, actor: User | None) -> None:
    """A team stands at its players' average. Those who are level keep their order."""
    wait_for_ratings(tournament.club_id)
    game = rated_game_of(tournament.stages.all()[0])
    ratings = Rating.objects.filter(player__club=tournament.club_id, game=game)
    means = dict(ratings.values_list("player", "mean"))
    with changing(tournament.pk) as tournament:
        require_draft(tournament)
        best_first = sorted(
            entrant_cards(tournament).values(),
            key=lambda card: -fmean(means.get(one.id, NEWCOMER_MEAN) for one in card.players),
        )
        store_order(tournament, [card.id for card in best_first])
        audit(tournament, actor, "seeded-by-rating")
