"""Who is asking, when an HTTPS proxy stands in between."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """The proxy writes the last entry of X-Forwarded-For; a visitor can write the others."""
    if settings.PUBLIC_URL.startswith("https:"):
        last = request.headers.get("X-Forwarded-For", "").rpartition(",")[2]
        with suppress(ValueError):
            return str(ip_address(last.strip().partition("%")[0]))
    return str(request.META.get("REMOTE_ADDR", ""))
