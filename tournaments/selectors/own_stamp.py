"""Spares a large event from redrawing every entrant's page after every result."""

import hashlib
import time
from zlib import crc32

from tournaments.models import Entrant

LARGE_FIELD = 64
# How long a place in the table, or a corrected name, may then lag on an entrant's page.
LAG_SECONDS = 120


def own_stamp(entrant: Entrant) -> str:
    """Changes with the entrant's own matches, and now and then anyway. Empty in a small field."""
    tournament = entrant.tournament
    is_large = tournament.entrants.order_by()[LARGE_FIELD:].exists()
    matches = entrant.slots.order_by("pk", "match__reports").values_list(
        "match", "match__version", "match__state", "match__table", "match__reports"
    )
    room = (tournament.state, tournament.step, tournament.announcement, tournament.reporting)
    # Offset for each entrant, so that the phones do not all come due together.
    period = (time.time() + crc32(entrant.pk.encode())) // LAG_SECONDS
    facts = repr([list(matches), entrant.withdrawn, room, period])
    return hashlib.blake2s(facts.encode(), digest_size=8).hexdigest() if is_large else ""
