"""The organiser's pages for seasons, and each season's public table."""

from copy import copy

from django.contrib import messages
from django.db.models import Count, Q
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.models import Club, EntrantPlayer, Season, Tournament
from tournaments.names.printable import printable
from tournaments.ratings.selectors import in_playing_order
from tournaments.seasons.forms import JokerForm, NextWeekForm, NextYearForm, SeasonForm, WeightForm
from tournaments.seasons.next_year import (
    create_next_year,
    enter_again,
    last_edition,
    others_played,
    to_call,
)
from tournaments.seasons.selectors import (
    counted_evenings,
    scoreless_evenings,
    season_table,
    season_tournaments,
    small_evenings,
)
from tournaments.seasons.services import (
    HEAVIEST,
    create_next_week,
    delete_season,
    play_joker,
    save_season,
    set_season,
    take_back_joker,
)
from tournaments.web.forms import showing_refusals
from tournaments.web.live.pages import live_first_page, live_page
from tournaments.web.views import OrganiserRequest, page_of, reporting_refusals

# A season's page lists everyone, with as many evenings as keep it to this many scores.
SCORES_ON_A_PAGE = 1000
FEWEST_EVENINGS = 5
EVENINGS_ON_PAPER = 12  # the latest
PAST_TO_CALL_FROM = 100


def seasons(request: OrganiserRequest, club: Club) -> HttpResponse:
    form = SeasonForm(request.POST or None, season=Season(club=club))
    if form.is_valid():
        with showing_refusals(form):
            save_season(form.changed_season(), actor=request.user)
            return redirect("organiser:season", form.season.pk)
    live = Count("evenings", filter=Q(evenings__tournament__deleted_at=None))
    found = club.seasons.annotate(size=live).order_by("-created_at")
    return render(request, "seasons/seasons.html", {"club": club, "form": form, "seasons": found})


def edit(request: OrganiserRequest, season: Season) -> HttpResponse:
    form = SeasonForm(request.POST or None, season=copy(season))
    if form.is_valid():
        with showing_refusals(form):
            save_season(form.changed_season(), actor=request.user)
            messages.success(request, _("Settings saved."))
            return redirect("organiser:season", season.pk)
    free = Tournament.objects.live().filter(club=season.club, evening=None)
    context = {
        "club": season.club,
        "season": season,
        "form": form,
        "tournaments": season_tournaments(season).select_related("evening"),
        "scoreless": scoreless_evenings(season),
        "weights": range(1, HEAVIEST + 1),
        "too_small": small_evenings(season),
        "free": page_of(request, in_playing_order(free).reverse()),
    }
    return render(request, "seasons/season.html", context)


def change_evenings(request: OrganiserRequest, season: Season) -> HttpResponse:
    ticked = [printable(one) for one in request.POST.getlist("add")]
    with reporting_refusals(request):
        for tournament in Tournament.objects.live().filter(club=season.club, pk__in=ticked):
            set_season(tournament, season.pk, actor=request.user)
        for tournament in season_tournaments(season).select_related("evening"):
            form = WeightForm(request.POST, prefix=tournament.pk)
            weight = form.cleaned_data["weight"] if form.is_valid() else None
            if weight not in (None, tournament.evening.weight):
                set_season(tournament, season.pk, weight=weight, actor=request.user)
    removed = printable(request.POST.get("remove", ""))
    for tournament in season_tournaments(season).filter(pk=removed):
        set_season(tournament, None, actor=request.user)
    return redirect("organiser:season", season.pk)


def jokers(request: OrganiserRequest, season: Season) -> HttpResponse:
    if holder := request.POST.get("take_back"):
        with reporting_refusals(request):
            take_back_joker(season, holder, actor=request.user)
        return redirect("organiser:season_jokers", season.pk)
    form = JokerForm(request.POST or None, season)
    if form.is_valid():
        with showing_refusals(form):
            play_joker(season, **form.cleaned_data, actor=request.user)
            return redirect("organiser:season_jokers", season.pk)
    context = {
        "club": season.club,
        "season": season,
        "form": form,
        "jokers": season.jokers.select_related("player", "tournament").reverse(),
        "too_small": small_evenings(season),
    }
    return render(request, "seasons/season_jokers.html", context)


