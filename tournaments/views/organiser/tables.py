"""The desk's tables. Of the hundreds in a large room, only those that change are rendered again."""

from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.translation import get_language

from tournaments.forms.sheets import EntryForm, entry_form
from tournaments.selectors.reports import Reports


@dataclass(frozen=True)
class Table:
    request: HttpRequest
    reports: Reports

    @cached_property
    def form(self) -> EntryForm:
        return entry_form(self.reports.card)

    @property
    def cache_key(self) -> str:
        """Holds all that `table.html` shows, and the secret behind its CSRF token."""
        card, match = self.reports.card, self.reports.card.match
        get_token(self.request)  # makes the secret, if this browser has none yet
        return repr(
            [
                (self.request.META["CSRF_COOKIE"], get_language()),
                (match.pk, match.version, match.state, match.table, match.rematch),
                (card.round_name, card.length_name, card.sides, card.entries),
                [(claim.report.pk, claim.sentence) for claim in self.reports.claims],
            ]
        )
