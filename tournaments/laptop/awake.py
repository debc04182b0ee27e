"""Keeps the laptop from going to sleep during play, which would cut off the phones and the TV."""

import logging
import threading
import time
from contextlib import ExitStack, suppress

from django.db import Error, connection

from tournaments.models import Tournament

logger = logging.getLogger(__name__)

LOOK_SECONDS = 10
# A league is in play for months, and an evening may be left unfinished.
LONGEST_LULL_SECONDS = 6 * 3600


class SleepGuard:
    """Use it from one thread, since Windows ties the request to the thread that made it."""

    def __init__(self) -> None:
        self._request: ExitStack | None = None
        self._versions: dict[str, int] = {}
        self._changed_at = 0.0

    def look(self) -> None:
        in_play = Tournament.objects.live().filter(state=Tournament.State.RUNNING)
        if (versions := dict(in_play.values_list("pk", "version"))) != self._versions:
            self._versions, self._changed_at = versions, time.monotonic()
        is_wanted = versions and time.monotonic() - self._changed_at < LONGEST_LULL_SECONDS
        if is_wanted and not self._request:
            self._request = _ask_to_stay_awake()
        elif self._request and not is_wanted:
            self._request.close()
            self._request = None


def start_keeping_awake() -> None:
    """Until the process ends, which also ends its request."""
    threading.Thread(target=_keep_watch, name="awake", daemon=True).start()


def _keep_watch() -> None:
    guard = SleepGuard()
    while True:
        with suppress(Error):  # requests report an outage
            guard.look()
        connection.close()
        time.sleep(LOOK_SECONDS)


def _ask_to_stay_awake() -> ExitStack:
    request = ExitStack()
    try:
        from wakepy import keep  # here, since a hosted site never needs it

        # The screen too: it may feed the TV, and many laptops sleep as soon as it goes dark.
        request.enter_context(keep.presenting(on_fail="error"))
    except Exception as error:
        logger.warning("This computer cannot be kept awake (%s)", type(error).__name__)
    return request
