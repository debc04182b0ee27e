"""What the public may know of a player: only what happened in listed tournaments."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef, QuerySet, prefetch_related_objects

from scoring.card_games import CARD_GAMES
from tournaments.models import Club, EntrantPlayer, Player, Rating, Tournament
from tournaments.names.matching import alphabetical
from tournaments.play.entrant_cards import Person
from tournaments.play.words.games import games_in_words
from tournaments.players.selectors import name_field
from tournaments.ratings.games import USUAL_GAME, game_heading, in_order
from tournaments.ratings.honours import final_places, named, qualified, teams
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
    qualified: bool = False  # from a heat

    @property
    def game(self) -> str:
        return games_in_words(self.tournament)


@dataclass(frozen=True)
class Milestone:
    tournament: Tournament
    rating: Estimate


@dataclass(frozen=True)
class Profile:
    """What the last rating found at one game. `outings` and `milestones` give the longer lists."""

    player: Person
    game: str = USUAL_GAME
    rating: Estimate | None = None
    ratings_after: Mapping[str, Estimate] = field(default_factory=dict)  # by tournament, in order
    record: Record = Record()
    titles: int = 0
    cappotti_made: int = 0
    cappotti_suffered: int = 0
    partners: Sequence[Acquaintance] = ()
    opponents: Sequence[Acquaintance] = ()

    @property
    def heading(self) -> str:
        return game_heading(self.game)

    @property
    def has_cappotti(self) -> bool:
        has_fixed_sum = self.game in CARD_GAMES and CARD_GAMES[self.game].total
        return bool(has_fixed_sum or self.cappotti_made or self.cappotti_suffered)


def public_players() -> QuerySet[Player]:
    """Those who have a page. Someone replaced by a substitute has a rating but no entry."""
    entered = Exists(Tournament.objects.listed().filter(entrants__members__player=OuterRef("pk")))
    return Player.objects.filter(entered | Exists(Rating.objects.filter(player=OuterRef("pk"))))


def profile(player: Player, game: str = USUAL_GAME) -> Profile:
    every = profiles([player])[player.pk]
    return next((one for one in every if one.game == game), Profile(every[0].player, game))


def careers(players: Sequence[Player]) -> dict[str, tuple[Player, list[Profile], list[Outing]]]:
    """All that the pages of several players of one club show."""
    if not players:
        return {}
    shown, played = profiles(players), outings(players, tournaments_entered(players))
    return {one.pk: (one, shown[one.pk], played[one.pk]) for one in players}


def profiles(players: Sequence[Player]) -> dict[str, list[Profile]]:
    """One for each game at which a player is rated, or else an empty one."""
    club, stored = players[0].club, Rating.objects.filter(player__in=players)
    ratings: dict[str, dict[str, Rating]] = defaultdict(dict)
    for rating in stored:
        ratings[rating.player_id][rating.game] = rating
    ids = {pk for one in stored for pk in (*one.partners, *one.opponents)}
    met = club.players.filter(pk__in=ids).values_list("pk", name_field(club.short_names))
    people, found = {pk: Person(pk, name) for pk, name in met}, {}
    for player in players:
        who, own = named(player, club), ratings[player.pk]
        found[player.pk] = [_profile(who, own[game], people) for game in in_order(own)] or [
            Profile(who)
        ]
    return found


def _profile(who: Person, stored: Rating, people: Mapping[str, Person]) -> Profile:
    return Profile(
        who,
        stored.game,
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


def tournaments_entered(players: Sequence[Player]) -> QuerySet[Tournament]:
    """The listed ones that any of them entered, newest first."""
    entries = EntrantPlayer.objects.filter(player__in=players)
    entered = Tournament.objects.listed().filter(pk__in=entries.values("tournament"))
    return in_playing_order(entered.once_each()).reverse()


def outings(
    players: Sequence[Player], tournaments: Iterable[Tournament]
) -> dict[str, list[Outing]]:
    """By player, in the order of the tournaments."""
    tournaments = list(tournaments)
    prefetch_related_objects(tournaments, "stages")
    entries = EntrantPlayer.objects.filter(player__in=players, tournament__in=tournaments)
    entrant_of: dict[str, dict[str, str]] = defaultdict(dict)  # by tournament, and then by player
    own_last = entries.order_by("-stands_in").values_list("tournament", "player", "entrant")
    for pk, player, entrant in own_last:
        entrant_of[pk][player] = entrant
    places = final_places([one for one in tournaments if one.state == Tournament.State.FINISHED])
    through = qualified(tournaments, places)
    members = EntrantPlayer.objects.filter(entrant__in=entries.values("entrant"))
    team, found = teams(players[0].club, members), defaultdict(list)
    for tournament in tournaments:
        ranks = places[tournament.pk]
        for player, entrant in entrant_of[tournament.pk].items():
            partners = [other for other in team[entrant] if other.id != player]
            went_on = entrant in through.get(tournament.pk, ())
            outing = Outing(tournament, ranks.get(entrant), len(ranks), partners, went_on)
            found[player].append(outing)
    return found


def _most_met_first(
    people: Mapping[str, Person], records: Mapping[str, list[int]]
) -> list[Acquaintance]:
    met = [Acquaintance(people[pk], Record(*records[pk])) for pk in records if pk in people]
    return sorted(
        met, key=lambda one: (-one.record.played, -one.record.won, alphabetical(one.player))
    )