def delete(request: OrganiserRequest, season: Season) -> HttpResponse:
    delete_season(season, actor=request.user)
    messages.success(request, _("Removed: %(name)s") % {"name": season.name})
    return redirect("organiser:seasons", season.club_id)


def choose(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    with reporting_refusals(request, _("Settings saved.")):
        season_id = printable(request.POST.get("season", "")) or None
        set_season(tournament, season_id, actor=request.user)
    return redirect("organiser:settings", tournament.pk)


def next_week(request: OrganiserRequest, source: Tournament) -> HttpResponse:
    form = NextWeekForm(request.POST)
    if form.is_valid():
        with reporting_refusals(request):
            tournament = create_next_week(source, **form.cleaned_data, actor=request.user)
            messages.success(request, _("Next week's tournament is ready."))
            return redirect("organiser:entrants", tournament.pk)
    for error in form.errors.get("name", ()):
        messages.error(request, str(error))
    return redirect("organiser:afterwards", source.pk)


def next_year(request: OrganiserRequest, source: Tournament) -> HttpResponse:
    form = NextYearForm(request.POST or None, source)
    if form.is_valid():
        with showing_refusals(form):
            tournament = create_next_year(source, **form.cleaned_data, actor=request.user)
            messages.success(request, _("Next year's tournament is ready."))
            return _calling(tournament, source)
    return render(request, "seasons/next_year.html", {"tournament": source, "form": form})


def players_to_call(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    past = list(others_played(tournament)[:PAST_TO_CALL_FROM])
    if asked := request.GET.get("from"):
        source = get_object_or_404(tournament.club.tournaments.live(), pk=printable(asked))
    else:
        source = last_edition(tournament) or next(iter(past), tournament)
    if request.method == "POST":
        with reporting_refusals(request):
            enter_again(tournament, source, request.POST.get("entrant", ""), actor=request.user)
        return _calling(tournament, source)
    context: dict[str, object] = {"tournament": tournament, "source": source}
    if source != tournament:
        offered = past if source in past else [source, *past]
        context |= {"past": offered, "lines": to_call(tournament, source)}
    return render(request, "seasons/to_call.html", context)


def _calling(tournament: Tournament, source: Tournament) -> HttpResponse:
    page = reverse("organiser:announce_by_phone", args=[tournament.pk])
    return redirect(f"{page}?from={source.pk}")


def _find_season(pk: str) -> tuple[Season, str]:
    found = get_object_or_404(Season.objects.select_related("club"), pk=pk)
    evenings = counted_evenings(found).values_list("pk", "edition", "synced_version")
    return found, repr([found.club.edition, model_to_dict(found), *evenings])


@live_first_page(_find_season)
def season(request: HttpRequest, season: Season) -> TemplateResponse:
    table = season_table(season)
    size = max(FEWEST_EVENINGS, SCORES_ON_A_PAGE // max(len(table.lines), 1))
    page = page_of(request, range(len(table.evenings), 0, -1), size)  # numbers, latest first
    first, last = min(page, default=1), max(page, default=0)
    listed = EntrantPlayer.objects.filter(tournament__in=list(filter(None, table.evenings)))
    context = {
        "club": season.club,
        "season": season,
        "table": table,
        "page": page,
        "first_evening": first,
        "last_evening": last,
        "shown": f"{first - 1}:{last}",
        "with_page": set(listed.values_list("player", flat=True)),
    }
    return TemplateResponse(request, "seasons/public/season.html", context)


@live_page(_find_season)
def print_season(request: HttpRequest, season: Season) -> TemplateResponse:
    table = season_table(season)
    context = {"season": season, "table": table}
    return TemplateResponse(
        request, "paper/season.html", context | {"shown": f"-{EVENINGS_ON_PAPER}:"}
    )
