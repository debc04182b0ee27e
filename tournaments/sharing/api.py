"""The news as a text, as pictures and as a PDF, and appointments for a phone's calendar."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.addresses.selectors import outside_url
from tournaments.models import Entrant, Match, Round, Season, Tournament
from tournaments.play.matches.cards import match_card
from tournaments.sharing import appointments
from tournaments.sharing.albums import Album
from tournaments.sharing.appointments import Appointment, calendar_file
from tournaments.sharing.article import article
from tournaments.sharing.news import News, as_text
from tournaments.sharing.selectors import TOPICS, Reporter, season_news
from tournaments.web.api.endpoints import ANYONE, get, read_query
from tournaments.web.files import attachment
from tournaments.web.refusals import Conflict

FRESH = {"Cache-Control": "private, no-store"}


class TopicQuery(serializers.Serializer[Any]):
    topic = serializers.ChoiceField(
        list(TOPICS), default="", help_text="By default, or if it has nothing to say, the freshest."
    )


class PictureQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(
        min_value=1, default=1, help_text="The header Picture-Count says how many there are."
    )


class TopicPictureQuery(TopicQuery, PictureQuery):
    pass


def _download(route: str, media_type: str, **declared: Any) -> Callable[[Any], Any]:
    return get(route, {(200, media_type): OpenApiTypes.BINARY}, needs=ANYONE, **declared)


@_download("tournaments/<slug:pk>/summary.txt", "text/plain", query=TopicQuery)
def get_tournament_text(request: Request, tournament: Tournament) -> HttpResponse:
    """To paste into a chat. Names are as the public sees them."""
    news = Reporter(tournament).news(**read_query(request, TopicQuery))
    return _text(news, outside_url(tournament, "tournament"))


@_download("tournaments/<slug:pk>/summary.png", "image/png", query=TopicPictureQuery)
def get_tournament_picture(request: Request, tournament: Tournament) -> HttpResponse:
    """1,080 pixels wide. It shows the pairings only if they are asked for."""
    return _picture(request, _drawn_news(request, tournament))


@_download("tournaments/<slug:pk>/summary.pdf", "application/pdf", query=TopicQuery, also=[409])
def get_tournament_pdf(request: Request, tournament: Tournament) -> HttpResponse:
    """All the pictures, one to a page."""
    return _pdf(_drawn_news(request, tournament))


@get("tournaments/<slug:pk>/article.txt", {(200, "text/plain"): OpenApiTypes.BINARY}, also=[409])
def get_article(request: Request, tournament: Tournament) -> HttpResponse:
    """A few sentences for the local paper. Names are as the public sees them."""
    if not (text := article(tournament)):
        raise Conflict.because("not-finished", _("The tournament is not finished yet."))
    return HttpResponse(text + "\n", "text/plain; charset=utf-8", headers=FRESH)


@_download("rounds/<slug:pk>/summary.txt", "text/plain")
def get_round_text(request: Request, round_: Round) -> HttpResponse:
    """Its pairings, and its results so far."""
    tournament = round_.stage.tournament
    return _text(Reporter(tournament).of_round(round_), outside_url(tournament, "matches"))


@_download("rounds/<slug:pk>/summary.png", "image/png", query=PictureQuery)
def get_round_picture(request: Request, round_: Round) -> HttpResponse:
    """Its pairings, and its results so far."""
    return _picture(request, Reporter(round_.stage.tournament, drawn=True).of_round(round_))


@_download("rounds/<slug:pk>/summary.pdf", "application/pdf", also=[409])
def get_round_pdf(request: Request, round_: Round) -> HttpResponse:
    """All the pictures, one to a page."""
    return _pdf(Reporter(round_.stage.tournament, drawn=True).of_round(round_))


@_download("seasons/<slug:pk>/summary.txt", "text/plain")
def get_season_text(request: Request, season: Season) -> HttpResponse:
    """Its table."""
    return _text(season_news(season), outside_url(season, "season"))


@_download("seasons/<slug:pk>/summary.png", "image/png", query=PictureQuery)
def get_season_picture(request: Request, season: Season) -> HttpResponse:
    """Its table."""
    return _picture(request, season_news(season))


@_download("seasons/<slug:pk>/summary.pdf", "application/pdf", also=[409])
def get_season_pdf(request: Request, season: Season) -> HttpResponse:
    """All the pictures, one to a page."""
    return _pdf(season_news(season))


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


@_download("entrants/<slug:pk>/calendar.ics", "text/calendar")
def get_entrant_appointments(request: Request, entrant: Entrant) -> HttpResponse:
    """All its matches that have a date, to download or to subscribe to."""
    return attachment(*appointments.entrant_calendar_file(entrant.tournament, entrant.pk))


def _text(news: News, link: str) -> HttpResponse:
    return HttpResponse(as_text(news, link), "text/plain; charset=utf-8", headers=FRESH)


def _drawn_news(request: Request, tournament: Tournament) -> News:
    reporter = Reporter(tournament, drawn=True)
    return reporter.news(read_query(request, TopicQuery)["topic"] or reporter.topic_of_a_picture)


def _picture(request: Request, news: News) -> HttpResponse:
    album = Album(news)
    picture = album.picture(read_query(request, PictureQuery)["page"])
    return HttpResponse(picture, "image/png", headers=FRESH | {"Picture-Count": len(album.pages)})


def _pdf(news: News) -> HttpResponse:
    album = Album(news)
    return attachment(f"{album.name}.pdf", album.pdf(), "application/pdf")


def _calendar(appointment: Appointment | None) -> HttpResponse:
    if appointment is None:
        raise Conflict.because("no-date", _("It has no date yet."))
    return attachment(*calendar_file(appointment))
