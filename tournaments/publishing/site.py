"""A static site, made by asking the live views for their pages as an anonymous visitor."""

import time
import zipfile
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from io import RawIOBase
from typing import Any, Self
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse, QueryDict, StreamingHttpResponse
from django.template.response import TemplateResponse
from django.urls import resolve, reverse
from django.utils.text import slugify
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _

from tournaments.addresses.selectors import file_of
from tournaments.models import Club, Tournament
from tournaments.publishing import contents
from tournaments.publishing.pages import FRONT_PAGE, asset, next_page, standalone
from tournaments.web.files import download_headers
from tournaments.web.refusals import Conflict

# Public routes by name. Only its own tournament's pages link to a round, a match or a draw.
IN_EVERY_SITE = {"rules", "round", "round_calendar", "match", "match_calendar", "draw"}
OF_A_TOURNAMENT = {"tournament", "tournament_calendar", "tournament_pdf", "bracket", "regulation"}
OF_A_TOURNAMENT.update(contents.FOLLOW_EVERY_RESULT)
OF_A_CLUB = {"club", "ratings", "honours", "season", "player"}

PIECE = 64 * 1024

# The zips that this process is making, by their club or tournament.
percent_done: dict[str, int] = {}


class Visit(HttpRequest):
    exported = True  # templates leave out what needs a server, and views keep no copy

    def __init__(self, address: str) -> None:
        super().__init__()
        parts = urlsplit(address)
        self.method, self.user = "GET", AnonymousUser()
        self.path = self.path_info = parts.path
        self.GET = QueryDict(parts.query)


def _live_view(address: str) -> HttpResponse:
    route = resolve(urlsplit(address).path)
    response: HttpResponse = route.func(Visit(address), **route.kwargs)
    return response


class Site:
    def __init__(self, front: str, sections: list[contents.Section], routes: set[str]) -> None:
        self.sections, self._front, self._routes = sections, front, routes
        self._tournaments = {section.name for section in sections}
        self._file_for = cache(self._find_file)  # each page repeats most of the last one's links

    @classmethod
    def of_club(cls, club: Club) -> Self:
        front = reverse("public:club", args=[club.pk])
        return cls(front, contents.club_sections(club), IN_EVERY_SITE | OF_A_CLUB)

    @classmethod
    def of_tournament(cls, tournament: Tournament) -> Self:
        if tournament.visibility == Tournament.Visibility.PRIVATE:
            message = _("A private tournament has no public pages. Change who can see it first.")
            raise Conflict.because("private", message)
        front = reverse("public:tournament", args=[tournament.pk])
        return cls(front, contents.tournament_sections(tournament), IN_EVERY_SITE)

    def files_of(self, page: contents.Page) -> dict[str, bytes]:
        """A long list makes several. A page that has just been hidden or deleted makes none."""
        if (first := page.address).startswith(settings.STATIC_URL):
            return {file_of(first): asset(first)}
        files = {}
        address: str | None = first
        while address and (own := self._file_for(address)):
            try:
                response = page.view(Visit(address)) or _live_view(address)
            except Http404:
                break
            if not isinstance(response, TemplateResponse):  # a calendar, a PDF or a redirect
                return {own: response.content} if response.status_code == 200 else {}
            html = response.rendered_content
            files[own] = standalone(html, address, own, self._file_for).encode()
            address = next_page(html, address)
        return files

    def _find_file(self, address: str) -> str | None:
        if address in ("/", self._front, f"{self._front}?page=1"):
            return FRONT_PAGE
        route = resolve(urlsplit(address).path)
        name = route.view_name.removeprefix("public:")
        is_ours = name in OF_A_TOURNAMENT and route.kwargs["pk"] in self._tournaments
        return file_of(address) if is_ours or name in self._routes else None


def site_download(subject: Club | Tournament) -> StreamingHttpResponse:
    """A zip that is sent as it is made."""
    site = Site.of_club(subject) if isinstance(subject, Club) else Site.of_tournament(subject)
    headers = download_headers(f"{slugify(subject.name) or 'briscola'}.zip")
    pieces = _zipped(site, _reporting_progress(site, subject.pk), get_language())
    return StreamingHttpResponse(pieces, "application/zip", headers=headers)


def _reporting_progress(site: Site, pk: str) -> Iterator[contents.Page]:
    try:
        percent_done[pk] = 0
        waiting = deque(page for section in site.sections for page in section.pages())
        total = len(waiting)
        while waiting:
            percent_done[pk] = 100 * (total - len(waiting)) // total
            yield waiting.popleft()  # and with the last of them goes what their section has read
    finally:
        percent_done.pop(pk, None)


class _Outbox(RawIOBase):
    """It cannot seek, so zipfile never goes back to what has been sent."""

    def __init__(self) -> None:
        self.unsent = bytearray()

    def write(self, data: Any) -> int:
        self.unsent += data
        return len(data)

    def take(self) -> bytes:
        taken, self.unsent = self.unsent, bytearray()
        return bytes(taken)


def _zipped(site: Site, pages: Iterable[contents.Page], language: str | None) -> Iterator[bytes]:
    outbox = _Outbox()
    with override(language), zipfile.ZipFile(outbox, "w") as archive:
        for page in pages:
            for path, content in site.files_of(page).items():
                entry = zipfile.ZipInfo(path, time.localtime()[:6])
                entry.external_attr = 0o100644 << 16  # so that a web server may read it
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=3)
            if len(outbox.unsent) > PIECE:
                yield outbox.take()
    yield outbox.take()
