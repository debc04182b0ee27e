"""The prizes, as people type them."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from tournaments.models.tournaments import MOST_PRIZES
from tournaments.reading.pieces import PIECE, Kind, Piece, places_in

SUM = r"(?:€ ?)?\d[\d.]*(?:,\d\d?)?(?: ?(?:€|euros?|%))?"
SUMS = re.compile(rf"{SUM}(?:(?: ?[/;–-] ?|, |(?<=%) ){SUM})+", re.IGNORECASE)
# "1. Ham" or "5-8 Wine", but not "2 hams" or "1.000 euro".
PLAIN_PLACES = re.compile(
    r"^(\d{1,3}(?: ?[-–/] ?\d{1,3})?(?=[):]|\.(?!\d))|\d{1,3}[-–]\d{1,3}(?= (?!eur)[^\W\d]))[):.]?"
)
# A bullet, *bold*, or a title such as "Premi:".
DECORATION = re.compile(r"^[-•·*] |(?<!\S)([*_])(\S.*?)\1|^\W*(?:premi|prizes)\W*$", re.IGNORECASE)


class PrizesField(forms.CharField):
    """A line for each place. A prize may follow its place or its places, and sums their order."""

    widget = forms.Textarea({"rows": 4})

    def to_python(self, value: Any) -> Any:
        prizes: list[str] = []
        for line in (super().to_python(value) or "").splitlines():
            for places, prize in _by_place(DECORATION.sub(r"\2", " ".join(line.split()))):
                sums = _sums_in(prize)
                due = range(len(prizes) + 1, len(prizes) + 1 + len(sums))
                if (places := due if places is None else places)[:1] != due[:1]:
                    message = _("“%(line)s” stands where the prize for place %(place)d should be.")
                    facts = {"line": line[:40], "place": due.start}
                    raise forms.ValidationError(message, "order", facts)
                prizes += sums if len(sums) == len(places) else [prize] * len(places)
            if len(prizes) > MOST_PRIZES:
                break  # the service says so
        return prizes

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        return "\n".join(f"{place}° {prize}" for place, prize in enumerate(value, 1))


def _by_place(line: str) -> list[tuple[range | None, str]]:
    """A place counts at the start or after a comma, so "Targa del 25° torneo" is one prize."""
    line, start = PLAIN_PLACES.sub(r"\1°", line), 0
    found: list[tuple[range | None, str]] = []
    places: range | None = None
    for match in PIECE.finditer(line):
        before = line[start : match.start()].strip()
        if match.lastgroup == Kind.PLACE and (
            match.start() == 0 or before.endswith(tuple(",;-–/"))
        ):
            found += [(places, before.strip(" ,;:–/-"))] if match.start() else []
            places, start = places_in(Piece(Kind.PLACE, match[0], "")), match.end()
    return [*found, (places, line[start:].lstrip(" :–-"))] if line else []


def _sums_in(prize: str) -> list[str]:
    """One for each place, if it is a row of them. In "50/30/20%" all three are shares."""
    if not SUMS.fullmatch(prize) or prize == "1/2":
        return [prize]
    sums = re.findall(SUM, prize, re.IGNORECASE)
    unit = "%" if prize.endswith("%") else ""
    return [one + unit if one[0].isdigit() and one[-1].isdigit() else one for one in sums]
