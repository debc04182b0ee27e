"""Who has come, and whether their phones can reach the site."""

from collections.abc import Collection

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.models import Entrant, PhoneVisit, Tournament, User
from tournaments.services.play.attendance import reinstate
from tournaments.services.refusals import Conflict
from tournaments.services.setup.entrants import current, require_draft, update_entrant
from tournaments.services.writing import audit, changing, locked


def check_in(entrant: Entrant, here: bool = True, *, actor: User | None) -> None:
    """Someone who was left out of the draw comes back in, as a late entry if it has been made."""
    with locked(entrant.tournament_id):
        if here and current(entrant).withdrawn and not entrant.seeds.exists():
            reinstate(entrant, actor=actor)
        update_entrant(entrant, checked_in=here, actor=actor)


def leave_out_absent(
    tournament: Tournament, *, actor: User | None, among: Collection[str] | None = None
) -> list[str]:
    """Withdraw those who have not checked in, of everyone or of some, and return their ids."""
    with changing(tournament.pk) as tournament:
        require_draft(tournament)
        playing = tournament.entrants.filter(withdrawn=False)
        if not playing.filter(checked_in=True).exists():
            message = _("Nobody has checked in yet, so this would leave everyone out.")
            raise Conflict.because("nobody-here", message)
        absent = playing.filter(checked_in=False)
        if among is not None:
            absent = absent.filter(pk__in=among)
        if ids := list(absent.values_list("pk", flat=True)):
            absent.update(withdrawn=True)
            audit(tournament, actor, "withdrawn", entrants=ids)
    return ids


def note_phone_visit(tournament: Tournament) -> None:
    PhoneVisit.objects.update_or_create(tournament=tournament, defaults={"at": timezone.now()})
