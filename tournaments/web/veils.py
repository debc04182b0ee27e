"""Typed texts as the public reads them, in a club that shows short names."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from django.db import connection
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from tournaments.models import Club, Entrant, EntrantPlayer, MergedPlayer, Player, Tournament
from tournaments.names.veil import Named, Veil
from tournaments.web.caches import StampedCache

_clubs: StampedCache[Veil] = StampedCache(10)


def club_veil(club_id: str) -> Veil:
    """It also knows a player by the id of a record that was merged into theirs."""
    fields = Named._fields[1:]
    merged = MergedPlayer.objects.filter(player__club=club_id).order_by("pk")
    rows = [
        *Player.objects.filter(club=club_id).order_by("pk").values_list("pk", *fields),
        *merged.values_list("pk", *(f"player__{field}" for field in fields)),
    ]
    return _clubs.get(club_id, rows) or _clubs.put(club_id, Veil(map(Named._make, rows)), rows)


def players_ever(entrants: QuerySet[Entrant]) -> dict[str, list[str]]:
    """By entrant, with those whom a substitute has replaced."""
    ever = defaultdict(list, entrants.values_list("pk", "former_players"))
    members = EntrantPlayer.objects.filter(entrant__in=entrants)
    for entrant, player in members.values_list("entrant", "player"):
        ever[entrant].append(player)
    return ever


def veiled_affiliations(club: Veil, entrants: QuerySet[Entrant]) -> dict[str, str]:
    """By what was typed."""
    affiliated = entrants.exclude(affiliation="")
    ever, typed = players_ever(affiliated), affiliated.values_list("pk", "affiliation")
    return club.over_affiliations((text, ever[pk]) for pk, text in typed)


class TournamentVeil:
    """Reads the database only once there is a text to show, and works out each text once."""

    def __init__(self, tournament: Tournament, club: Veil | None = None) -> None:
        self._entrants = Entrant.objects.filter(tournament=tournament.pk)
        self._club_id, self._given = tournament.club_id, club
        self._shown: dict[tuple[str, tuple[str, ...] | None], str] = {}

    def over(self, text: str, entrants: Iterable[str] | None = ()) -> str:
        """A text about these entrants, or with None about any of them."""
        key = text, (about := None if entrants is None else tuple(entrants))
        if text and key not in self._shown:
            whose = list(self._ever) if about is None else about
            players = (player for entrant in whose for player in self._ever[entrant])
            self._shown[key] = self._club.over(text, players)
        return text and self._shown[key]

    def over_affiliation(self, text: str) -> str:
        return text and (self._affiliations.get(text) or self.over(text, None))

    @cached_property
    def _affiliations(self) -> dict[str, str]:
        return veiled_affiliations(self._club, self._entrants)

    @cached_property
    def _club(self) -> Veil:
        return self._given or club_veil(self._club_id)

    @cached_property
    def _ever(self) -> dict[str, list[str]]:
        return players_ever(self._entrants)


_tournaments: StampedCache[TournamentVeil] = StampedCache(50)


def veil_of(tournament: Tournament) -> TournamentVeil:
    if connection.in_atomic_block:  # a write may not have finished with the names
        return TournamentVeil(tournament)
    key, stamp = tournament.pk, tournament.edition
    return _tournaments.get(key, stamp) or _tournaments.put(key, TournamentVeil(tournament), stamp)


def as_shown(tournament: Tournament, text: str, entrants: Iterable[str] | None = ()) -> str:
    """`TournamentVeil.over`, if this reader gets short names."""
    return veil_of(tournament).over(text, entrants) if text and tournament.short_names else text


def public_tournament(among: QuerySet[Tournament] | None = None, **lookup: object) -> Tournament:
    """One of `in_public()` with its texts as they are shown, so it must never be saved."""
    among = Tournament.objects.in_public() if among is None else among
    return veiled(get_object_or_404(among.select_related("club"), **lookup))


def veiled(tournament: Tournament, veil: TournamentVeil | None = None) -> Tournament:
    """Its name stays, as its club's and its season's do: a memorial is meant to name someone."""
    if tournament.short_names:
        over = (veil or veil_of(tournament)).over
        tournament.venue, tournament.prizes = over(tournament.venue), over(tournament.prizes)
        tournament.place_prizes = list(map(over, tournament.place_prizes))
        tournament.description = over(tournament.description)
        tournament.other_rules = over(tournament.other_rules)
        tournament.announcement = over(tournament.announcement, None)
    return tournament


def all_veiled(tournaments: Iterable[Tournament], club: Club) -> list[Tournament]:
    """For a list, which reads the club's players once."""
    listed = list(tournaments)
    if club.short_names:
        veil = club_veil(club.pk)
        for one in listed:
            one.short_names = True
            veiled(one, TournamentVeil(one, veil))
    return listed
