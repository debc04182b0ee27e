"""Links that open a message to a tournament's contact, ready for the names."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import quote

import phonenumbers
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.play.entrant_cards import team_size

WHATSAPP = "https://wa.me/"
E164 = phonenumbers.PhoneNumberFormat.E164
LONGEST_TITLE = 60  # a longer one makes the poster's code too fine to scan
DECLINED = re.compile(r"\b(?:no|non|niente|senza|not|without)\b[\w ]{0,12}\bwhats ?app", re.I)


class ChatLink(NamedTuple):
    number: str  # as it was typed
    address: str


def chat_links(tournament: Tournament) -> list[ChatLink]:
    """One for each number that is certainly a mobile's, while entries are open."""
    if not tournament.is_open_to_entries:
        return []
    numbers = mobiles_in(tournament.contact, tournament.time_zone)
    text = quote(entry_message(tournament), safe="") if numbers else ""
    return [ChatLink(typed, f"{WHATSAPP}{digits}?text={text}") for digits, typed in numbers.items()]


def entry_message(tournament: Tournament) -> str:
    """`reading.messages` reads it back, so it must know these words in every language."""
    size, title = team_size(tournament), Truncator(tournament.name).chars(LONGEST_TITLE)
    seats = [f" {seat}" for seat in range(1, size + 1)] if size > 1 else [""]
    heading = _("Entry for «%(name)s»") % {"name": re.sub("[«»]", '"', title)}
    label = _("Full name")  # xgettext does not look inside an f-string
    return "\n".join([heading, *(f"{label}{seat}: " for seat in seats)])


def mobiles_in(contact: str, time_zone: str) -> dict[str, str]:
    """By their international digits. One with no prefix is of the time zone's country."""
    if DECLINED.search(contact):
        return {}
    contact = " ".join(word for word in contact.split() if "@" not in word)
    return {
        phonenumbers.format_number(found.number, E164).lstrip("+"): found.raw_string
        for found in phonenumbers.PhoneNumberMatcher(contact, _countries().get(time_zone))
        if phonenumbers.number_type(found.number) == phonenumbers.PhoneNumberType.MOBILE
    }


@cache
def _countries() -> dict[str, str]:
    table = files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return {row[2]: row[0] for row in rows}
