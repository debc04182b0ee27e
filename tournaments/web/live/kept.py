"""The latest page at each address, and how an unchanged one is sent ahead of all other work.

The server reads this before models can load.
"""

import gzip
import threading
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.response import TemplateResponse
from django.utils.translation import get_language_from_request

from tournaments.web.caches import StampedCache
from tournaments.web.live import parts

View = Callable[[HttpRequest], HttpResponseBase]

# In the WSGI environment: `time.perf_counter()` before the request waited for a thread.
ARRIVED = "briscola.arrived"
BODY_HEADERS = {"Content-Encoding", "Content-Length"}


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes = b""


@dataclass(frozen=True, eq=False)
class Page:
    stamp: Any  # one with `holds()` can be checked without the view
    digest: str
    compressed: bytes
    # Compressed too, by the digest of the page that the reader has.
    changes: StampedCache[bytes] = field(default_factory=lambda: StampedCache(50))

    def reply(self, request: HttpRequest, headers: dict[str, str]) -> Reply:
        """Give the reader nothing, what has changed or the whole page, by what they have."""
        headers = headers | {"ETag": f'W/"{self.digest}"'}
        has = request.GET.get("has", "")
        if has == self.digest or headers["ETag"] in request.META.get("HTTP_IF_NONE_MATCH", ""):
            return Reply(204 if has == self.digest else 304, headers)
        body = self._changes_since(has) if has and parts.is_known(has) else self.compressed
        if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            headers["Content-Encoding"] = "gzip"
        else:
            body = gzip.decompress(body)
        return Reply(200, headers | {"Content-Length": str(len(body))}, body)

    def _changes_since(self, digest: str) -> bytes:
        if known := self.changes.get(digest):
            return known
        html = gzip.decompress(self.compressed).decode()
        return self.changes.put(digest, _compress(parts.without_parts_of(digest, html)))


@dataclass
class Address:
    """One address in one language, with its latest page."""

    page: Page | None = None
    # Those of the last full answer, for `answer_unchanged_pages`.
    headers: dict[str, str] = field(default_factory=dict)
    rendering: threading.Lock = field(default_factory=threading.Lock)

    def page_at(self, stamp: object, view: Callable[[], TemplateResponse]) -> Page:
        if self.page and self.rendering.locked():
            return self.page  # the one before, so that a crowd does not queue behind a render
        with self.rendering:
            if self.page is None or self.page.stamp != stamp:
                response = view()
                response.context_data = {**(response.context_data or {}), "live": True}
                html, digest = parts.published(response.rendered_content)
                self.page = Page(stamp, digest, _compress(html))
            return self.page


class LiveResponse(HttpResponse):
    def __init__(self, address: Address, reply: Reply) -> None:
        super().__init__(reply.body, status=reply.status, headers=reply.headers)
        self.address = address


addresses: StampedCache[Address] = StampedCache(1000)


def address_key(request: HttpRequest, *, shared: bool = True) -> Hashable:
    # A page names its own host, which must not reach a reader who came by another.
    origin = request.scheme, request.META.get("HTTP_HOST")
    return origin, request.path, get_language_from_request(request), shared


def kept_for(request: HttpRequest) -> tuple[Address, Page] | None:
    """A page that anyone may be sent for as long as its stamp holds."""
    address = addresses.get(address_key(request)) if request.method == "GET" else None
    if address and address.headers and (page := address.page) and hasattr(page.stamp, "holds"):
        return address, page
    return None


def answer_unchanged_pages(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if kept := kept_for(request):
            address, page = kept
            if address.rendering.locked() or page.stamp.holds():
                return LiveResponse(address, page.reply(request, address.headers))
        response = get_response(request)
        if isinstance(response, LiveResponse):
            response.address.headers = {
                name: value for name, value in response.items() if name not in BODY_HEADERS
            }
        return response

    return middleware


def claims_an_account(environ: Mapping[str, Any]) -> bool:
    """The API knows a member by a token, and the pages by a cookie. Neither is checked here."""
    if environ["PATH_INFO"].startswith("/api/"):
        return bool(environ.get("HTTP_AUTHORIZATION", "").lower().startswith("token "))
    return f"{settings.SESSION_COOKIE_NAME}=" in environ.get("HTTP_COOKIE", "")


def _compress(html: str) -> bytes:
    return gzip.compress(html.encode(), compresslevel=3)
