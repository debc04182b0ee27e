"""The entry fee and the prizes, as people type them."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from tournaments.services.setup.tournaments import MOST_PRIZES

CURRENCY = re.compile(r"€|euros?|eur", re.IGNORECASE)
# "1° Ham", "1. Ham" or "5°-8° Wine", but not "2 hams" or "1.000 euro".
MARK = r"(?:[°ºª^):]|\.(?!\d)|(?:st|nd|rd|th)\b)"
PLACES = re.compile(
    rf"(\d{{1,3}})(?:{MARK}? ?(?:[-–/]|e|and) ?(\d{{1,3}}))?{MARK}"
    r" ?(?:(?:premio|posto|classificat[oaie]|prize|place)\b)?[ :–-]*(.*)",
    re.IGNORECASE,
)


class FeeField(forms.DecimalField):
    """Takes 7,50 and "€ 7.50" alike."""

    widget = forms.TextInput({"inputmode": "decimal"})

    def to_python(self, value: Any) -> Any:
        return super().to_python(CURRENCY.sub("", str(value or "")).replace(",", ".").strip())

    def prepare_value(self, value: Any) -> Any:
        is_stored = isinstance(value, Decimal)
        return number_format(value, 2 if value % 1 else 0) if is_stored else value


class PrizesField(forms.CharField):
    """A line for each place. A line may start with its place, or with several."""

    widget = forms.Textarea({"rows": 4})

    def to_python(self, value: Any) -> Any:
        prizes: list[str] = []
        typed = (" ".join(line.split()) for line in (super().to_python(value) or "").splitlines())
        for line in filter(None, typed):
            due = len(prizes) + 1
            placed = PLACES.fullmatch(line)
            first, last = (int(placed[1]), int(placed[2] or placed[1])) if placed else (due, due)
            if first != due or last < first:
                message = _("“%(line)s” stands where the prize for place %(place)d should be.")
                raise forms.ValidationError(message, "order", {"line": line[:40], "place": due})
            prizes += [placed[3] if placed else line] * (last - first + 1)
            if len(prizes) > MOST_PRIZES:
                break  # the service says so
        return prizes

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        return "\n".join(f"{place}° {prize}" for place, prize in enumerate(value, 1))
