"""Which threads answer a request. Each kind waits only behind its own."""

from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from typing import Any

from django.conf import settings

from tournaments.web.live.kept import claims_an_account

FOR_MEMBERS = ("/desk/", "/computer/", "/api/")


class Lane(Enum):
    DESK = auto()  # whatever needs an account
    SENDING = auto()  # what visitors send: a phone's score, a sign-up, a password
    READING = auto()
    FILES = auto()  # spreadsheets and pictures, which take the most time and memory to make


# Threads share one core, so each that a visitor keeps busy slows the desk a little.
THREADS = {Lane.DESK: 6, Lane.SENDING: 2, Lane.READING: 4, Lane.FILES: 1}


def lane_of(environ: dict[str, Any]) -> Lane:
    """A false claim to an account is refused on these routes before any work is done."""
    path: str = environ["PATH_INFO"]
    if path.startswith(FOR_MEMBERS) and claims_an_account(environ):
        return Lane.DESK
    if environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
        return Lane.SENDING
    is_file = "." in path.rpartition("/")[2] and not path.startswith(settings.STATIC_URL)
    return Lane.FILES if is_file else Lane.READING


class Lanes:
    def __init__(self) -> None:
        self._threads = {lane: ThreadPoolExecutor(THREADS[lane], lane.name) for lane in Lane}

    def for_request(self, environ: dict[str, Any]) -> ThreadPoolExecutor:
        return self._threads[lane_of(environ)]

    def close(self) -> None:
        """Finish the requests that have begun, and drop those that wait."""
        for wait in (False, True):
            for threads in self._threads.values():
                threads.shutdown(wait, cancel_futures=True)
