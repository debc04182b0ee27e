"""A club's players: their names, where their records are used, and their duplicates."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _
from rapidfuzz import fuzz

from tournaments.models import (
    Club,
    Entrant,
    EntrantPlayer,
    MergedPlayer,
    Player,
    Revision,
    Tournament,
)
from tournaments.models.tournaments import TournamentQuerySet
from tournaments.names.matching import alphabetical, letters_of, words_of

LIKELY = 85  # out of 100: "Rosi" for "Rossi", or a name without its surname
MOST_SUGGESTED = 5


def search_players(club: Club, text: str) -> list[Player]:
    """By name. "Desantis" also finds De Santis."""
    wanted = words_of(text)
    if not wanted:
        return by_name(club.players.filter(folded_name__contains=text))
    players = club.players.all()
    return by_name(one for one in players if all(w in letters_of(one.name) for w in wanted))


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


def record_ids(player: Player) -> list[str]:
    """Every id by which history may know them."""
    return [player.pk, *player.merged.values_list("pk", flat=True)]


def entrants_of(player: Player) -> QuerySet[Entrant]:
    """Also those in which a substitute has taken their place."""
    theirs = Q(pk__in=player.entries.values("entrant"))
    for pk in record_ids(player):
        theirs |= Q(former_players__icontains=pk)
    return Entrant.objects.filter(theirs, tournament__club=player.club_id)


def sheets_of(player: Player) -> QuerySet[Revision]:
    seated = Q(*(("seats__icontains", pk) for pk in record_ids(player)), _connector=Q.OR)
    return Revision.objects.filter(seated, tournament__club=player.club_id)


def tournaments_showing(player: Player) -> TournamentQuerySet:
    """Those in the bin too, and those in which a substitute has taken their place."""
    entered = EntrantPlayer.objects.filter(player=player.pk).values("tournament")
    return Tournament.objects.filter(
        Q(pk__in=entered) | Q(pk__in=sheets_of(player).values("tournament"))
    )


def shared_tournaments(one: Player, other: Player) -> QuerySet[Tournament]:
    """Where both are entered or sat at one table, and so are two people."""
    entered = one.entries.filter(tournament__in=other.entries.values("tournament"))
    met = sheets_of(one) & sheets_of(other)
    return Tournament.objects.filter(
        Q(pk__in=entered.values("tournament")) | Q(pk__in=met.values("tournament"))
    )


def likely_duplicates(player: Player) -> list[Player]:
    """The closest names first, without those who were in a tournament with them."""
    others = player.club.players.filter(anonymous=False).exclude(pk=player.pk)
    alike = [
        pk
        for pk, name in others.values_list("pk", "folded_name")
        if fuzz.token_set_ratio(player.folded_name, name) >= LIKELY
    ]
    met = EntrantPlayer.objects.filter(
        player__in=alike, tournament__in=player.entries.values("tournament")
    )
    close = list(others.filter(pk__in=alike).exclude(pk__in=met.values("player")))
    close.sort(key=lambda other: -fuzz.ratio(player.folded_name, other.folded_name))
    return close[:MOST_SUGGESTED]


def name_field(short: bool) -> str:
    """The field of a player that holds the name to show."""
    return "short_name" if short else "name"


def player_names(ids: Collection[str], *, short: bool = False) -> dict[str, str]:
    """Today's name for each id that history holds, also for a record since merged."""
    name = name_field(short)
    merged = MergedPlayer.objects.filter(pk__in=ids).values_list("pk", f"player__{name}")
    return dict(Player.objects.filter(pk__in=ids).order_by().values_list("pk", name).union(merged))
