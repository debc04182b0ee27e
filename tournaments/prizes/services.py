"""Giving a special prize and taking it back. Doing either twice changes nothing."""

from django.utils.translation import gettext as _

from tournaments.models import Award, Tournament, User
from tournaments.play.entrant_cards import entrant_cards
from tournaments.web.refusals import Conflict, Refusal
from tournaments.web.writing import audit, changing


def give_prize(tournament: Tournament, prize: str, entrant: str, *, actor: User | None) -> None:
    """A prize has as many winners as the lines that announce it."""
    with changing(tournament.pk) as tournament:
        if prize not in tournament.special_prizes:
            message = _("That is not among the special prizes in the tournament's settings.")
            raise Refusal.because("unknown-prize", message, field="prize")
        cards = entrant_cards(tournament)
        if entrant not in cards:
            message = _("Choose one of the tournament's entrants.")
            raise Refusal.because("unknown-entrant", message, field="entrant")
        given = Award.objects.filter(entrant__tournament=tournament, prize=prize)
        holders = list(given.values_list("entrant", flat=True))
        if entrant in holders:
            return
        if len(holders) >= tournament.special_prizes.count(prize):
            message = _("“%(prize)s” has already been given: %(names)s. Take it back first.")
            names = ", ".join(cards[pk].name for pk in holders)
            raise Conflict.because("given", message % {"prize": prize, "names": names})
        Award.objects.create(entrant_id=entrant, prize=prize)
        audit(tournament, actor, "prize-given", entrants=[entrant])


def take_back_prize(
    tournament: Tournament, prize: str, entrant: str, *, actor: User | None
) -> None:
    with changing(tournament.pk) as tournament:
        for award in Award.objects.filter(entrant__tournament=tournament):
            if (award.prize, award.entrant_id) == (prize, entrant):
                award.delete()
                audit(tournament, actor, "prize-taken-back", entrants=[entrant])
