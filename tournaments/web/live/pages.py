"""Public pages are rendered once for each change, however many people are watching."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from tournaments.models import Tournament
from tournaments.web.live.answers import unshared
from tournaments.web.live.kept import Address, LiveResponse, address_key, addresses
from tournaments.web.live.visibility import MembersOnly, mark_unlisted, require_member

Subject = TypeVar("Subject")

HEADERS = {
    # Browsers always ask again; a proxy may answer a crowd by itself for a second.
    "Cache-Control": "public, max-age=0, s-maxage=1, must-revalidate",
    # The only cookie that matters is the reader's choice of language.
    "Vary": "Accept-Encoding, Accept-Language, Cookie",
}
MEMBERS_HEADERS = {**HEADERS, "Cache-Control": "private, no-store"}


def live_page(
    find: Callable[[str], tuple[Subject, object]],
    circumstances: Callable[[HttpRequest], object] | None = None,
) -> Callable[[Callable[..., TemplateResponse]], Callable[..., HttpResponse]]:
    """Keep a view's page until it changes, and send a reader only what they lack.

    `find` turns the id in the URL into what the page is about, and a stamp that changes whenever
    the page would. The view may use nothing of the request but its path, its host, its language
    and what `circumstances` returns.
    """

    def decorate(view: Callable[..., TemplateResponse]) -> Callable[..., HttpResponse]:
        @unshared()
        @require_safe
        @wraps(view)
        def cached_view(request: HttpRequest, pk: str, **more: Any) -> HttpResponse:
            try:
                (subject, stamp), shared = find(pk), True
            except MembersOnly as private:
                require_member(request, private.club_id)
                subject, stamp, shared = private.subject, private.stamp, False
            if hasattr(request, "exported"):  # for a static site
                return view(request, subject, **more)
            if circumstances:
                stamp = (stamp, circumstances(request))
            address = addresses.setdefault(address_key(request, shared=shared), Address())
            page = address.page_at(stamp, lambda: view(request, subject, **more))
            response = LiveResponse(
                address, page.reply(request, HEADERS if shared else MEMBERS_HEADERS)
            )
            about = subject[0] if isinstance(subject, tuple) else subject
            if isinstance(about, Tournament):
                mark_unlisted(response, about)
            return response

        return cached_view

    return decorate


def is_first_page(request: HttpRequest) -> bool:
    return "page" not in request.GET


def live_first_page(
    find: Callable[[str], tuple[Any, str]],
) -> Callable[[Callable[..., TemplateResponse]], Callable[..., HttpResponse]]:
    """`live_page` for a long list. Its other pages do not update by themselves."""

    def decorate(view: Callable[..., TemplateResponse]) -> Callable[..., HttpResponse]:
        live = live_page(find)(view)

        @unshared(is_first_page)
        @require_safe
        @wraps(view)
        def any_page(request: HttpRequest, pk: str) -> HttpResponse:
            return live(request, pk) if is_first_page(request) else view(request, find(pk)[0])

        return any_page

    return decorate
