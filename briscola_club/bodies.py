"""A ceiling on every request's body, applied before anything parses or stores it."""

from io import BytesIO

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from briscola_club.middleware import View
from tournaments.errors import api_problem, is_for_api
from tournaments.files.archives import MOST_BYTES
from tournaments.files.limits import MEGABYTE

# The largest file that the site takes, with room for the form around it.
LARGEST_BODY = MOST_BYTES + MEGABYTE
# Many clients read no answer until they have sent everything, so this much is read and dropped.
LARGEST_HEARD_OUT = 64 * MEGABYTE
FORM = "application/x-www-form-urlencoded"


def limit_bodies(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if "HTTP_TRANSFER_ENCODING" in request.META:
            _gather_chunks(request)
        if _length(request) > _limit(request):
            _hear_out(request)
            return _too_large(request)
        return get_response(request)

    return middleware


def _limit(request: HttpRequest) -> int:
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE if request.content_type == FORM else LARGEST_BODY


def _length(request: HttpRequest) -> int:
    try:
        return int(request.META.get("CONTENT_LENGTH", ""))
    except ValueError:
        return 0


def _gather_chunks(request: HttpRequest) -> None:
    """Django would take a body of no stated length for an empty one."""
    body = BytesIO()
    while body.tell() <= _limit(request) and (piece := request.META["wsgi.input"].read(MEGABYTE)):
        body.write(piece)
    request.META["CONTENT_LENGTH"] = str(body.tell())
    body.seek(0)
    request._stream = body


def _hear_out(request: HttpRequest) -> None:
    if _length(request) <= LARGEST_HEARD_OUT:
        while request.read(MEGABYTE):
            pass


def _too_large(request: HttpRequest) -> HttpResponse:
    if is_for_api(request):
        return api_problem(413, "too-large", _("The request is too large."))
    return HttpResponse(render_to_string("413.html"), status=413)
