"""A draw that was made in the room, from an urn."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.models import Tournament, User
from tournaments.services.refusals import Conflict
from tournaments.services.setup.entrants import order_entrants


@transaction.atomic
def follow_urn(tournament: Tournament, order: Sequence[str], *, actor: User | None) -> None:
    """List the entrants as they came out, and have neighbours meet."""
    order_entrants(tournament, order, actor=actor)
    first = tournament.stages.get(number=1)
    if first.traits.rotates or not first.takes("seeding"):
        raise Conflict.because("invalid", _("This format cannot follow a draw from an urn."))
    first.seeding = "as-listed"
    first.save(update_fields=["options"])
