"""The club's memory: seasons, ratings, players and the roll of honour."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse

from tournaments.models import Club, Player, Season
from tournaments.selectors.placings import roll_of_honour
from tournaments.selectors.profiles import profile, public_players
from tournaments.selectors.rating_chart import rating_chart
from tournaments.selectors.ratings import club_ratings, last_run, ratings_pending
from tournaments.selectors.seasons import season_table, season_tournaments
from tournaments.services import jobs
from tournaments.views.public.caching import live_page
from tournaments.views.public.subjects import find_club


def _find_season(pk: str) -> tuple[Season, str]:
    found = get_object_or_404(Season, pk=pk)
    evenings = season_tournaments(found)
    found.club, stamp = find_club(found.club_id)
    # The club's stamp leaves out unlisted tournaments, which count here.
    return found, f"{stamp}:{list(evenings.values_list('pk', 'version', 'synced_version'))}"


def _find_rated_club(pk: str) -> tuple[Club, str]:
    jobs.rescue_ratings(pk)
    club, stamp = find_club(pk)
    return club, f"{stamp}:{last_run(pk).stamp}"


def _find_player(pk: str) -> tuple[Player, str]:
    club, stamp = _find_rated_club(get_object_or_404(Player, pk=pk).club_id)
    found = get_object_or_404(public_players(), pk=pk)
    found.club = club
    return found, stamp


@live_page(_find_season)
def season(request: HttpRequest, season: Season) -> TemplateResponse:
    context = {
        "club": season.club,
        "season": season,
        "table": season_table(season),
        "with_page": set(public_players().filter(club=season.club).values_list("pk", flat=True)),
    }
    return TemplateResponse(request, "public/season.html", context)


@live_page(_find_rated_club)
def ratings(request: HttpRequest, club: Club) -> TemplateResponse:
    context = {"club": club, "lines": club_ratings(club), "pending": ratings_pending(club.pk)}
    return TemplateResponse(request, "public/ratings.html", context)


@live_page(find_club)
def honours(request: HttpRequest, club: Club) -> TemplateResponse:
    context = {"club": club, "honours": roll_of_honour(club)}
    return TemplateResponse(request, "public/honours.html", context)


@live_page(_find_player)
def player(request: HttpRequest, player: Player) -> TemplateResponse:
    shown = profile(player)
    history = [milestone.rating for milestone in shown.history]
    context = {"club": player.club, "profile": shown, "chart": history and rating_chart(history)}
    return TemplateResponse(request, "public/player.html", context)
