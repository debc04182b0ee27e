"""Answers a crowd's requests for an unchanged public page, ahead of all other middleware.

It repeats the last full answer to the same request, headers and all, once one query has shown
that the tournament is as it was then. Anything else goes the long way.
"""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from tournaments.models import Tournament

View = Callable[[HttpRequest], HttpResponseBase]

MOST_BYTES = 32_000_000
BYTES_OF_HEADERS = 2000
# A tournament that is behind, or a page being redrawn, needs another look soon.
UNSETTLED_SECONDS = 0.5
# Raw, since building it with the ORM would take longer than all the rest of the answer.
UNCHANGED = (
    f"SELECT 1 FROM {Tournament._meta.db_table} "
    "WHERE id = %s AND version = %s AND synced_version = %s AND synced_at = %s"
)
VARYING = ("HTTP_HOST", "HTTP_X_FORWARDED_PROTO", "HTTP_ACCEPT_LANGUAGE", "HTTP_ACCEPT_ENCODING")


class RepeatableResponse(HttpResponse):
    """The same for every reader, for as long as `tournament` stays as it is."""

    def __init__(self, tournament: Tournament, *, is_current: bool) -> None:
        super().__init__()
        self.tournament, self.is_current = tournament, is_current


@dataclass(slots=True)
class Answer:
    state: tuple[object, ...] | None  # None for a page that was already out of date
    good_until: float
    status: int
    headers: dict[str, str]
    content: bytes
    confirmed_at: float = -inf
    checking: threading.Lock = field(default_factory=threading.Lock)


def answer_unchanged_pages(get_response: View) -> View:
    answers: dict[tuple[object, ...], Answer] = {}
    stored_bytes = 0

    def middleware(request: HttpRequest) -> HttpResponseBase:
        nonlocal stored_bytes
        if request.method != "GET":
            return get_response(request)
        key = (
            request.path,
            request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME),
            request.META.get("HTTP_IF_NONE_MATCH"),
            *map(request.META.get, VARYING),
        )
        if (answer := answers.get(key)) and _still_holds(answer):
            return HttpResponse(answer.content, status=answer.status, headers=answer.headers)
        response = get_response(request)
        if isinstance(response, RepeatableResponse) and not response.cookies:
            stored_bytes += len(response.content) + len(repr(key)) + BYTES_OF_HEADERS
            if stored_bytes > MOST_BYTES:
                answers.clear()
                stored_bytes = 0
            answers[key] = _remembered(response)
        return response

    return middleware


def _remembered(response: RepeatableResponse) -> Answer:
    tournament = response.tournament
    synced_at = connection.ops.adapt_datetimefield_value(tournament.synced_at)
    state = (tournament.pk, tournament.version, tournament.synced_version, synced_at)
    settled = response.is_current and not tournament.pending
    return Answer(
        state=state if response.is_current else None,
        good_until=inf if settled else time.monotonic() + UNSETTLED_SECONDS,
        status=response.status_code,
        headers=dict(response.headers),
        content=response.content,
    )


def _still_holds(answer: Answer) -> bool:
    arrived = time.monotonic()
    if arrived > answer.good_until:
        return False
    if answer.state is None:
        return True  # amid a stream of results, a newer one would not bring a newer page
    # Readers who queue behind one query share the next, which began after they all arrived.
    with answer.checking:
        if answer.confirmed_at > arrived:
            return True
        began = time.monotonic()
        if began < answer.good_until and _unchanged(answer.state):
            answer.confirmed_at = began
            return True
        answer.good_until = -inf
        return False


def _unchanged(state: tuple[object, ...]) -> bool:
    # The query itself tests the connection, and a test before it would double the round trips.
    connection.health_check_done = True
    try:
        with connection.cursor() as cursor:
            cursor.execute(UNCHANGED, state)  # type: ignore[arg-type]
            return cursor.fetchone() is not None
    except Error:
        connection.close()
        return False  # the long way round connects again, or says what is wrong
