"""What the organiser's desk shows."""

from dataclasses import dataclass

from tournaments.models import Match, Revision, Tournament, User
from tournaments.selectors.entrants import EntrantCard
from tournaments.selectors.matches import MatchCard, match_cards, matches_of, open_matches
from tournaments.selectors.progress import Step, next_step
from tournaments.selectors.standings import champions

WAITING_SHOWN = 8
FINISHED_SHOWN = 5


@dataclass(frozen=True)
class Desk:
    step: Step | None
    in_play: list[MatchCard]
    waiting: list[MatchCard]
    more_waiting: int
    finished: list[MatchCard]
    champions: list[EntrantCard]


def desk_of(tournament: Tournament) -> Desk:
    waiting = open_matches(tournament).filter(state=Match.State.WAITING)
    in_play = open_matches(tournament).exclude(state=Match.State.WAITING).order_by("table")
    finished = matches_of(tournament).filter(state=Match.State.DONE, result__isnull=False)
    return Desk(
        step=next_step(tournament),
        in_play=match_cards(tournament, in_play),
        waiting=match_cards(tournament, waiting[:WAITING_SHOWN]),
        more_waiting=max(waiting.count() - WAITING_SHOWN, 0),
        finished=match_cards(tournament, finished.order_by("-result_id")[:FINISHED_SHOWN]),
        champions=champions(tournament),
    )


def last_entered(tournament: Tournament, user: User) -> MatchCard | None:
    """The match on whose sheet this user wrote last, while the tournament runs."""
    if tournament.state != Tournament.State.RUNNING:
        return None
    own = tournament.revisions.filter(author=user, kind=Revision.Kind.ENTERED)
    match_id = own.values_list("match", flat=True).last()
    cards = match_cards(tournament, matches_of(tournament).filter(pk=match_id)) if match_id else []
    return cards[0] if cards else None
