"""The numbers at which entrants are reached. Only the club's organisers may see them."""

import re
from collections import defaultdict
from collections.abc import Collection

from tournaments.models import EntrantPlayer, Player, Tournament

BETWEEN = " · "
TELLING_DIGITS = 9  # the last ones, so that +39 makes no difference


def phones_of(tournament: Tournament) -> dict[str, str]:
    """By entrant, as they were typed."""
    return dict(tournament.entrants.values_list("pk", "phone"))


def ways_to_reach(tournament: Tournament) -> dict[str, str]:
    """By entrant: its own phone, or else the contacts that the club has for its players."""
    contacts = defaultdict(list)
    members = EntrantPlayer.objects.filter(tournament=tournament).exclude(player__contact="")
    for entrant, contact in members.values_list("entrant", "player__contact"):
        contacts[entrant].append(contact)
    return {pk: own or BETWEEN.join(contacts[pk]) for pk, own in phones_of(tournament).items()}


def phone_without(phone: str, leavers: Collection[str], team_size: int) -> str:
    """What is left of it when these players leave: no number that is known to be theirs."""
    if len(leavers) == team_size:
        return ""
    contacts = Player.objects.filter(pk__in=leavers).values_list("contact", flat=True)
    theirs = {_telling(one) for contact in contacts for one in contact.split(BETWEEN)}
    return BETWEEN.join(one for one in phone.split(BETWEEN) if _telling(one) not in theirs)


def _telling(number: str) -> str:
    return re.sub(r"\D", "", number)[-TELLING_DIGITS:] or number
