"""Addresses that work outside the room."""

from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse

from tournaments.files.static_site import file_of
from tournaments.models import Publication, Season, Tournament
from tournaments.network import is_worldwide


def outside_url(subject: Tournament | Season, page: str) -> str:
    """The live page on a hosted site, or else its published copy. Empty if there is neither."""
    path = reverse(f"public:{page}", args=[subject.pk])
    visibility = getattr(subject, "visibility", Tournament.Visibility.PUBLIC)
    if visibility == Tournament.Visibility.PRIVATE:
        return ""
    if is_worldwide(urlsplit(settings.PUBLIC_URL).hostname or ""):
        return settings.PUBLIC_URL + path
    return (
        _published(path, club=subject.club_id) if visibility == Tournament.Visibility.PUBLIC else ""
    )


def following_url(tournament_id: str) -> str:
    """The published page, if the club wants its QR codes to point there."""
    listed = {"club__tournaments": tournament_id, "club__tournaments__visibility": "public"}
    return _published(reverse("public:tournament", args=[tournament_id]), in_codes=True, **listed)


def _published(path: str, **lookup: object) -> str:
    addresses = Publication.objects.filter(withdrawing=False, **lookup)
    address = addresses.values_list("address", flat=True).first()
    return f"{address}{file_of(path)}" if address else ""
