"""The public pages of ratings, honours and players, and seeding by rating."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from tournaments.models import Club, MergedPlayer, Player, Tournament
from tournaments.ratings.honours import honours_of
from tournaments.ratings.profiles import (
    Outing,
    Profile,
    outings,
    profile,
    public_players,
    tournaments_entered,
)
from tournaments.ratings.selectors import (
    club_ratings,
    rated_tournaments,
    rating_chart,
    ratings_pending,
)
from tournaments.ratings.services import seed_by_rating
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
    page = page_of(request, club_ratings(club), RATINGS_ON_A_PAGE)
    context = {"club": club, "page": page, "pending": ratings_pending(club.pk)}
    return TemplateResponse(request, "ratings/public/ratings.html", context)


@live_first_page(find_club)
def honours(request: HttpRequest, club: Club) -> TemplateResponse:
    page = page_of(request, rated_tournaments(club.pk).reverse())
    context = {"club": club, "page": page, "honours": honours_of(club, page)}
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

    return player_page(request, player.club, profile(player), entered.count(), results)


def player_page(
    request: HttpRequest,
    club: Club,
    shown: Profile,
    entered: int,
    results: Callable[[slice], list[Outing]],
) -> TemplateResponse:
    # The three lists turn their pages together, for as long as the longest lasts.
    longest = max(entered, len(shown.partners), len(shown.opponents))
    page = page_of(request, range(longest))
    part = slice(min(page, default=0), page.end_index())
    history = list(shown.ratings_after.values())
    context = {
        "club": club,
        "profile": shown,
        "chart": history and rating_chart(history),
        "page": page,
        "results": results(part),
        "partners": shown.partners[part],
        "opponents": shown.opponents[part],
    }
    return TemplateResponse(request, "ratings/public/player.html", context)


def seed(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    with reporting_refusals(request, _("Ordered by rating. Newcomers count as average players.")):
        seed_by_rating(tournament, actor=request.user)
    return redirect("organiser:entrant_seeding", tournament.pk)
