"""Public pages are rendered once for each change, however many people are watching."""

import gzip
import hashlib
import threading
from collections.abc import Callable
from functools import partial, wraps
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from tournaments.addresses import site_origin
from tournaments.models import Tournament
from tournaments.views.public.visibility import MembersOnly, mark_unlisted, require_member

Subject = TypeVar("Subject")

HEADERS = {
    # Browsers always ask again; a proxy may answer a crowd by itself for a second.
    "Cache-Control": "public, max-age=0, s-maxage=1, must-revalidate",
    # The only cookie that matters is the reader's choice of language.
    "Vary": "Accept-Encoding, Accept-Language, Cookie",
}
MEMBERS_HEADERS = {**HEADERS, "Cache-Control": "private, no-store"}

_pages = LocMemCache("public-pages", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 1000}})
# Pages share these by hash, so that a slow page seldom holds up another.
_render_locks = [threading.Lock() for _ in range(64)]


class Page(NamedTuple):
    etag: str
    compressed: bytes


def live_page(
    find: Callable[[str], tuple[Subject, str]],
    circumstances: Callable[[HttpRequest], object] = lambda request: "",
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
            etag = _etag(key, f"{stamp}:{circumstances(request)}")
            response = get_conditional_response(request, etag=etag)
            if response is None:
                draw = partial(view, request, subject)
                response = _respond(
                    request, _page(key, etag, draw) if shared else _render(etag, draw)
                )
            for name, value in {**(HEADERS if shared else MEMBERS_HEADERS), "ETag": etag}.items():
                response[name] = value
            about = subject[0] if isinstance(subject, tuple) else subject
            return mark_unlisted(response, about) if isinstance(about, Tournament) else response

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
        page = _render(etag, view)
        _pages.set(key, page)
        return page


def _render(etag: str, view: Callable[[], TemplateResponse]) -> Page:
    response = view()
    response.context_data = {**(response.context_data or {}), "etag": etag}
    return Page(etag, gzip.compress(response.render().content, compresslevel=6))


def _stored(key: str, etag: str) -> Page | None:
    page: Page | None = _pages.get(key)
    return page if page and page.etag == etag else None


def _respond(request: HttpRequest, page: Page) -> HttpResponse:
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(page.compressed, headers={"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(page.compressed))
