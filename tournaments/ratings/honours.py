"""Who finished where, over many tournaments at once and under their public names."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet, prefetch_related_objects

from tournaments.models import Club, EntrantPlayer, Player, Standings, Tournament
from tournaments.play.entrant_cards import Person
from tournaments.play.words.games import games_in_words
from tournaments.players.selectors import name_field


@dataclass(frozen=True)
class Honour:
    tournament: Tournament
    champions: list[list[Person]]  # one team, unless first place was shared

    @property
    def game(self) -> str:
        return games_in_words(self.tournament)


def named(player: Player, club: Club) -> Person:
    return Person(player.pk, getattr(player, name_field(club.short_names)))


def teams(club: Club, members: QuerySet[EntrantPlayer]) -> dict[str, list[Person]]:
    """By entrant."""
    found = defaultdict(list)
    name = f"player__{name_field(club.short_names)}"
    for entrant, *person in members.values_list("entrant", "player", name):
        found[entrant].append(Person(*person))
    return found


def final_places(tournaments: Iterable[Tournament]) -> dict[str, dict[str, int]]:
    """By tournament, and then by entrant."""
    stored = Standings.objects.filter(tournament__in=tournaments, stage_number=Standings.OVERALL)
    found: dict[str, dict[str, int]] = defaultdict(dict)
    for tournament, rows in stored.values_list("tournament", "rows"):
        found[tournament] = {row["entrant"]: row["rank"] for row in rows}
    return found


def honours_of(club: Club, tournaments: Iterable[Tournament]) -> list[Honour]:
    tournaments = list(tournaments)
    prefetch_related_objects(tournaments, "stages")
    winners = {
        tournament: [entrant for entrant, place in places.items() if place == 1]
        for tournament, places in final_places(tournaments).items()
    }
    entrants = [entrant for own in winners.values() for entrant in own]
    players = teams(club, EntrantPlayer.objects.filter(entrant__in=entrants))
    return [
        Honour(tournament, [players[entrant] for entrant in winners.get(tournament.pk, [])])
        for tournament in tournaments
    ]
