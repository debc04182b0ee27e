"""The matches that ratings are made from, and stored ratings as a player reads them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import F
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from scoring.game import Game
from scoring.match import ENDLESS, score_match
from scoring.variants import VARIANTS
from tournaments.models import Club, Match, MergedPlayer, Rating, RatingRun, Tournament
from tournaments.models.tournaments import TournamentQuerySet
from tournaments.play.entrant_cards import Person
from tournaments.play.matches.sheets import house_rules
from tournaments.players.selectors import name_field
from tournaments.ratings.games import USUAL_GAME, in_order, rated_game_of
from tournaments.standings.ratings import NEWCOMER_DEVIATION, NEWCOMER_MEAN, Bout, Side

SETTLING_MARGIN = 240
STEADY_MARGIN = 160
LEFT, RIGHT, TOP, BOTTOM = 46, 332, 10, 180
GRID = 200
MOST_STEPS = 100


@dataclass(frozen=True)
class Estimate:
    mean: float
    deviation: float

    @property
    def value(self) -> int:
        return round(self.mean)

    @property
    def margin(self) -> int:
        """Two deviations, to the nearest ten."""
        return round(self.deviation / 5) * 10

    @property
    def low(self) -> int:
        return self.value - self.margin

    @property
    def high(self) -> int:
        return self.value + self.margin

    @property
    def certainty(self) -> str:
        if self.margin <= STEADY_MARGIN:
            return _("Fairly reliable")
        return _("Taking shape") if self.margin <= SETTLING_MARGIN else _("Too early to tell")


@dataclass(frozen=True)
class RatedPlayer:
    player: Person
    rating: Estimate
    matches: int


def rated_games(club: Club) -> list[str]:
    stored = Rating.objects.filter(player__club=club)
    return in_order(stored.values_list("game", flat=True).distinct())


def club_ratings(club: Club, game: str = USUAL_GAME) -> list[RatedPlayer]:
    """Best first."""
    stored = Rating.objects.filter(player__club=club, game=game).order_by("-mean", "player")
    return [
        RatedPlayer(Person(pk, name), Estimate(mean, deviation), sum(record))
        for pk, name, mean, deviation, record in stored.values_list(
            "player", f"player__{name_field(club.short_names)}", "mean", "deviation", "record"
        )
    ]


def ratings_pending(club_id: str) -> bool:
    return RatingRun.objects.filter(club=club_id).exclude(wanted=F("stamp")).exists()


def in_playing_order(tournaments: TournamentQuerySet) -> TournamentQuerySet:
    return tournaments.order_by(Coalesce("starts_at", "created_at"), "created_at", "id")


def rated_tournaments(club_id: str) -> TournamentQuerySet:
    finished = Tournament.objects.listed().filter(club=club_id, state=Tournament.State.FINISHED)
    return in_playing_order(finished.once_each())


def bouts(club_id: str) -> Iterator[Bout]:
    merged = dict(MergedPlayer.objects.filter(player__club=club_id).values_list("pk", "player"))
    for tournament in rated_tournaments(club_id).prefetch_related("stages"):
        yield from _bouts_of(tournament, merged)


def _bouts_of(tournament: Tournament, merged: Mapping[str, str]) -> Iterator[Bout]:
    variant, house = VARIANTS[tournament.variant], house_rules(tournament)
    played = Match.objects.filter(stage__tournament=tournament, outcome=Match.Outcome.PLAYED)
    ordered = played.order_by("stage__number", "round__number", "number")
    game_of = {stage.pk: rated_game_of(stage) for stage in tournament.stages.all()}
    columns = ("stage", "places", "result__seats", "result__games")
    for stage, places, seats, records in ordered.values_list(*columns):
        games = score_match(records, (), variant, ENDLESS, house, sides=len(places)).games
        players = [merged.get(player, player) for player in seats]
        # A merge can seat one person twice, and then nobody can tell who played.
        if all(game.awarded for game in games) or len(set(players)) < len(players):
            continue
        sides = []
        for side, place in enumerate(places):
            swings = [_swing(game, side) for game in games if game.cappotto]
            made, suffered = sum(swing > 0 for swing in swings), sum(swing < 0 for swing in swings)
            sides.append(Side(players[side :: len(places)], place, made, suffered))
        yield Bout(tournament.pk, sides, game_of[stage])


def _swing(cappotto: Game, side: int) -> int:
    """Positive for a side that made the cappotto, and negative for one that suffered it."""
    if cappotto.scores:
        return cappotto.scores[side]
    points = cappotto.points or ()
    declared = cappotto.record.get("declared") or [0] * len(points)
    return 1 if points[side] > declared[side] else -1  # the others took nothing


@dataclass(frozen=True)
class RatingChart:
    levels: list[tuple[int, int]]  # a rating and its height
    line: str
    band: str


def rating_chart(history: Sequence[Estimate]) -> RatingChart:
    """From where every newcomer starts, then a step for each tournament, or for every few."""
    stride = -(-len(history) // MOST_STEPS)
    history = history[::-stride][::-1]  # counted from the end, so that today's rating is drawn
    steps = [Estimate(NEWCOMER_MEAN, NEWCOMER_DEVIATION), *history]
    lowest = min(step.low for step in steps) // GRID * GRID
    highest = -(-max(step.high for step in steps) // GRID) * GRID

    def height(rating: int) -> int:
        return round(BOTTOM - (rating - lowest) * (BOTTOM - TOP) / (highest - lowest))

    def points(ratings: list[int]) -> list[str]:
        pace = (RIGHT - LEFT) / len(history)
        return [f"{LEFT + n * pace:.1f},{height(rating)}" for n, rating in enumerate(ratings)]

    upper, lower = points([step.high for step in steps]), points([step.low for step in steps])
    return RatingChart(
        [(rating, height(rating)) for rating in range(lowest, highest + 1, GRID)],
        " ".join(points([step.value for step in steps])),
        " ".join([*upper, *reversed(lower)]),
    )
