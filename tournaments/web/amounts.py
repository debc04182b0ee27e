"""A sum of euros, as people type it."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

CURRENCY = re.compile(r"€|euros?|eur", re.IGNORECASE)


class EurosField(forms.DecimalField):
    """Takes 7,50 and "€ 7.50" alike."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
    default_error_messages = dict.fromkeys(
        ["invalid", "max_decimal_places"], _("Type an amount in euros, such as 10 or 7.50.")
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, decimal_places=2, **options)

    def to_python(self, value: Any) -> Any:
        typed = "" if value is None else str(value)
        return super().to_python(CURRENCY.sub("", typed).replace(",", ".").strip())

    def prepare_value(self, value: Any) -> Any:
        is_stored = isinstance(value, Decimal)
        return number_format(value, 2 if value % 1 else 0) if is_stored else value
