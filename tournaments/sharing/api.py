"""The news as a text and as a picture, and appointments for a phone's calendar."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.addresses.selectors import outside_url
from tournaments.models import Match, Round, Season, Tournament
from tournaments.play.matches.cards import match_card
from tournaments.sharing import appointments
from tournaments.sharing.appointments import Appointment, calendar_file
from tournaments.sharing.news import News, as_picture, as_text
from tournaments.sharing.selectors import TOPICS, Reporter, season_news
from tournaments.web.api.endpoints import ANYONE, get, read_query
from tournaments.web.files import attachment
from tournaments.web.refusals import Conflict

FRESH = {"Cache-Control": "private, no-store"}


class TopicQuery(serializers.Serializer[Any]):
    topic = serializers.ChoiceField(
        list(TOPICS), default="", help_text="By default, or if it has nothing to say, the freshest."
    )


def _download(route: str, media_type: str, **declared: Any) -> Callable[[Any], Any]:
    return get(route, {(200, media_type): OpenApiTypes.BINARY}, needs=ANYONE, **declared)


@_download("tournaments/<slug:pk>/summary.txt", "text/plain", query=TopicQuery)
def get_tournament_text(request: Request, tournament: Tournament) -> HttpResponse:
    """To paste into a chat. Names are as the public sees them."""
    news = Reporter(tournament).news(**read_query(request, TopicQuery))
    return _text(news, outside_url(tournament, "tournament"))


@_download("tournaments/<slug:pk>/summary.png", "image/png", query=TopicQuery)
def get_tournament_picture(request: Request, tournament: Tournament) -> HttpResponse:
    """1,080 pixels wide. It shows the pairings only if they are asked for."""
    reporter, topic = Reporter(tournament), read_query(request, TopicQuery)["topic"]
    return _picture(reporter.news(topic or reporter.topic_of_a_picture))


@_download("rounds/<slug:pk>/summary.txt", "text/plain")
def get_round_text(request: Request, round_: Round) -> HttpResponse:
    """Its pairings, and its results so far."""
    tournament = round_.stage.tournament
    return _text(Reporter(tournament).of_round(round_), outside_url(tournament, "matches"))


@_download("rounds/<slug:pk>/summary.png", "image/png")
def get_round_picture(request: Request, round_: Round) -> HttpResponse:
    """Its pairings, and its results so far."""
    return _picture(Reporter(round_.stage.tournament).of_round(round_))


@_download("seasons/<slug:pk>/summary.txt", "text/plain")
def get_season_text(request: Request, season: Season) -> HttpResponse:
    """The top of its table."""
    return _text(season_news(season), outside_url(season, "season"))


@_download("seasons/<slug:pk>/summary.png", "image/png")
def get_season_picture(request: Request, season: Season) -> HttpResponse:
    """The top of its table."""
    return _picture(season_news(season))


@_download("tournaments/<slug:pk>/calendar.ics", "text/calendar", also=[409])
def get_tournament_appointment(request: Request, tournament: Tournament) -> HttpResponse:
    """It needs a date."""
    return _calendar(appointments.of_tournament(tournament))


@_download("rounds/<slug:pk>/calendar.ics", "text/calendar", also=[409])
def get_round_appointment(request: Request, round_: Round) -> HttpResponse:
    """It needs a date."""
    return _calendar(appointments.of_round(round_.stage.tournament, round_))


@_download("matches/<slug:pk>/calendar.ics", "text/calendar", also=[409])
def get_match_appointment(request: Request, match: Match) -> HttpResponse:
    """It needs a date of its own, or its round does."""
    return _calendar(appointments.of_match(match.stage.tournament, match_card(match)))


def _text(news: News, link: str) -> HttpResponse:
    return HttpResponse(as_text(news, link), "text/plain; charset=utf-8", headers=FRESH)


def _picture(news: News) -> HttpResponse:
    return HttpResponse(as_picture(news), "image/png", headers=FRESH)


def _calendar(appointment: Appointment | None) -> HttpResponse:
    if appointment is None:
        raise Conflict.because("no-date", _("It has no date yet."))
    return attachment(*calendar_file(appointment))
