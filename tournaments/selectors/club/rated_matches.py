"""What ratings are made from: the matches played in a club's finished, listed tournaments."""

from collections.abc import Iterator, Mapping

from django.db.models.functions import Coalesce

from scoring.cards import GAME_POINTS
from scoring.game import Game
from scoring.match import ENDLESS, score_match
from scoring.variants import VARIANTS
from tournaments.models import Match, MergedPlayer, Tournament
from tournaments.models.tournaments import TournamentQuerySet
from tournaments.selectors.play.sheets import house_rules
from tournaments.standings.ratings import Bout, Side


def in_playing_order(tournaments: TournamentQuerySet) -> TournamentQuerySet:
    return tournaments.order_by(Coalesce("starts_at", "created_at"), "created_at", "id")


def rated_tournaments(club_id: str) -> TournamentQuerySet:
    finished = Tournament.objects.listed().filter(club=club_id, state=Tournament.State.FINISHED)
    return in_playing_order(finished.once_each())


def bouts(club_id: str) -> Iterator[Bout]:
    merged = dict(MergedPlayer.objects.filter(player__club=club_id).values_list("pk", "player"))
    for tournament in rated_tournaments(club_id):
        yield from _bouts_of(tournament, merged)


def _bouts_of(tournament: Tournament, merged: Mapping[str, str]) -> Iterator[Bout]:
    variant, house = VARIANTS[tournament.variant], house_rules(tournament)
    played = Match.objects.filter(stage__tournament=tournament, outcome=Match.Outcome.PLAYED)
    ordered = played.order_by("stage__number", "round__number", "number")
    for places, seats, records in ordered.values_list("places", "result__seats", "result__games"):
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
        yield Bout(tournament.pk, sides)


def _swing(cappotto: Game, side: int) -> int:
    """Positive for a side that made the cappotto, and negative for one that suffered it."""
    if cappotto.scores:
        return cappotto.scores[side]
    return 1 if cappotto.points and cappotto.points[side] == GAME_POINTS else -1
