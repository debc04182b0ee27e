"""Finding out that phones can reach the site, before anything is printed."""

from datetime import UTC, datetime

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from tournaments.addresses import room_url, room_warning
from tournaments.files.qr import qr_svg
from tournaments.models import Tournament
from tournaments.selectors.door import phone_came
from tournaments.views.organiser.access import OrganiserRequest


@never_cache
def try_phone(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    """The page asks for itself again, with the time at which it was first opened."""
    onward = request.GET.get("next", "")
    if not (onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)):
        onward = reverse("organiser:room", args=[tournament.pk])
    since = _since(request)
    reached = phone_came(tournament, since)
    if request.headers.get("HX-Request") and not reached:
        return HttpResponse(status=204)
    address = room_url(request, reverse("public:hello", args=[tournament.pk]))
    query = {"since": since.isoformat(), "next": onward}
    context = {
        "tournament": tournament,
        "reached": reached,
        "warning": room_warning(request),
        "address": address,
        "qr": qr_svg(address),
        "again": reverse("organiser:room_try", args=[tournament.pk], query=query),
        "next": onward,
    }
    return render(request, "organiser/door/try.html", context)


def _since(request: OrganiserRequest) -> datetime:
    try:
        return datetime.fromisoformat(request.GET.get("since", "")).replace(tzinfo=UTC)
    except ValueError:
        return timezone.now()
