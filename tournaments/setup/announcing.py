"""How to enter a tournament, as the poster, the notice and the public page say it."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.models import Tournament


def how_to_enter(tournament: Tournament) -> list[str]:
    if tournament.state != Tournament.State.DRAFT:
        return []
    facts = {"contact": tournament.contact}
    if tournament.is_past_closing:
        asking = _("For information: %(contact)s") % facts
        return [_("Entries are closed."), *[asking] * bool(tournament.contact)]
    sentences = [_("To enter: %(contact)s") % facts] if tournament.contact else []
    if tournament.closes_at:
        when = date_format(tournament.closes_at.astimezone(tournament.zone), "l j F Y, H:i")
        sentences.append(_("Entries close on %(when)s.") % {"when": when})
    return sentences
