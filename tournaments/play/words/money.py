"""The entry fee and the prizes, in the reader's language."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import groupby

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.models import Tournament
from tournaments.play.till import percent_given, share_of, split_share, takings_to_share


def euros(amount: Decimal) -> str:
    """Cents are shown only if there are any."""
    figure = number_format(amount, 2 if amount % 1 else 0, force_grouping=True)
    return _("€%(amount)s") % {"amount": figure}


def fee_words(tournament: Tournament, team_size: int) -> str:
    """Such as "€5 a pair". Empty if no fee has been stated."""
    if tournament.fee is None:
        return ""
    if not tournament.fee:
        return _("Free entry")
    each = {1: _("%(fee)s a player"), 2: _("%(fee)s a pair"), 3: _("%(fee)s a team")}
    return each[1 if tournament.fee_per_player else team_size] % {"fee": euros(tournament.fee)}


def announced_prizes(tournament: Tournament) -> list[tuple[str, str]]:
    """With each share in euros, once the takings are known."""
    takings = takings_to_share(tournament)
    is_final = tournament.state == Tournament.State.FINISHED or not (takings and takings.owed)
    return prize_list(tournament.place_prizes, takings.taken if takings else None, is_final)


def prize_list(
    prizes: Sequence[str], taken: Decimal | None = None, is_final: bool = True
) -> list[tuple[str, str]]:
    """Each prize after its place. Neighbours with the same prize share a line, as "3°-4°"."""
    lines = []
    for prize, run in groupby(enumerate(prizes, 1), key=lambda placed: placed[1]):
        places = [place for place, _prize in run]
        span = "-".join(map(_ordinal, sorted({places[0], places[-1]})))
        lines.append((span, _prize_words(prize, taken, is_final)))
    return lines


def prize_won(covered: Sequence[str], sharers: int, taken: Decimal | None = None) -> str:
    """What each of those who share a place gets, from the prizes of the places that they cover."""
    if taken is None or not (percent := percent_given(covered)):
        return _split([_prize_words(prize) for prize in covered], sharers)
    money = euros(share_of(taken, percent, sharers))
    others = [other for prize in covered if (other := split_share(prize)[1])]
    if others and sharers > 1:
        money = _("%(amount)s each") % {"amount": money}
    return f"{money} + {_split(others, sharers)}" if others else money


def _prize_words(prize: str, taken: Decimal | None = None, is_final: bool = True) -> str:
    percent, other = split_share(prize)
    if not percent:
        return prize
    words = _("%(share)s of the takings") % {"share": f"{number_format(percent)}%"}
    if taken is not None:
        wording = "%(amount)s (%(share)s)" if is_final else _("%(share)s (%(amount)s so far)")
        words = wording % {"amount": euros(share_of(taken, percent)), "share": words}
    return " + ".join(filter(None, [words, other]))


def _split(covered: Sequence[str], sharers: int) -> str:
    """They split the prizes, unless there is the same one for each."""
    if len(covered) == sharers and len(set(covered)) == 1:
        return covered[0]
    facts = {"count": sharers, "prizes": " + ".join(covered)}
    return _("%(prizes)s, shared among %(count)d") % facts


def _ordinal(place: int) -> str:
    return pgettext("ordinal", "%(place)s.") % {"place": place}
