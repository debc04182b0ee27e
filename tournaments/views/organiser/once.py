"""A form that is sent twice, as a double click does, is acted on once.

Django masks the CSRF token afresh whenever it draws a form, so the same data means the same form.
"""

import hashlib
import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect

from tournaments.services.club import submissions

PAUSE = 0.05


def once(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The repeat waits for the first, and is sent where that was."""

    @wraps(view)
    def guarded(request: Any, **arguments: str) -> HttpResponse:
        if "csrfmiddlewaretoken" not in request.POST:
            return view(request, **arguments)
        digest = _digest(request)
        while not submissions.begin(request.user, digest):
            if address := submissions.led_to(request.user, digest):
                return HttpResponseRedirect(address)
            time.sleep(PAUSE)
        address = ""
        try:
            response = view(request, **arguments)
            # A refusal changed nothing, so its repeat can run and be told why.
            address = "" if _was_refused(request) else response.get("Location", "")
            return response
        finally:
            submissions.end(request.user, digest, address)

    return guarded


def _digest(request: Any) -> str:
    files = [(file.name, file.size) for file in request.FILES.values()]
    sent = (request.get_full_path(), list(request.POST.lists()), files)
    return hashlib.sha256(repr(sent).encode()).hexdigest()


def _was_refused(request: Any) -> bool:
    waiting: Any = messages.get_messages(request)
    shown = waiting.used
    refused = not shown and any(message.level == messages.ERROR for message in waiting)
    waiting.used = shown  # looking is not showing
    return refused
