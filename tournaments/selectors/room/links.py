"""Where an entrant's secret link leads, and whom it lets in."""

from django.utils.crypto import constant_time_compare

from tournaments.models import Entrant


def entrant_path(entrant_id: str, link_key: str) -> str:
    """The key is the fragment, which browsers keep to themselves: no log or referrer sees it."""
    return f"/play/{entrant_id}/#{link_key}"


def linked_entrant(entrant_id: str, key: str) -> Entrant | None:
    """The entrant is looked up by id, so that the time taken reveals nothing about the key.

    A link works whatever the tournament's visibility, but not while it is in the bin.
    """
    entrants = Entrant.objects.select_related("tournament__club")
    if entrant := entrants.filter(pk=entrant_id, tournament__deleted_at=None).first():
        entrant.tournament.short_names = entrant.tournament.club.short_names
    return entrant if entrant and constant_time_compare(entrant.link_key, key) else None
