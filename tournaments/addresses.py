"""Addresses that work from a phone in the room, where "localhost" is the phone itself."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import validate_host
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.computer import phones
from tournaments.network import is_loopback
from tournaments.selectors.sharing.links import following_url


def room_url(request: HttpRequest, path: str) -> str:
    """The address for a QR code. Show `room_warning` wherever it appears."""
    origin = site_origin(request)
    if not settings.PUBLIC_URL and _is_local(origin) and (address := phones.room_address()):
        port = urlsplit(origin).port
        origin = f"{request.scheme}://{address}{f':{port}' if port else ''}"
    return origin + path


def following_address(request: HttpRequest, tournament_id: str) -> tuple[str, str]:
    """Where phones follow a tournament, and a warning if they cannot get there."""
    if published := following_url(tournament_id):
        return published, ""
    path = reverse("public:tournament", args=[tournament_id])
    return room_url(request, path), room_warning(request)


def room_warning(request: HttpRequest) -> str:
    """Why phones cannot reach `room_url`, and what to do; empty if nothing is known against it."""
    if not _is_local(site_origin(request)):
        return ""
    if settings.PUBLIC_URL:
        return _("Phones cannot reach this site: BRISCOLA_PUBLIC_URL names this computer only.")
    address = phones.room_address()
    if address is None:
        return _(
            "Phones cannot reach this computer: it is not on a network. "
            "Connect it to the Wi-Fi, or to a phone's hotspot."
        )
    # `serve` answers to its network address only when it listens there.
    if not validate_host(address, settings.ALLOWED_HOSTS):
        if phones.switch.listen:
            return _("Phones cannot reach this computer yet.")
        return _(
            "Phones cannot reach this computer yet. "
            "Stop Briscola Club and start it again with: briscola-club serve --lan "
            "(or: make run LAN=1)"
        )
    return ""


def site_origin(request: HttpRequest) -> str:
    """The scheme and host by which this reader knows the site."""
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def _is_local(origin: str) -> bool:
    return is_loopback(urlsplit(origin).hostname or "")
