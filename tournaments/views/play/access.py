"""Letting a phone in: the link's key is exchanged once for a cookie of that entrant's path."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from tournaments.models import Entrant
from tournaments.selectors.room.links import entrant_path, linked_entrant

COOKIE = "briscola_link_key"
COOKIE_AGE = timedelta(days=365)
LINK_IS_DEAD = 410  # a 403 is left to mean a stale CSRF token, which the page can mend


def with_link(view: Callable[[HttpRequest, Entrant], HttpResponse]) -> Callable[..., HttpResponse]:
    """Give the view its entrant, or else show the page that opens a link or says it is dead."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, pk: str) -> HttpResponse:
        entrant = linked_entrant(pk, request.COOKIES.get(COOKIE, ""))
        by_script = request.method == "POST" or "seen" in request.GET
        if entrant and entrant.pk == pk:
            response = view(request, entrant)
        elif entrant and not by_script:  # drawn into a team; a page that is open reloads first
            response = redirect(entrant_path(entrant.pk, entrant.link_key))
        else:
            dead = COOKIE in request.COOKIES
            status = LINK_IS_DEAD if dead or by_script else 200
            response = render(request, "table/link.html", {"pk": pk, "dead": dead}, status=status)
        response["X-Robots-Tag"] = "noindex"
        response["Referrer-Policy"] = "same-origin"
        return response

    return guarded


@require_POST
@never_cache
@sensitive_post_parameters("key")
def open_link(request: HttpRequest, pk: str) -> HttpResponse:
    key = request.POST.get("key", "")
    if linked_entrant(pk, key) is None:
        return HttpResponse(status=LINK_IS_DEAD)
    response = HttpResponse(status=204)
    response.set_cookie(
        COOKIE,
        key,
        max_age=COOKIE_AGE,
        path=reverse("play:page", args=[pk]),
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response
