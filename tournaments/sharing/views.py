"""What leaves the room for a chat or a calendar. It holds nothing that the public pages do not."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.addresses.selectors import outside_url
from tournaments.models import Match, Round, Season, Tournament
from tournaments.play.matches.stored import shown_cards
from tournaments.sharing import appointments
from tournaments.sharing.appointments import Appointment, calendar_file
from tournaments.sharing.news import News, as_picture, as_text
from tournaments.sharing.selectors import TOPICS, Reporter, season_news
from tournaments.web.files import attachment
from tournaments.web.live.visibility import mark_unlisted, visible_tournament


class Story(NamedTuple):
    subject: Tournament | Season
    news: News
    link: str
    topics: dict[str, Any] | None = None
    topic: str = ""


def _of_tournament(request: HttpRequest, pk: str) -> Story:
    reporter = Reporter(visible_tournament(request, pk))
    asked, offered = request.GET.get("topic", ""), reporter.topics
    usual = reporter.topic_of_a_picture if request.path.endswith(".png") else offered[0]
    topic = asked if asked in offered else usual
    link = outside_url(reporter.tournament, "tournament")
    topics = {name: TOPICS[name] for name in offered}
    return Story(reporter.tournament, reporter.news(topic), link, topics, topic)


def _of_round(request: HttpRequest, pk: str) -> Story:
    tournament, round_ = _round(request, pk)
    return Story(
        tournament, Reporter(tournament).of_round(round_), outside_url(tournament, "matches")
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
    context = {
        "story": story,
        "text": as_text(story.news, story.link),
        "picture": reverse(f"public:{kind}_picture", args=[pk], query={"topic": story.topic}),
        "file_name": f"{slugify(f'{story.news.title} {story.news.heading}') or 'briscola'}.png",
        "back": reverse(f"public:{kind}", args=[pk]),
    }
    return _marked(render(request, "sharing/public/share.html", context), story)


@require_safe
@never_cache
def picture(request: HttpRequest, pk: str, kind: str) -> HttpResponse:
    story = STORIES[kind](request, pk)
    return _marked(HttpResponse(as_picture(story.news), "image/png"), story)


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
