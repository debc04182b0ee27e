"""A yearly event's next edition, and last year's players to call for it."""

from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.entrants.services import add_entrants
from tournaments.models import EntrantPlayer, Tournament, User
from tournaments.models.tournaments import TournamentQuerySet
from tournaments.names.editions import next_edition
from tournaments.ratings.selectors import in_playing_order
from tournaments.ratings.trophies import key_of, year_of
from tournaments.seasons.services import copy_tournament, days_later, entries_again
from tournaments.web.refusals import Conflict, Refusal

SAME_WEEKDAY_NEXT_YEAR = 52 * 7


@dataclass(frozen=True)
class ToCall:
    entrant: str
    name: str  # the team's, if it had one
    players: list[str]
    phone: str
    entered: list[str]  # those of its players who are in the new edition


def proposed(source: Tournament) -> dict[str, Any]:
    return {
        "name": next_edition(source.name, year_of(source)),
        "starts_at": days_later(source, SAME_WEEKDAY_NEXT_YEAR),
        "description": source.description,
    }


@transaction.atomic
def create_next_year(source: Tournament, *, actor: User | None, **chosen: Any) -> Tournament:
    """`chosen` replaces any of what is `proposed`. It joins no season: next year's is another."""
    changes = proposed(source) | chosen
    name, starts_at = changes["name"], changes["starts_at"]
    if source.club.tournaments.live().filter(name=name, starts_at=starts_at).exists():
        message = _("“%(name)s” exists already, with the same date.") % {"name": name}
        raise Conflict.because("edition-exists", message, field="name")
    return copy_tournament(source, changes, actor=actor)


def others_played(tournament: Tournament) -> TournamentQuerySet:
    """Newest first."""
    played = tournament.club.tournaments.live().exclude(state=Tournament.State.DRAFT)
    return in_playing_order(played.exclude(pk=tournament.pk)).reverse()


def last_edition(tournament: Tournament) -> Tournament | None:
    key = key_of(tournament)
    return next((one for one in others_played(tournament) if key_of(one) == key), None)


def to_call(tournament: Tournament, source: Tournament) -> list[ToCall]:
    """Those who have yet to enter come first."""
    entered = set(EntrantPlayer.objects.filter(tournament=tournament).values_list("player"))
    names = dict(source.club.players.filter(entries__tournament=source).values_list("pk", "name"))
    lines = [
        ToCall(
            pk,
            entry.name,
            [names[str(player.id)] for player in entry.players],
            entry.phone,
            [names[str(player.id)] for player in entry.players if (player.id,) in entered],
        )
        for pk, entry in entries_again(source).items()
    ]
    return sorted(lines, key=lambda line: len(line.entered) / len(line.players))


def enter_again(
    tournament: Tournament, source: Tournament, entrant: str, *, actor: User | None
) -> None:
    entry = entries_again(source).get(entrant)
    if entry is None:
        raise Refusal.because("unknown-entrant", _("They are not in that tournament any more."))
    add_entrants(tournament, [replace(entry, number=None, fixed_table=None)], actor=actor)
