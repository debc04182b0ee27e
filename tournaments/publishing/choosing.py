"""An organiser names the place, tries it, and stops publishing."""

import re
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.utils.translation import gettext as _

from tournaments.models import Club, Publication, User
from tournaments.network import is_worldwide
from tournaments.publishing.job import note_fault
from tournaments.publishing.places.opening import is_allowed, opened
from tournaments.publishing.places.place import PlaceError
from tournaments.publishing.upload import is_ours
from tournaments.services.club.clubs import locked_club
from tournaments.services.refusals import Conflict, Refusal, check_fields
from tournaments.services.writing import audit
from tournaments.wording.publishing import FAULTS

CHOICES = ("kind", "host", "port", "username", "folder", "address", "in_codes", "language")
HOST_NAME = re.compile(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*")
TRIAL = "briscola-club-trial"
LONGEST_PASSWORD = 200


def choose_place(
    club: Club, *, password: str = "", at_computer: bool, actor: User | None, **choices: Any
) -> Publication:
    """Without a password the stored one stays, but it never goes to another account."""
    from tournaments.publishing.passwords import sealed  # here, like the places that need it

    chosen = _checked(Publication(club=club, **choices), password)
    with locked_club(club):
        old = Publication.objects.filter(club=club).first()
        same_account = old is not None and old.account == chosen.account
        stays = old is not None and same_account and old.folder == chosen.folder
        chosen.chosen_at_computer = at_computer or bool(old and stays and old.chosen_at_computer)
        _require_allowed(chosen)
        if old and same_account:
            chosen.sealed_password, chosen.host_key = old.sealed_password, old.host_key
        if chosen.kind != Publication.Kind.FOLDER and not (password or same_account):
            raise _invalid("password", _("Type the password for this server and user name."))
        if chosen.kind != Publication.Kind.FOLDER and password:
            chosen.sealed_password = sealed(password)
        if old and stays:
            chosen.pk, chosen._state.adding = old.pk, False
            fresh = ("sealed_password", "chosen_at_computer", "withdrawing", "stamp", "retry_at")
            chosen.save(update_fields=[*CHOICES, *fresh])
        else:
            Publication.objects.filter(club=club).delete()
            chosen.save()
        audit(club, actor, "publishing-set")
    return publication_of(club)


def try_place(club: Club) -> None:
    """Signs in, makes the folder if it is missing, and writes and deletes a small file."""
    publication = publication_of(club)
    try:
        with opened(publication, make_folder=True) as place:
            is_ours(publication, place)
            place.put(f"{TRIAL}.txt", b"Briscola Club", f"{TRIAL}.part")
            place.delete(f"{TRIAL}.txt")
    except PlaceError as error:
        note_fault(publication, error)
        raise Conflict.because(error.fault.value, str(FAULTS[error.fault])) from None
    Publication.objects.filter(pk=publication.pk).update(
        fault="", offered_key="", retry_at=None, stamp=""
    )


def trust_server(club: Club, key: str, *, actor: User | None) -> None:
    """`key` is the fingerprint that the organiser was shown."""
    if key != publication_of(club).host_key:
        offering = Publication.objects.filter(club=club, offered_key=key).exclude(offered_key="")
        if not offering.update(host_key=key, offered_key="", fault="", retry_at=None):
            raise Conflict.because("stale", _("That is not the key which the server last showed."))
        audit(club, actor, "publishing-key-trusted")


def stop_publishing(club: Club, *, take_down: bool, actor: User | None) -> None:
    """With `take_down`, the job deletes the pages first, as soon as it can reach them."""
    own = Publication.objects.filter(club=club)
    if own.update(withdrawing=True, retry_at=None) if take_down else own.delete()[0]:
        audit(club, actor, "publishing-stopped")


def publication_of(club: Club) -> Publication:
    if found := Publication.objects.filter(club=club).first():
        return found
    raise Conflict.because("not-publishing", _("No place has been chosen for publishing."))


def _checked(chosen: Publication, password: str) -> Publication:
    chosen.host = chosen.host.lower()
    chosen.folder = chosen.folder.strip('"')  # as Windows copies a path
    check_fields(chosen, *CHOICES)
    for field, text in {**vars(chosen), "password": password}.items():
        if field in ("username", "folder", "password") and not text.isprintable():
            raise _invalid(field, _("It holds a line break or another hidden character."))
    if chosen.kind == Publication.Kind.FOLDER:
        chosen.host, chosen.port, chosen.username = "", None, ""
        if not Path(chosen.folder).is_absolute():
            raise _invalid("folder", _("Give the folder's whole path, as the computer shows it."))
    elif not _is_host(chosen.host):
        raise _invalid("host", _("Give only the server's name, such as ftp.example.org."))
    elif not chosen.username:
        raise _invalid("username", _("Give the user name for this server."))
    elif not 0 < chosen.server[1] < 2**16:
        raise _invalid("port", _("A port is a number up to 65535. Usually it can stay empty."))
    if chosen.address or chosen.in_codes:
        parts = urlsplit(chosen.address)
        is_plain = parts.scheme in ("http", "https") and not (parts.query or parts.fragment)
        if not is_plain or parts.username or not is_worldwide(parts.hostname or ""):
            message = _("Give the address at which anyone can open that folder on the internet.")
            raise _invalid("address", message)
        chosen.address = chosen.address.removesuffix("index.html").rstrip("/") + "/"
        check_fields(chosen, "address")
    return chosen


def _require_allowed(chosen: Publication) -> None:
    field = "folder" if chosen.kind == Publication.Kind.FOLDER else "host"
    if not is_allowed(chosen):
        raise Refusal.because(
            "not-allowed", str(FAULTS[Publication.Fault.NOT_ALLOWED]), field=field
        )
    if chosen.kind == Publication.Kind.FOLDER:
        own, others = Path(chosen.folder).resolve(), Publication.objects.exclude(club=chosen.club)
        for other in others.filter(kind=chosen.kind).values_list("folder", flat=True):
            if own.is_relative_to(theirs := Path(other).resolve()) or theirs.is_relative_to(own):
                raise _invalid(field, _("Another club publishes there. Choose a separate folder."))


def _is_host(text: str) -> bool:
    with suppress(ValueError):
        return bool(ip_address(text))
    return bool(HOST_NAME.fullmatch(text))


def _invalid(field: str, message: str) -> Refusal:
    return Refusal.because("invalid", message, field=field)
