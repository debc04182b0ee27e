"""Answering a button that has no form to show its errors."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from tournaments.services.refusals import Refusal


@contextmanager
def reporting_refusals(request: HttpRequest) -> Iterator[None]:
    """A refusal ends the block, and is shown on the next page."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))
