"""Where a player's record is used, and which other records may be the same person."""

from django.db.models import Q, QuerySet
from rapidfuzz import fuzz

from tournaments.models import Club, Entrant, EntrantPlayer, Player, Revision, Tournament
from tournaments.models.tournaments import TournamentQuerySet

LIKELY = 85  # out of 100: "Rosi" for "Rossi", or a name without its surname
MOST_SUGGESTED = 5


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


def binned_tournaments(club: Club) -> QuerySet[Tournament]:
    return Tournament.objects.binned().filter(club=club).order_by("-deleted_at", "id")
