"""One job at a time publishes for a club, and for a limited time."""

import time
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from tournaments.models import Publication

LEASE = timedelta(minutes=2)  # after which a silent job is taken to have died
LONGEST_SECONDS = 60  # so that tonight's results do not wait behind years of history


class TurnLost(Exception):  # noqa: N818
    """The publication was stopped, or another job has it now."""


class TimeUp(Exception):  # noqa: N818
    pass


class Turn:
    def __init__(self, publication_id: str) -> None:
        now = timezone.now()
        self._rows, self._until = Publication.objects.filter(pk=publication_id), now + LEASE
        if not self._rows.filter(Q(busy_until=None) | Q(busy_until__lt=now)).update(
            busy_until=self._until
        ):
            raise TurnLost
        self.publication = self._rows.select_related("club").get()
        self._began = time.monotonic()

    def save(self, **fields: Any) -> None:
        until = timezone.now() + LEASE
        if not self._rows.filter(busy_until=self._until).update(busy_until=until, **fields):
            raise TurnLost
        self._until = until
        vars(self.publication).update(fields)

    def keep(self) -> None:
        if self._until - timezone.now() < LEASE * 0.9:
            self.save()

    def check_time(self) -> None:
        if time.monotonic() - self._began > LONGEST_SECONDS:
            raise TimeUp

    def end(self) -> None:
        self._rows.filter(busy_until=self._until).update(busy_until=None)
