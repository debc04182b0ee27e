"""Middleware for the whole site."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from tournaments.management.gateway import LARGEST_BODY
from tournaments.web.errors import api_problem, is_for_api

View = Callable[[HttpRequest], HttpResponseBase]
FORM = "application/x-www-form-urlencoded"


def content_security_policy(get_response: View) -> View:
    """One fixed policy, with no nonce, so that it also fits a cached page."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response

    return middleware


def drop_damaged_cookies(get_response: View) -> View:
    """PostgreSQL refuses to look up a session whose key holds a NUL."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        request.COOKIES = {name: text for name, text in request.COOKIES.items() if "\0" not in text}
        return get_response(request)

    return middleware


def limit_bodies(get_response: View) -> View:
    """A ceiling on every request's body, applied before anything parses or stores it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        return _too_large(request) if _length(request) > _limit(request) else get_response(request)

    return middleware


def _limit(request: HttpRequest) -> int:
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE if request.content_type == FORM else LARGEST_BODY


def _length(request: HttpRequest) -> int:
    try:
        return int(request.META.get("CONTENT_LENGTH", ""))
    except ValueError:
        return 0


def _too_large(request: HttpRequest) -> HttpResponse:
    if is_for_api(request):
        return api_problem(413, "too-large", _("The request is too large."))
    return HttpResponse(render_to_string("413.html"), status=413)
