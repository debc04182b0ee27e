"""Public pages are rendered once for each change, however many people are watching."""

import gzip
import hashlib
import threading
import time
from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.http import parse_etags
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from tournaments.addresses import site_origin
from tournaments.models import Tournament
from tournaments.views.public.shortcut import RepeatableResponse
from tournaments.views.public.visibility import MembersOnly, mark_unlisted, require_member

Subject = TypeVar("Subject")

HEADERS = {
    # Browsers always ask again; a proxy may answer a crowd by itself for a second.
    "Cache-Control": "public, max-age=0, s-maxage=1, must-revalidate",
    # The only cookie that matters is the reader's choice of language.
    "Vary": "Accept-Encoding, Accept-Language, Cookie",
}
MEMBERS_HEADERS = {**HEADERS, "Cache-Control": "private, no-store"}

MOST_PAGES = 1000
# A page that a crowd is waiting for rests for this many times the CPU time of its render.
REST_FACTOR = 8


class Page(NamedTuple):
    etag: str
    compressed: bytes


class CachedPage:
    """One address's latest page. While a new one is rendered, readers get the one before."""

    def __init__(self) -> None:
        self.page: Page | None = None
        self.rendering = threading.Lock()
        self.crowded = False
        self.rests_until = 0.0

    def get(self, etag: str, render: Callable[[], Page]) -> Page:
        page = self.page
        if page and (page.etag == etag or time.monotonic() < self.rests_until):
            return page
        if page and self.rendering.locked():
            self.crowded = True
            return page
        with self.rendering:
            if self.page and self.page is not page:  # rendered while this reader waited
                return self.page
            self.crowded, started = False, time.thread_time()
            self.page = render()
            cost = time.thread_time() - started
            # Or a stream of results would leave the process no time for anything else.
            self.rests_until = time.monotonic() + REST_FACTOR * cost if self.crowded else 0
            return self.page


@lru_cache(maxsize=MOST_PAGES)
def _cached_page(key: str) -> CachedPage:
    return CachedPage()


def live_page(
    find: Callable[[str], tuple[Subject, str]],
    circumstances: Callable[[HttpRequest], object] | None = None,
) -> Callable[[Callable[[HttpRequest, Subject], TemplateResponse]], Callable[..., HttpResponse]]:
    """Cache a view's bytes, and answer 304 to a reader who has them already.

    `find` turns the id in the URL into what the page is about, and a stamp that changes whenever
    the page would. The view may use nothing of the request but its address, its language and
    what `circumstances` returns. A private tournament's page is made anew for each member.
    """

    def decorate(
        view: Callable[[HttpRequest, Subject], TemplateResponse],
    ) -> Callable[..., HttpResponse]:
        @require_safe
        @wraps(view)
        def cached_view(request: HttpRequest, pk: str) -> HttpResponse:
            try:
                (subject, stamp), shared = find(pk), True
            except MembersOnly as private:
                require_member(request, private.club_id)
                subject, stamp, shared = private.subject, private.stamp, False
            # A page names its own host, which must not reach a reader who came by another.
            key = f"{get_language()}:{site_origin(request)}{request.path}"
            etag = _etag(key, f"{stamp}:{circumstances and circumstances(request)}")
            known = parse_etags(request.headers.get("If-None-Match", ""))
            render = partial(_render, etag, partial(view, request, subject))
            if etag in known:
                page = Page(etag, b"")
            else:
                page = _cached_page(key).get(etag, render) if shared else render()

            about = subject[0] if isinstance(subject, tuple) else subject
            response = HttpResponse()
            if isinstance(about, Tournament):
                if shared and not circumstances:
                    response = RepeatableResponse(about, is_current=page.etag == etag)
                mark_unlisted(response, about)
            for name, value in (HEADERS if shared else MEMBERS_HEADERS).items():
                response[name] = value
            return _fill(response, page, request, unchanged=page.etag in known)

        return cached_view

    return decorate


def _etag(key: str, stamp: str) -> str:
    digest = hashlib.blake2s(f"{settings.RELEASE}:{key}:{stamp}".encode(), digest_size=10)
    return f'W/"{digest.hexdigest()}"'


def _render(etag: str, view: Callable[[], TemplateResponse]) -> Page:
    response = view()
    response.context_data = {**(response.context_data or {}), "etag": etag}
    return Page(etag, gzip.compress(response.render().content, compresslevel=6))


def _fill(
    response: HttpResponse, page: Page, request: HttpRequest, *, unchanged: bool
) -> HttpResponse:
    response["ETag"] = page.etag
    if unchanged:
        response.status_code = 304
    elif "gzip" in request.headers.get("Accept-Encoding", ""):
        response.content, response["Content-Encoding"] = page.compressed, "gzip"
    else:
        response.content = gzip.decompress(page.compressed)
    return response
