import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.selectors.setup.entrants import EntrantCard

NAMED = 8


class UrnForm(forms.Form):
    order = forms.CharField(
        label=_("The numbers, as they came out"),
        max_length=50_000,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, data: Any, *, entrants: Sequence[EntrantCard]) -> None:
        super().__init__(data)
        self.entrants = {str(card.number): card for card in entrants}

    def clean_order(self) -> list[str]:
        """The entrants' ids. The last one out of the urn need not be typed."""
        numbers = [
            word.lstrip("0") or word for word in re.findall(r"\w+", self.cleaned_data["order"])
        ]
        for number, times in Counter(numbers).items():
            if number not in self.entrants:
                message = gettext("No entrant in the draw has the number “%(number)s”.")
                raise forms.ValidationError(message % {"number": number[:20]})
            if times > 1:
                message = gettext("Number %(number)s is there twice.")
                raise forms.ValidationError(message % {"number": number})
        drawn = set(numbers)
        left = [number for number in self.entrants if number not in drawn]
        if len(left) > 1:
            shown = ", ".join(left[:NAMED]) + "…" * (len(left) > NAMED)
            raise forms.ValidationError(
                gettext("Still in the urn: %(numbers)s") % {"numbers": shown}
            )
        return [self.entrants[number].id for number in [*numbers, *left]]
