"""Ratings, players' public profiles and the roll of honour. Only listed tournaments feed them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.entrants.api import EntrantSerializer, list_entrants
from tournaments.models import Club, Player, Tournament
from tournaments.ratings import services
from tournaments.ratings.games import USUAL_GAME, rated_game
from tournaments.ratings.honours import honours_of
from tournaments.ratings.profiles import (
    milestones,
    outings,
    profile,
    public_players,
    tournaments_entered,
)
from tournaments.ratings.selectors import (
    club_ratings,
    rated_games,
    rated_tournaments,
    ratings_pending,
)
from tournaments.ratings.trophies import in_series
from tournaments.web.api.endpoints import (
    ANYONE,
    ApiRequest,
    Page,
    PageQuery,
    Values,
    get,
    page_of,
    paged,
    post,
    read_query,
)
from tournaments.web.api.fields import Answer, Boolean, Integer, Moment, Text, Texts
from tournaments.web.jobs import wait_for, wait_for_ratings

PENDING = "The latest results are not counted yet."


class GameQuery(serializers.Serializer[Any]):
    game = serializers.CharField(
        default=USUAL_GAME,
        help_text="A game's name.",
    )


class RatingsQuery(GameQuery, PageQuery):
    pass


def _game_asked(request: Request) -> str:
    return rated_game(read_query(request, GameQuery)["game"])


class NamedPlayer(Answer):
    id = Text()
    name = Text()


class NamedTournament(NamedPlayer):
    starts_at = Moment(allow_null=True)


class RatingEstimate(Answer):
    value = Integer(help_text="A newcomer starts at 1500.")
    margin = Integer(help_text="Two standard deviations, either way.")


class RatedPlayer(Answer):
    player = NamedPlayer()
    rating = RatingEstimate()
    matches = Integer()


class RatedPlayerList(Page):
    results = RatedPlayer(many=True)
    games = Texts(help_text="Each `game` that the club has ratings for.")
    next = serializers.URLField(allow_null=True)
    pending = Boolean(help_text=PENDING)


class MatchRecord(Answer):
    won = Integer()
    drawn = Integer()
    lost = Integer()


class Acquaintance(Answer):
    player = NamedPlayer()
    record = MatchRecord()


class Outing(Answer):
    tournament = NamedTournament()
    game = Text(help_text="In words.")
    place = Integer(allow_null=True, help_text="Null until it is finished.")
    partners = NamedPlayer(many=True)
    qualified = Boolean(help_text="It was a heat, and they went through.")


class Milestone(Answer):
    tournament = NamedTournament()
    rating = RatingEstimate()


class Profile(Answer):
    player = NamedPlayer()
    game = Text(help_text="All but `results` is for this game alone.")
    rating = RatingEstimate(allow_null=True)
    history = Milestone(many=True)
    record = MatchRecord()
    cappotti_made = Integer()
    cappotti_suffered = Integer()
    results = Outing(many=True)
    partners = Acquaintance(many=True)
    opponents = Acquaintance(many=True)
    pending = Boolean(help_text=PENDING)


class Honour(Answer):
    tournament = NamedTournament()
    game = Text(help_text="In words.")
    champions = serializers.ListField(
        child=NamedPlayer(many=True),
        help_text="First place, a heat's qualifiers, or the teams of the winning districts.",
    )
    districts = serializers.ListField(child=Text(), help_text="Those that won, if they competed.")
    is_heat = Boolean(help_text="Its `champions` went through to a final, and hold no title.")
    trophy = Text(help_text="The name that it shares with its other editions, if it has any.")


@get("clubs/<slug:pk>/ratings/", RatedPlayerList, needs=ANYONE, query=RatingsQuery)
def list_ratings(request: Request, club: Club) -> Values:
    """Best first, at one game."""
    wait_for_ratings(club.pk)
    about = {"pending": ratings_pending(club.pk), "games": rated_games(club)}
    return {**about, **paged(request, club_ratings(club, _game_asked(request)))}


@get("clubs/<slug:pk>/honours/", page_of(Honour), needs=ANYONE)
def list_honours(request: Request, club: Club) -> Values:
    """Who won each tournament, newest first."""
    finished = rated_tournaments(club.pk).reverse()
    for corrected in finished.pending():
        wait_for(corrected)
    trophies = {one.pk: own.trophy for own in in_series(finished) for one in own.tournaments}

    def with_trophies(part: Iterable[Tournament]) -> Iterator[object]:
        for honour in honours_of(club, part):
            yield replace(honour, trophy=trophies.get(honour.tournament.pk, ""))

    return paged(request, finished, with_trophies)


@get("players/<slug:pk>/profile/", Profile, needs=ANYONE, query=GameQuery)
def get_player_profile(request: Request, player: Player) -> Values:
    """Someone who is in no listed tournament has none."""
    wait_for_ratings(player.club_id)
    player = get_object_or_404(public_players(), pk=player.pk)
    pending, shown = ratings_pending(player.club_id), profile(player, _game_asked(request))
    return vars(shown) | {
        "history": milestones(player.club, shown.ratings_after),
        "results": outings([player], tournaments_entered([player]))[player.pk],
        "pending": pending,
    }


@post("tournaments/<slug:pk>/seed-by-rating/", page_of(EntrantSerializer), also=[409])
def seed_by_rating(request: ApiRequest, tournament: Tournament) -> Values:
    """A team stands at its players' average, and a newcomer at 1500."""
    services.seed_by_rating(tournament, actor=request.user)
    return list_entrants(request, tournament)
