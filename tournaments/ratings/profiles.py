"""What the public may know of a player: only what happened in listed tournaments."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef, QuerySet

from tournaments.models import Club, EntrantPlayer, Player, Rating, Tournament
from tournaments.names.matching import alphabetical
from tournaments.play.entrant_cards import Person
from tournaments.players.selectors import name_field
from tournaments.ratings.honours import final_places, named, teams
from tournaments.ratings.selectors import Estimate, in_playing_order, rated_tournaments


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
    player: Person
    record: Record


@dataclass(frozen=True)
class Outing:
    tournament: Tournament
    place: int | None  # None until it is finished
    entrants: int
    partners: list[Person]


@dataclass(frozen=True)
class Milestone:
    tournament: Tournament
    rating: Estimate


@dataclass(frozen=True)
class Profile:
    """What the last rating found. `outings` and `milestones` give the longer lists."""

    player: Person
    rating: Estimate | None = None
    ratings_after: Mapping[str, Estimate] = field(default_factory=dict)  # by tournament, in order
    record: Record = Record()
    titles: int = 0
    cappotti_made: int = 0
    cappotti_suffered: int = 0
    partners: Sequence[Acquaintance] = ()
    opponents: Sequence[Acquaintance] = ()


def public_players() -> QuerySet[Player]:
    """Those who have a page. Someone replaced by a substitute has a rating but no entry."""
    entered = Exists(Tournament.objects.listed().filter(entrants__members__player=OuterRef("pk")))
    return Player.objects.filter(entered | Exists(Rating.objects.filter(player=OuterRef("pk"))))


def profile(player: Player) -> Profile:
    club = player.club
    who = named(player, club)
    stored = Rating.objects.filter(player=player).first()
    if stored is None:
        return Profile(who)
    met = club.players.filter(pk__in=[*stored.partners, *stored.opponents])
    people = [Person(*one) for one in met.values_list("pk", name_field(club.short_names))]
    return Profile(
        who,
        Estimate(stored.mean, stored.deviation),
        {pk: Estimate(mean, deviation) for pk, mean, deviation in stored.history},
        Record(*stored.record),
        stored.titles,
        stored.cappotti_made,
        stored.cappotti_suffered,
        _most_met_first(people, stored.partners),
        _most_met_first(people, stored.opponents),
    )


def milestones(club: Club, ratings_after: Mapping[str, Estimate]) -> list[Milestone]:
    rated = {tournament.pk: tournament for tournament in rated_tournaments(club.pk)}
    return [Milestone(rated[pk], rating) for pk, rating in ratings_after.items() if pk in rated]


def tournaments_entered(player: Player) -> QuerySet[Tournament]:
    """The listed ones, newest first."""
    entered = Tournament.objects.listed().filter(pk__in=player.entries.values("tournament"))
    return in_playing_order(entered.once_each()).reverse()


def outings(player: Player, tournaments: Iterable[Tournament]) -> list[Outing]:
    tournaments = list(tournaments)
    entries = player.entries.filter(tournament__in=tournaments).order_by("-stands_in")  # own last
    entrant_in = dict(entries.values_list("tournament", "entrant"))
    places = final_places([one for one in tournaments if one.state == Tournament.State.FINISHED])
    players = teams(player.club, EntrantPlayer.objects.filter(entrant__in=entrant_in.values()))
    return [
        Outing(
            tournament,
            places[tournament.pk].get(entrant_in[tournament.pk]),
            len(places[tournament.pk]),
            [other for other in players[entrant_in[tournament.pk]] if other.id != player.pk],
        )
        for tournament in tournaments
    ]


def _most_met_first(people: list[Person], records: Mapping[str, list[int]]) -> list[Acquaintance]:
    met = [Acquaintance(one, Record(*records[one.id])) for one in people if one.id in records]
    return sorted(
        met, key=lambda one: (-one.record.played, -one.record.won, alphabetical(one.player))
    )
