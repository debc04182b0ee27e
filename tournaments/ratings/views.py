"""The public pages of ratings, honours and players, and seeding by rating."""

from collections.abc import Callable, Sequence
from itertools import islice

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from tournaments.models import Club, MergedPlayer, Player, Tournament
from tournaments.ratings.games import game_heading
from tournaments.ratings.honours import honours_of
from tournaments.ratings.profiles import (
    Outing,
    Profile,
    outings,
    profiles,
    public_players,
    tournaments_entered,
)
from tournaments.ratings.selectors import (
    club_ratings,
    rated_games,
    rated_tournaments,
    rating_chart,
    ratings_pending,
)
from tournaments.ratings.services import seed_by_rating
from tournaments.ratings.trophies import in_series
from tournaments.web.live.answers import unshared
from tournaments.web.live.pages import is_first_page, live_first_page
from tournaments.web.subjects import find_club
from tournaments.web.views import OrganiserRequest, page_of, reporting_refusals

RATINGS_ON_A_PAGE = 100


def _find_player(pk: str) -> tuple[Player, str]:
    found = get_object_or_404(public_players(), pk=pk)
    found.club, stamp = find_club(found.club_id)
    return found, stamp + found.name + found.short_name  # read first, so perhaps older


@live_first_page(find_club)
def ratings(request: HttpRequest, club: Club) -> TemplateResponse:
    # The games' lists turn their pages together, for as long as the longest lasts.
    lists = {game_heading(game): club_ratings(club, game) for game in rated_games(club)}
    page = page_of(request, range(max(map(len, lists.values()), default=0)), RATINGS_ON_A_PAGE)
    part = slice(min(page, default=0), page.end_index())
    games = [(heading, lines[part]) for heading, lines in lists.items() if lines[part]]
    context = {"club": club, "page": page, "games": games, "pending": ratings_pending(club.pk)}
    return TemplateResponse(request, "ratings/public/ratings.html", context)


@live_first_page(find_club)
def honours(request: HttpRequest, club: Club) -> TemplateResponse:
    page = page_of(request, in_series(rated_tournaments(club.pk).reverse()))
    found = iter(honours_of(club, (one for series in page for one in series.tournaments)))
    shown = [(series.trophy, list(islice(found, len(series.tournaments)))) for series in page]
    context = {"club": club, "page": page, "series": shown}
    return TemplateResponse(request, "ratings/public/honours.html", context)


@unshared(is_first_page)
def player(request: HttpRequest, pk: str) -> HttpResponse:
    """A person's page is for those who follow the club, and not for search engines."""
    try:
        response = _player(request, pk)
    except Http404:
        merged = MergedPlayer.objects.filter(player__in=public_players())
        return redirect("public:player", get_object_or_404(merged, pk=pk).player_id, permanent=True)
    response["X-Robots-Tag"] = "noindex"
    return response


@live_first_page(_find_player)
def _player(request: HttpRequest, player: Player) -> TemplateResponse:
    entered = tournaments_entered([player])

    def results(part: slice) -> list[Outing]:
        return outings([player], entered[part])[player.pk]

    shown = profiles([player])[player.pk]
    return player_page(request, player.club, shown, entered.count(), results)


def player_page(
    request: HttpRequest,
    club: Club,
    shown: Sequence[Profile],
    entered: int,
    results: Callable[[slice], list[Outing]],
) -> TemplateResponse:
    # The lists turn their pages together, for as long as the longest lasts.
    longest = max(entered, *(len(met) for one in shown for met in (one.partners, one.opponents)))
    page = page_of(request, range(longest))
    part = slice(min(page, default=0), page.end_index())
    games = [
        {
            "profile": one,
            "chart": rating_chart(list(one.ratings_after.values())),
            "partners": one.partners[part],
            "opponents": one.opponents[part],
        }
        for one in shown
        if one.ratings_after
    ]
    context = {
        "club": club,
        "player": shown[0].player,
        "games": games,
        "page": page,
        "results": results(part),
    }
    return TemplateResponse(request, "ratings/public/player.html", context)


def seed(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    with reporting_refusals(request, _("Ordered by rating. Newcomers count as average players.")):
        seed_by_rating(tournament, actor=request.user)
    return redirect("organiser:entrant_seeding", tournament.pk)
