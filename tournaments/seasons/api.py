"""Seasons, their tables, and next week's or next year's tournament."""

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.models import Club, Evening, Joker, Season, Tournament
from tournaments.ratings.api import NamedPlayer, NamedTournament
from tournaments.seasons import next_year, services
from tournaments.seasons.selectors import SeasonTable, counted_evenings, season_table
from tournaments.setup.api import TournamentSerializer
from tournaments.web.api.endpoints import (
    ANYONE,
    ApiRequest,
    Values,
    delete,
    get,
    page_of,
    paged,
    patch,
    post,
    put,
    read_query,
)
from tournaments.web.api.fields import (
    Answer,
    Body,
    Boolean,
    Integer,
    Integers,
    ModelBody,
    Moment,
    Number,
    Text,
    Texts,
)
from tournaments.web.jobs import wait_for


class SeasonSerializer(serializers.ModelSerializer[Season]):
    placing_points = Integers()

    class Meta:
        model = Season
        fields = ("id", "club", *services.RULES)


class NewSeason(ModelBody):
    placing_points = Integers(required=False, help_text="From first place down.")

    class Meta:
        model = Season
        fields = services.RULES


class SeasonChange(NewSeason):
    class Meta(NewSeason.Meta):
        extra_kwargs = {"name": {"required": False}}


class EveningScore(Answer):
    place = Integer(allow_null=True, help_text="Null for a missed evening.")
    shared = Boolean()
    points = Number()
    dropped = Boolean()
    joker = Boolean(help_text="The points for the place are doubled.")


class SeasonRow(Answer):
    rank = Integer()
    players = NamedPlayer(many=True)
    affiliation = Text(allow_blank=True, help_text="In place of `players`, in a season of clubs.")
    total = Number()
    scores = EveningScore(many=True, help_text="One for each of `evenings`.")


class SeasonStandings(Answer):
    evenings = serializers.ListField(
        child=NamedTournament(allow_null=True), help_text="Null for an unlisted tournament."
    )
    weights = Integers(help_text="For each of `evenings`: its points are multiplied by it.")
    reopened = serializers.ListField(
        child=NamedTournament(allow_null=True),
        help_text="Put back in play by a correction, and left out until they are closed again.",
    )
    rows = SeasonRow(many=True, source="lines")


class SeasonChoice(Body):
    season = Text(allow_null=True, help_text="A season's id, or null for none.")
    weight = Integer(required=False, help_text="Its points count so many times. 1 at first.")


class JokerSerializer(Answer):
    player = Text(source="player_id")
    tournament = Text(source="tournament_id")


class JokerHolder(Body):
    player = Text()


class NewJoker(JokerHolder):
    tournament = Text()


class NextWeek(Body):
    name = Text(required=False, help_text="By default, the same.")
    with_entrants = Boolean(default=False)


class NextYear(Body):
    name = Text(required=False, help_text="By default, with its edition counted on.")
    starts_at = Moment(required=False, allow_null=True, help_text="By default, 52 weeks later.")
    description = Text(required=False, allow_blank=True)


class ToCallQuery(serializers.Serializer[Values]):
    played_in = Text(required=False, help_text="A tournament's id. By default, the last edition.")


class EntrantToCall(Answer):
    name = Text(help_text="The team's, if it had one.")
    players = Texts()
    phone = Text()
    entered = Texts(help_text="Those of its players who are in this tournament.")


class ToCall(Answer):
    results = EntrantToCall(many=True)


@get("clubs/<slug:pk>/seasons/", page_of(SeasonSerializer), needs=ANYONE)
def list_seasons(request: Request, club: Club) -> Values:
    """Newest first."""
    return paged(request, club.seasons.all())


@post("clubs/<slug:pk>/seasons/", {201: SeasonSerializer}, body=NewSeason)
def create_season(request: ApiRequest, club: Club, body: Values) -> Season:
    """Everything but `name` has a default."""
    season = Season(club=club, **body)
    services.save_season(season, actor=request.user)
    return season


@get("seasons/<slug:pk>/", SeasonSerializer, needs=ANYONE)
def get_season(request: Request, season: Season) -> Season:
    """Its name and its rules."""
    return season


@patch("seasons/<slug:pk>/", SeasonSerializer, body=SeasonChange)
def change_season(request: ApiRequest, season: Season, body: Values) -> Season:
    """New rules apply to the evenings already played too."""
    for name, value in body.items():
        setattr(season, name, value)
    services.save_season(season, actor=request.user)
    return season


@delete("seasons/<slug:pk>/", {204: None})
def delete_season(request: ApiRequest, season: Season) -> None:
    """Its tournaments stay."""
    services.delete_season(season, actor=request.user)


@get("seasons/<slug:pk>/standings/", SeasonStandings, needs=ANYONE)
def get_season_standings(request: Request, season: Season) -> SeasonTable:
    """Best first, over the season's finished tournaments that are not private."""
    for corrected in counted_evenings(season).pending():
        wait_for(corrected)
    return season_table(season)


@get("seasons/<slug:pk>/jokers/", page_of(JokerSerializer))
def list_jokers(request: ApiRequest, season: Season) -> Values:
    """Those that have been played, oldest first."""
    return paged(request, season.jokers.all())


@post("seasons/<slug:pk>/jokers/", {201: JokerSerializer}, body=NewJoker, also=[409])
def play_joker(request: ApiRequest, season: Season, body: Values) -> Joker:
    """It doubles the player's placing points on that evening. Each has one in a season."""
    return services.play_joker(season, **body, actor=request.user)


@post("seasons/<slug:pk>/jokers/take-back/", {204: None}, body=JokerHolder, also=[409])
def take_back_joker(request: ApiRequest, season: Season, body: Values) -> None:
    """The player can then play it on another evening."""
    services.take_back_joker(season, **body, actor=request.user)


@get("tournaments/<slug:pk>/season/", SeasonChoice, needs=ANYONE)
def get_tournament_season(request: Request, tournament: Tournament) -> Values:
    """The season that the tournament belongs to."""
    evening = Evening.objects.filter(tournament=tournament).first()
    return {"season": evening.season_id, "weight": evening.weight} if evening else {"season": None}


@put("tournaments/<slug:pk>/season/", SeasonChoice, body=SeasonChoice)
def set_tournament_season(request: ApiRequest, tournament: Tournament, body: Values) -> Values:
    """A tournament belongs to one season at most."""
    services.set_season(tournament, body["season"], weight=body.get("weight"), actor=request.user)
    return body


@post("tournaments/<slug:pk>/next-week/", {201: TournamentSerializer}, body=NextWeek)
def create_next_week(request: ApiRequest, source: Tournament, body: Values) -> Tournament:
    """A new tournament with the same settings and season, seven days later."""
    return services.create_next_week(source, **body, actor=request.user)


@post("tournaments/<slug:pk>/next-year/", {201: TournamentSerializer}, body=NextYear, also=[409])
def create_next_year(request: ApiRequest, source: Tournament, body: Values) -> Tournament:
    """The next edition: the same settings, with no entrants and no season."""
    return next_year.create_next_year(source, **body, actor=request.user)


@get("tournaments/<slug:pk>/to-call/", ToCall, query=ToCallQuery)
def list_players_to_call(request: ApiRequest, tournament: Tournament) -> Values:
    """Who played in the last edition, with their phones."""
    source: Tournament | None
    if asked := read_query(request, ToCallQuery).get("played_in"):
        source = get_object_or_404(tournament.club.tournaments.live(), pk=asked)
    else:
        source = next_year.last_edition(tournament)
    return {"results": next_year.to_call(tournament, source) if source else []}
