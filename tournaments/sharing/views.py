"""What leaves the room for a chat or a calendar. It holds nothing that the public pages do not."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.addresses.selectors import outside_url
from tournaments.models import Entrant, Match, Round, Season, Tournament
from tournaments.play.matches.stored import shown_cards
from tournaments.sharing import appointments
from tournaments.sharing.albums import Album
from tournaments.sharing.appointments import Appointment, calendar_file
from tournaments.sharing.news import News, as_text
from tournaments.sharing.selectors import TOPICS, Reporter, season_news
from tournaments.web.files import attachment
from tournaments.web.live.visibility import mark_unlisted, visible_tournament


class Story(NamedTuple):
    subject: Tournament | Season
    news: News
    link: str
    topics: dict[str, Any] | None = None
    topic: str = ""


def _is_drawn(request: HttpRequest) -> bool:
    return request.path.endswith((".png", ".pdf"))


def _of_tournament(request: HttpRequest, pk: str) -> Story:
    reporter = Reporter(visible_tournament(request, pk), drawn=_is_drawn(request))
    asked, offered = request.GET.get("topic", ""), reporter.topics
    usual = reporter.topic_of_a_picture if _is_drawn(request) else offered[0]
    topic = asked if asked in offered else usual
    link = outside_url(reporter.tournament, "tournament")
    topics = {name: TOPICS[name] for name in offered}
    return Story(reporter.tournament, reporter.news(topic), link, topics, topic)


def _of_round(request: HttpRequest, pk: str) -> Story:
    tournament, round_ = _round(request, pk)
    return Story(
        tournament,
        Reporter(tournament, drawn=_is_drawn(request)).of_round(round_),
        outside_url(tournament, "matches"),
    )


def _of_season(request: HttpRequest, pk: str) -> Story:
    season = get_object_or_404(Season, pk=pk)
    return Story(season, season_news(season), outside_url(season, "season"))


STORIES: dict[str, Callable[[HttpRequest, str], Story]] = {
    "tournament": _of_tournament,
    "round": _of_round,
    "season": _of_season,
}


@require_safe
@never_cache
def share(request: HttpRequest, pk: str, kind: str) -> HttpResponse:
    story = STORIES[kind](request, pk)
    album, topic = Album(story.news), {"topic": story.topic}
    context = {
        "story": story,
        "text": as_text(story.news, story.link),
        "album": album,
        "picture": reverse(f"public:{kind}_picture", args=[pk], query=topic),
        "pdf": reverse(f"public:{kind}_pdf", args=[pk], query=topic),
        "back": reverse(f"public:{kind}", args=[pk]),
    }
    return _marked(render(request, "sharing/public/share.html", context), story)


@require_safe
@never_cache
def picture(request: HttpRequest, pk: str, kind: str) -> HttpResponse:
    story = STORIES[kind](request, pk)
    try:
        number = int(request.GET.get("page", 1))
    except ValueError:
        raise Http404 from None
    return _marked(HttpResponse(Album(story.news).picture(number), "image/png"), story)


@require_safe
@never_cache
def pdf(request: HttpRequest, pk: str, kind: str) -> HttpResponse:
    story = STORIES[kind](request, pk)
    album = Album(story.news)
    if album.why_no_pdf:
        return _marked(HttpResponse(album.why_no_pdf, "text/plain; charset=utf-8", 409), story)
    return _marked(attachment(f"{album.name}.pdf", album.pdf(), "application/pdf"), story)


@require_safe
def tournament_calendar(request: HttpRequest, pk: str) -> HttpResponse:
    tournament = visible_tournament(request, pk)
    return _calendar(tournament, appointments.of_tournament(tournament))


@require_safe
def round_calendar(request: HttpRequest, pk: str) -> HttpResponse:
    tournament, round_ = _round(request, pk)
    return _calendar(tournament, appointments.of_round(tournament, round_))


@require_safe
def match_calendar(request: HttpRequest, pk: str) -> HttpResponse:
    found = Match.objects.filter(pk=pk, round__published=True)
    tournament = visible_tournament(request, get_object_or_404(found).stage.tournament_id)
    cards = shown_cards(tournament, found)
    return _calendar(tournament, appointments.of_match(tournament, cards[0]) if cards else None)


@require_safe
def entrant_calendar(request: HttpRequest, pk: str) -> HttpResponse:
    tournament = visible_tournament(request, get_object_or_404(Entrant, pk=pk).tournament_id)
    file = appointments.entrant_calendar_file(tournament, pk)
    return mark_unlisted(attachment(*file), tournament)


def _calendar(tournament: Tournament, appointment: Appointment | None) -> HttpResponse:
    if appointment is None:
        raise Http404
    return mark_unlisted(attachment(*calendar_file(appointment)), tournament)


def _round(request: HttpRequest, pk: str) -> tuple[Tournament, Round]:
    round_ = get_object_or_404(Round.objects.select_related("stage"), pk=pk, published=True)
    return visible_tournament(request, round_.stage.tournament_id), round_


def _marked(response: HttpResponse, story: Story) -> HttpResponse:
    subject = story.subject
    return mark_unlisted(response, subject) if isinstance(subject, Tournament) else response
