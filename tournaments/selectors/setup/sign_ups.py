"""Sign-ups and their places under the cap, and whether a phone has reached the site."""

from dataclasses import dataclass
from datetime import datetime

from tournaments.models import Entrant, EntrantPlayer, PhoneVisit, Registration, Tournament
from tournaments.selectors.setup.entrants import team_size


@dataclass(frozen=True)
class Queue:
    """The sign-ups that await an answer, in order of arrival."""

    with_place: list[Registration]
    waiting_list: list[Registration]
    full: bool  # a new team would join the waiting list

    def position(self, registration: Registration) -> int | None:
        listed = registration in self.waiting_list
        return self.waiting_list.index(registration) + 1 if listed else None


def takes_sign_ups(tournament: Tournament) -> bool:
    return tournament.registration and tournament.state == Tournament.State.DRAFT


def free_seats(tournament: Tournament) -> int | None:
    """Room under the cap. It counts people, so that two who came alone fill one pair's place."""
    if tournament.entrant_cap is None:
        return None
    taken = EntrantPlayer.objects.filter(tournament=tournament, entrant__withdrawn=False).count()
    return tournament.entrant_cap * team_size(tournament) - taken


def queue(tournament: Tournament) -> Queue:
    waiting = list(tournament.registrations.filter(state=Registration.State.WAITING))
    free = free_seats(tournament)
    if free is None:
        return Queue(waiting, [], full=False)
    with_place, waiting_list = list[Registration](), list[Registration]()
    for registration in waiting:
        free -= len(registration.names)
        (with_place if free >= 0 else waiting_list).append(registration)
    return Queue(with_place, waiting_list, full=free < team_size(tournament))


def entrant_of(registration: Registration) -> Entrant | None:
    entrants = registration.tournament.entrants
    return entrants.filter(members__player__in=registration.player_ids).first()


def phone_came(tournament: Tournament, since: datetime) -> bool:
    return PhoneVisit.objects.filter(tournament=tournament, at__gte=since).exists()
