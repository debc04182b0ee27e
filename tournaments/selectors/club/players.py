"""A club's players, as lists show them."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

from tournaments.models import Club, EntrantPlayer, Player
from tournaments.names.matching import words_of
from tournaments.names.ordering import alphabetical


def search_players(club: Club, text: str) -> list[Player]:
    """By name. "Desantis" also finds De Santis."""
    wanted = words_of(text)
    if not wanted:
        return by_name(club.players.filter(folded_name__contains=text))
    players = club.players.all()
    return by_name(one for one in players if all(w in "".join(words_of(one.name)) for w in wanted))


def by_name(players: Iterable[Player]) -> list[Player]:
    return sorted(players, key=lambda player: (alphabetical(player), player.pk))


def telling_apart(players: Iterable[Player]) -> dict[str, str]:
    """By id, a label with their note, and where and with whom they last played."""
    entries = EntrantPlayer.objects.filter(player=OuterRef("pk"), tournament__deleted_at=None)
    latest = entries.order_by("-tournament__created_at")[:1]
    found = Player.objects.filter(pk__in=[player.pk for player in players]).annotate(
        tournament=Subquery(latest.values("tournament__name")),
        entrant=Subquery(latest.values("entrant")),
    )
    members = EntrantPlayer.objects.filter(entrant__in=[player.entrant for player in found])
    teams: dict[str, dict[str, str]] = defaultdict(dict)
    for entrant, pk, name in members.values_list("entrant", "player", "player__name"):
        teams[entrant][pk] = name
    labels, seen = {}, Counter[str]()
    for player in found:
        partners = " / ".join(name for pk, name in teams[player.entrant].items() if pk != player.pk)
        with_whom = _("with %(names)s") % {"names": partners} if partners else ""
        facts = [player.name, player.note, player.tournament, with_whom, player.contact]
        label = " · ".join(filter(None, facts))
        seen[label] += 1
        labels[player.pk] = label if seen[label] == 1 else f"{label} ({seen[label]})"
    return labels
