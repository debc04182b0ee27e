"""Whether an entrant stays at its table for the next round, or where it goes."""

from django.utils.translation import gettext as _

from tournaments.play.draws.moves import Move


def move_note(move: Move) -> str:
    """Beside a name."""
    if move.table is None:
        return _("then rests")
    return _("then stays") if move.stays else _("then to table %(number)d") % {"number": move.table}


def move_sentence(move: Move) -> str:
    """On their own page."""
    if move.table is None:
        return _("Next round you rest.")
    if move.stays:
        return _("Next round you stay at table %(number)d.") % {"number": move.table}
    return _("Next round you move to table %(number)d.") % {"number": move.table}
