"""Public pages are rendered once for each change, however many people are watching."""

import gzip
import hashlib
import threading
from collections.abc import Callable
from functools import wraps
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from tournaments.addresses import site_origin

Subject = TypeVar("Subject")

HEADERS = {
    # Browsers always ask again; a proxy may answer a crowd by itself for a second.
    "Cache-Control": "public, max-age=0, s-maxage=1, must-revalidate",
    # The only cookie that matters is the reader's choice of language.
    "Vary": "Accept-Encoding, Accept-Language, Cookie",
}

_pages = LocMemCache("public-pages", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 1000}})
# Pages share these by hash, so that a slow page seldom holds up another.
_render_locks = [threading.Lock() for _ in range(64)]


class Page(NamedTuple):
    etag: str
    compressed: bytes


def live_page(
    find: Callable[[str], tuple[Subject, str]],
) -> Callable[[Callable[[HttpRequest, Subject], TemplateResponse]], Callable[..., HttpResponse]]:
    """Cache a view's bytes, and answer 304 to a reader who has them already.

    `find` turns the id in the URL into what the page is about, and a stamp that changes whenever
    the page would. The view may use nothing of the request but its address and language.
    """

    def decorate(
        view: Callable[[HttpRequest, Subject], TemplateResponse],
    ) -> Callable[..., HttpResponse]:
        @require_safe
        @wraps(view)
        def cached_view(request: HttpRequest, pk: str) -> HttpResponse:
            subject, stamp = find(pk)
            # A page names its own host, which must not reach a reader who came by another.
            key = f"{get_language()}:{site_origin(request)}{request.path}"
            etag = _etag(key, stamp)
            response = get_conditional_response(request, etag=etag)
            if response is None:
                page = _page(key, etag, lambda: view(request, subject))
                response = _respond(request, page)
            for name, value in {**HEADERS, "ETag": etag}.items():
                response[name] = value
            return response

        return cached_view

    return decorate


def _etag(key: str, stamp: str) -> str:
    digest = hashlib.blake2s(f"{settings.RELEASE}:{key}:{stamp}".encode(), digest_size=10)
    return f'W/"{digest.hexdigest()}"'


def _page(key: str, etag: str, view: Callable[[], TemplateResponse]) -> Page:
    if page := _stored(key, etag):
        return page
    with _render_locks[hash(key) % len(_render_locks)]:
        # Whoever held the lock may have been rendering this very page.
        if page := _stored(key, etag):
            return page
        response = view()
        response.context_data = {**(response.context_data or {}), "etag": etag}
        page = Page(etag, gzip.compress(response.render().content, compresslevel=6))
        _pages.set(key, page)
        return page


def _stored(key: str, etag: str) -> Page | None:
    page: Page | None = _pages.get(key)
    return page if page and page.etag == etag else None


def _respond(request: HttpRequest, page: Page) -> HttpResponse:
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(page.compressed, headers={"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(page.compressed))
