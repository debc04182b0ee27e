"""Leaving a tournament that has been drawn."""

from tournaments.models import Entrant, User
from tournaments.services.entrants import current
from tournaments.services.seating import settle
from tournaments.services.writing import audit, changing, discard


def withdraw(entrant: Entrant, *, actor: User | None) -> None:
    """Their results stay, and each match still ahead of them is a walkover."""
    with changing(entrant.tournament_id) as tournament:
        entrant = current(entrant)
        if entrant.withdrawn:
            discard()
            return
        entrant.withdrawn = True
        entrant.save()
        audit(tournament, actor, "withdrawn", entrants=[entrant.pk])
        settle(tournament)
