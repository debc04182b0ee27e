"""Whatever a visitor asks about a club or a tournament is made once, for all who ask.

That covers files, the API's answers and pages alike, with no word in the view.
"""

import gzip
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.urls import Resolver404, resolve
from django.utils.translation import get_language_from_request

from tournaments.web.caches import StampedCache
from tournaments.web.live.kept import ARRIVED, View, claims_an_account
from tournaments.web.live.stamps import STAMPS

AnyView = TypeVar("AnyView", bound=Callable[..., Any])

# A view sees no other parameter, since a chat adds one of its own to each reader's link.
PARAMETERS = ("by", "game", "page", "stage", "topic")


class Answer(NamedTuple):
    stamp: object
    begun: float
    headers: dict[str, str]
    body: bytes


@dataclass(eq=False)
class Question:
    """One address in one language, with its latest answer."""

    answer: Answer | None = None
    answering: threading.Lock = field(default_factory=threading.Lock)


_questions: StampedCache[Question] = StampedCache(100)

# Of answers as large as a long PDF, only the latest few are kept.
LARGE, MOST_LARGE = 2_000_000, 4
_large: deque[Question] = deque()


def unshared(
    when: Callable[[HttpRequest], bool] = lambda request: True,
) -> Callable[[AnyView], AnyView]:
    """For a view that keeps its own page, or whose answer is for one reader or one moment."""

    def mark(view: AnyView) -> AnyView:
        vars(view)["is_unshared"] = when
        return view

    return mark


def share_answers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        arrived = request.META.get(ARRIVED) or time.perf_counter()
        if not (read_stamp := _stamp_reader(request)):
            return get_response(request)
        takes_gzip = "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "")
        question = _questions.setdefault(_as_anyone_would_ask(request), Question())
        response: HttpResponseBase
        with question.answering:
            begun, answer = time.perf_counter(), question.answer
            # One begun after this visitor came will do, so results cannot keep a queue waiting.
            is_recent = answer and answer.begun > arrived
            stamp = None if is_recent else read_stamp()
            if answer and (is_recent or answer.stamp == stamp):
                response = HttpResponse(answer.body, headers=answer.headers)
            else:
                response, question.answer = get_response(request), None
                if isinstance(response, HttpResponse) and _is_for_anyone(response):
                    question.answer = Answer(stamp, begun, dict(response.items()), response.content)
                    if len(response.content) > LARGE:
                        _make_room_for(question)
        return response if takes_gzip else _uncompressed(response)

    return middleware


def _make_room_for(question: Question) -> None:
    _large.append(question)
    if len(_large) > MOST_LARGE and (oldest := _large.popleft()) not in _large:
        oldest.answer = None


def _stamp_reader(request: HttpRequest) -> Callable[[], object] | None:
    """None unless the request is a visitor's, for something that can be shared."""
    word = request.path_info.removeprefix("/api/v1").split("/")[1:2]
    if request.method not in ("GET", "HEAD") or not word or word[0] not in STAMPS:
        return None
    if claims_an_account(request.META):
        return None
    try:
        route = resolve(request.path_info)
    except Resolver404:
        return None
    is_unshared = getattr(route.func, "is_unshared", None)
    if is_unshared and is_unshared(request):
        return None
    return lambda: STAMPS[word[0]](route.kwargs.get("pk", ""))


def _as_anyone_would_ask(request: HttpRequest) -> tuple[object, ...]:
    """Take from the request what sets it apart from others like it, and give what is left."""
    query = QueryDict(mutable=True)
    query.update({name: request.GET[name] for name in PARAMETERS if name in request.GET})
    request.META |= {"QUERY_STRING": query.urlencode(), "HTTP_ACCEPT_ENCODING": "gzip"}
    request.GET = QueryDict(query.urlencode())
    origin = request.scheme, request.META.get("HTTP_HOST"), settings.PUBLIC_URL
    return origin, request.get_full_path(), get_language_from_request(request)


def _is_for_anyone(response: HttpResponse) -> bool:
    # What was read within a transaction may yet be rolled back.
    return response.status_code == 200 and not response.cookies and not connection.in_atomic_block


def _uncompressed(response: HttpResponseBase) -> HttpResponseBase:
    if isinstance(response, HttpResponse) and response.get("Content-Encoding") == "gzip":
        del response["Content-Encoding"]
        response.content = gzip.decompress(response.content)
        response["Content-Length"] = len(response.content)
    return response
