"""Answering a button that has no form to show its errors."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from tournaments.services.refusals import Refusal


@contextmanager
def reporting_refusals(request: HttpRequest, done: str = "") -> Iterator[None]:
    """The next page shows the refusal that ended the block, or else `done`."""
    try:
        yield
        messages.success(request, done)  # an empty message is not shown
    except Refusal as refusal:
        messages.error(request, str(refusal))
