"""A season's table, worked out afresh from its evenings' placings, so it follows corrections."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import Q, QuerySet

from tournaments.models import (
    Club,
    Entrant,
    EntrantPlayer,
    Season,
    Slot,
    Stage,
    Standings,
    Tournament,
)
from tournaments.models.tournaments import TournamentQuerySet
from tournaments.names.matching import alphabetical
from tournaments.play.entrant_cards import Person
from tournaments.play.ranking.affiliations import usual_spellings
from tournaments.ratings.honours import final_places, teams
from tournaments.ratings.selectors import in_playing_order
from tournaments.standings.seasons import Contender, Finish, LeagueRules, Score, league_table
from tournaments.web.veils import club_veil, veiled_affiliations


@dataclass(frozen=True)
class SeasonLine:
    rank: int
    players: list[Person]
    total: float
    scores: Sequence[Score]
    affiliation: str = ""  # in a season of clubs, where a line has no players

    @property
    def name(self) -> str:
        return self.affiliation or " / ".join(player.name for player in self.players)


@dataclass(frozen=True)
class SeasonTable:
    evenings: list[Tournament | None]  # None for an unlisted one, which counts but has no name
    dropped: int  # so far
    lines: list[SeasonLine]
    reopened: list[Tournament | None]  # by a correction, and left out until they are closed again
    weights: list[int]  # one for each evening
    lowest_wins: bool

    @property
    def numbered(self) -> list[tuple[int, Tournament | None, int]]:
        """Each evening, between its number and its weight."""
        pairs = enumerate(zip(self.evenings, self.weights, strict=True), 1)
        return [(number, evening, weight) for number, (evening, weight) in pairs]

    @property
    def missing_costs(self) -> bool:
        return any(not one.place and one.points for line in self.lines for one in line.scores)


def season_tournaments(season: Season) -> QuerySet[Tournament]:
    """All that are in it, whether or not they count."""
    return in_playing_order(Tournament.objects.live().filter(evening__season=season))


def counted_evenings(season: Season) -> TournamentQuerySet:
    finished = Tournament.objects.readable().filter(state=Tournament.State.FINISHED)
    return in_playing_order(finished.filter(evening__season=season).once_each())


def reopened_evenings(season: Season) -> TournamentQuerySet:
    in_play = Tournament.objects.readable().filter(state=Tournament.State.RUNNING, reopened=True)
    return in_playing_order(in_play.filter(evening__season=season))


def twins_of(tournament: Tournament) -> TournamentQuerySet:
    """It and its imported copies, or its original, in the order in which the club had them."""
    first = tournament.origin or tournament.pk
    return Tournament.objects.filter(Q(pk=first) | Q(origin=first)).order_by("arrival")


def season_table(season: Season, *, without: str = "") -> SeasonTable:
    """`without` is a tournament to leave out."""
    counted = counted_evenings(season).exclude(pk=without)
    evenings, places, absent = list(counted), final_places(counted), _no_shows(counted)
    too_small = _too_small(season, places, absent)
    left_out = too_small | scoreless_evenings(season) | unlike_evenings(season)
    evenings, jokers = [one for one in evenings if one.pk not in left_out], _jokers(season)
    by_scores = season.adds_up == Season.AddsUp.SCORES
    scores, lowest_wins = _scores(evenings) if by_scores else ({}, False)
    members = EntrantPlayer.objects.filter(tournament__in=counted)
    if season.ranked_by != Season.RankedBy.PAIR:  # a stand-in scores with their own team alone
        members = members.filter(stands_in=False)
    players = teams(season.club, members)
    people = {player.id: player for team in players.values() for player in team}
    by_club = season.ranked_by == Season.RankedBy.AFFILIATION
    clubs = _affiliations(season.club, counted) if by_club else {}

    def contenders(entrant: str) -> list[Contender]:
        if by_club:
            return [(clubs[entrant],)] if entrant in clubs and entrant not in absent else []
        ids = [] if entrant in absent else sorted(player.id for player in players[entrant])
        together = ids and season.ranked_by == Season.RankedBy.PAIR
        return [tuple(ids)] if together else [(pk,) for pk in ids]

    finishes = [
        [
            Finish(
                place,
                contenders(entrant),
                jokers[evening.origin or evening.pk],
                scores.get(entrant),
            )
            for entrant, place in places[evening.pk].items()
        ]
        for evening in evenings
    ]
    placing, attending = ((), 0) if by_scores else (season.placing_points, season.attendance_points)
    rules = LeagueRules(placing, attending, season.dropped, season.best_evenings, lowest_wins)
    weight_of = dict(season.evenings.values_list("tournament", "weight"))
    weights = [weight_of.get(one.pk, 1) for one in evenings]
    lines = [
        SeasonLine(row.rank, [], float(row.total), row.scores, row.contender[0])
        if by_club
        else SeasonLine(
            row.rank,
            sorted((people[pk] for pk in row.contender), key=alphabetical),
            float(row.total),
            row.scores,
        )
        for row in league_table(finishes, rules, weights)
    ]
    lines.sort(key=lambda line: (line.rank, alphabetical(line.name)))
    reopened = _if_listed(reopened_evenings(season))
    dropped = rules.dropped_of(len(evenings))
    return SeasonTable(_if_listed(evenings), dropped, lines, reopened, weights, lowest_wins)


def scoreless_evenings(season: Season) -> set[str]:
    """In a season that adds up scores, those that have none, such as a knockout."""
    if season.adds_up != Season.AddsUp.SCORES:
        return set()
    openings = Stage.objects.filter(tournament__evening__season=season, number=1)
    return {stage.tournament_id for stage in openings if not stage.has_table}


def unlike_evenings(season: Season) -> set[str]:
    """In a season that adds up scores, those of another game or ranking than its first evening."""
    if season.adds_up != Season.AddsUp.SCORES:
        return set()
    openings = Stage.objects.filter(tournament__evening__season=season, number=1)
    scored = {stage.tournament_id: stage for stage in openings if stage.has_table}
    measures = {
        one.pk: (one.game_title.casefold(), stage.rank_by, bool(stage.victory_points))
        for one in season_tournaments(season).exclude(visibility=Tournament.Visibility.PRIVATE)
        if (stage := scored.get(one.pk))
    }
    first = next(iter(measures.values()), None)
    return {pk for pk, measure in measures.items() if measure != first}


def _scores(evenings: Sequence[Tournament]) -> tuple[dict[str, Fraction], bool]:
    """By entrant, with higher always better; and whether every evening went to the lowest.

    They are from the table that everyone was in: the first stage's, as far as it is carried on.
    """
    last: dict[str, int] = {}
    for stage in Stage.objects.filter(tournament__in=evenings).order_by("number"):
        follows = last.get(stage.tournament_id) == stage.number - 1
        if stage.number == 1 or (follows and stage.carry_over):
            last[stage.tournament_id] = stage.number
    tables = Standings.objects.filter(tournament__in=evenings, stage_number__gt=Standings.OVERALL)
    rows = [
        row
        for table in tables.order_by("stage_number")
        if table.stage_number <= last.get(table.tournament_id, 0)
        for row in table.rows
    ]
    signs = [-1 if row.get("lower_is_better") else 1 for row in rows]
    signed = zip(rows, signs, strict=True)
    scores = {row["entrant"]: sign * Fraction(str(row["score"])) for row, sign in signed}
    return scores, set(signs) == {-1}


def _if_listed(evenings: Iterable[Tournament]) -> list[Tournament | None]:
    return [one if one.visibility == Tournament.Visibility.PUBLIC else None for one in evenings]


def small_evenings(season: Season) -> set[str]:
    """The finished tournaments that do not count, because too few took part."""
    if not season.minimum_field:
        return set()
    finished = counted_evenings(season)
    return _too_small(season, final_places(finished), _no_shows(finished))


def _too_small(
    season: Season, places: Mapping[str, Mapping[str, int]], absent: set[str]
) -> set[str]:
    return {pk for pk, own in places.items() if len(own.keys() - absent) < season.minimum_field}


def _jokers(season: Season) -> dict[str, set[Contender]]:
    """By tournament. Its imported copies share its id here, since any of them may count."""
    jokers: dict[str, set[Contender]] = defaultdict(set)
    if season.ranked_by == Season.RankedBy.PLAYER:
        played = season.jokers.values_list("tournament__origin", "tournament", "player")
        for origin, tournament, player in played:
            jokers[origin or tournament].add((player,))
    return jokers


def _affiliations(club: Club, tournaments: QuerySet[Tournament]) -> dict[str, str]:
    """By entrant, for those who have one, and spelt alike on every evening."""
    entrants = Entrant.objects.filter(tournament__in=tournaments).exclude(affiliation="")
    typed = dict(entrants.values_list("pk", "affiliation"))
    if club.short_names:
        shown = veiled_affiliations(club_veil(club.pk), entrants)
        typed = {entrant: shown[text] for entrant, text in typed.items() if text in shown}
    usual = usual_spellings(typed.values())
    return {entrant: usual[spelling] for entrant, spelling in typed.items()}


def _no_shows(tournaments: QuerySet[Tournament]) -> set[str]:
    """Entrants who played no game, and who withdrew or forfeited."""
    slots = Slot.objects.filter(match__stage__tournament__in=tournaments).exclude(entrant=None)
    played = slots.filter(match__result__games__0__isnull=False).values("entrant")
    idle = slots.exclude(entrant__in=played).exclude(match__result=None)
    forfeited = {
        entrant
        for entrant, side, forfeit in idle.values_list("entrant", "side", "match__result__forfeit")
        if side in forfeit
    }
    withdrawn = Entrant.objects.filter(tournament__in=tournaments, withdrawn=True)
    withdrawn = withdrawn.exclude(tournament__stages__places__0__isnull=False)  # placed, so there
    return forfeited.union(withdrawn.exclude(pk__in=played).values_list("pk", flat=True))
