"""What the public may know of a player: only what happened in listed tournaments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from tournaments.models import EntrantPlayer, Player, Rating, Tournament
from tournaments.selectors.bouts import in_playing_order, rated_tournaments
from tournaments.selectors.placings import Named, final_places, named, teams
from tournaments.selectors.ratings import Estimate


@dataclass(frozen=True)
class Record:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


@dataclass(frozen=True)
class Acquaintance:
    player: Named
    record: Record


@dataclass(frozen=True)
class Outing:
    tournament: Tournament
    place: int | None  # None until it is finished
    entrants: int
    partners: list[Named]


@dataclass(frozen=True)
class Milestone:
    tournament: Tournament
    rating: Estimate


@dataclass(frozen=True)
class Profile:
    player: Named
    results: list[Outing]  # newest first
    rating: Estimate | None = None
    history: Sequence[Milestone] = ()
    record: Record = Record()
    cappotti_made: int = 0
    cappotti_suffered: int = 0
    partners: Sequence[Acquaintance] = ()
    opponents: Sequence[Acquaintance] = ()

    @property
    def titles(self) -> int:
        return sum(outing.place == 1 for outing in self.results)


def public_players() -> QuerySet[Player]:
    """Those who have a page. Someone replaced by a substitute has a rating but no entry."""
    listed = EntrantPlayer.objects.filter(tournament__in=Tournament.objects.listed())
    entered = Exists(listed.filter(player=OuterRef("pk")))
    return Player.objects.filter(entered | Exists(Rating.objects.filter(player=OuterRef("pk"))))


def profile(player: Player) -> Profile:
    club = player.club
    who, results = named(player.pk, player.name, club), _results(player)
    stored = Rating.objects.filter(player=player).first()
    if stored is None:
        return Profile(who, results)
    tournaments = {tournament.pk: tournament for tournament in rated_tournaments(club.pk)}
    met = club.players.filter(pk__in=[*stored.partners, *stored.opponents])
    people = [named(pk, name, club) for pk, name in met.values_list("pk", "name")]
    return Profile(
        who,
        results,
        Estimate(stored.mean, stored.deviation),
        [
            Milestone(tournaments[pk], Estimate(mean, deviation))
            for pk, mean, deviation in stored.history
            if pk in tournaments
        ],
        Record(*stored.record),
        stored.cappotti_made,
        stored.cappotti_suffered,
        _most_met_first(people, stored.partners),
        _most_met_first(people, stored.opponents),
    )


def _results(player: Player) -> list[Outing]:
    entries = player.entries.filter(tournament__in=Tournament.objects.listed())
    entrant_in = dict(entries.values_list("tournament", "entrant"))
    tournaments = in_playing_order(Tournament.objects.filter(pk__in=entrant_in))
    places = final_places(tournaments.filter(state=Tournament.State.FINISHED))
    players = teams(player.club, EntrantPlayer.objects.filter(entrant__in=entrant_in.values()))
    return [
        Outing(
            tournament,
            places[tournament.pk].get(entrant_in[tournament.pk]),
            len(places[tournament.pk]),
            [other for other in players[entrant_in[tournament.pk]] if other.id != player.pk],
        )
        for tournament in tournaments.reverse()
    ]


def _most_met_first(people: list[Named], records: Mapping[str, list[int]]) -> list[Acquaintance]:
    met = [Acquaintance(one, Record(*records[one.id])) for one in people if one.id in records]
    return sorted(met, key=lambda one: (-one.record.played, -one.record.won))
