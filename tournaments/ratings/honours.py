"""Who finished where, over many tournaments at once and under their public names."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet, prefetch_related_objects

from tournaments.models import Club, Entrant, EntrantPlayer, Player, Standings, Tournament
from tournaments.play.entrant_cards import Person
from tournaments.play.feeders import heat_places
from tournaments.play.ranking.affiliations import district_lines
from tournaments.play.words.games import games_in_words
from tournaments.players.selectors import name_field


@dataclass(frozen=True)
class Honour:
    tournament: Tournament
    champions: list[list[Person]]  # first place, a heat's qualifiers, or the districts' teams
    districts: Sequence[str] = ()  # those that won, where districts compete
    is_heat: bool = False
    trophy: str = ""  # if it is one of several editions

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


def qualified(
    tournaments: Sequence[Tournament], places: dict[str, dict[str, int]]
) -> dict[str, list[str]]:
    """For each of them that is a heat, the entrants who go on. `places` is `final_places`."""
    heats = heat_places(tournaments)
    left = Entrant.objects.filter(tournament__in=heats, withdrawn=True)
    gone = set(left.values_list("pk", flat=True))
    return {
        heat: [pk for pk, place in places[heat].items() if place <= last and pk not in gone]
        for heat, last in heats.items()
    }


def honours_of(club: Club, tournaments: Iterable[Tournament]) -> list[Honour]:
    tournaments = list(tournaments)
    prefetch_related_objects(tournaments, "stages")
    places = final_places(tournaments)
    heats = qualified(tournaments, places)
    winners = {
        one.pk: [entrant for entrant, place in places[one.pk].items() if place == 1]
        for one in tournaments
    } | heats
    districts = {}
    for one in tournaments:
        if first := [line for line in district_lines(one) if line.rank == 1]:
            districts[one.pk] = [line.name for line in first]
            winners[one.pk] = [entrant for line in first for entrant in line.entrants]
    entrants = [entrant for own in winners.values() for entrant in own]
    players = teams(club, EntrantPlayer.objects.filter(entrant__in=entrants))
    return [
        Honour(
            one,
            [players[entrant] for entrant in winners[one.pk]],
            districts.get(one.pk, []),
            one.pk in heats,
        )
        for one in tournaments
    ]
