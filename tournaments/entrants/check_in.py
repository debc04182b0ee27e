"""Who has come, and leaving out those who have not."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from tournaments.entrants.services import require_draft, update_entrant
from tournaments.models import Entrant, Tournament, User
from tournaments.play.attendance.services import current, reinstate
from tournaments.play.conduct import conduct_of
from tournaments.play.entrant_cards import EntrantCard, cards_by_name
from tournaments.web.refusals import Conflict
from tournaments.web.writing import audit, changing, locked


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


def takes_sign_ups(tournament: Tournament) -> bool:
    return tournament.registration and tournament.is_open_to_entries


def not_come(tournament: Tournament) -> list[EntrantCard]:
    """Those who would be drawn without having checked in. Empty if check-in is not in use."""
    if tournament.state != Tournament.State.DRAFT:
        return []
    if not conduct_of(tournament.stages.get(number=1)).by_lot:
        return []
    playing = [card for card in cards_by_name(tournament) if not card.withdrawn]
    absent = [card for card in playing if not card.checked_in]
    return absent if len(absent) < len(playing) else []
