"""What an entrant's phone sends."""

from typing import Any

from django import forms

from tournaments.forms.fields import RecordDecoder
from tournaments.forms.play.sheets import entry_form
from tournaments.models import Entrant, Tournament
from tournaments.models.reports import HIGHEST_NUMBER, TOKEN_LENGTH
from tournaments.selectors.room.reports import reports_of, side_of
from tournaments.services.refusals import Refusal
from tournaments.services.room.reports import Sending, desk_only, own_match
from tournaments.wording.reasons import Reason


class ReportForm(forms.Form):
    """A game comes whole in `record`, or else typed into the fields that the desk has."""

    match = forms.SlugField()
    version = forms.IntegerField(min_value=0, max_value=HIGHEST_NUMBER)
    number = forms.IntegerField(min_value=1, max_value=HIGHEST_NUMBER)
    token = forms.SlugField(max_length=TOKEN_LENGTH)
    undo = forms.BooleanField(required=False)
    record = forms.JSONField(decoder=RecordDecoder, required=False)

    def sending(self, entrant: Entrant) -> Sending:
        _require_valid(self)
        typed = self.cleaned_data
        return Sending(entrant, typed["match"], typed["version"], typed["number"], typed["token"])

    def game(self, sending: Sending) -> Any:
        if self.cleaned_data["record"]:
            return self.cleaned_data["record"]
        card = own_match(sending.entrant, sending.match_id)
        form = entry_form(card, self.data)
        _require_valid(form)
        if not form.adds_game:
            raise desk_only()
        own = reports_of([card])[0].of_side(side_of(card, sending.entrant.pk) or 0)
        return form.record_after(own.card.sheet.games[: sending.number - 1])


class ReportingForm(forms.Form):
    reporting = forms.ChoiceField(choices=Tournament.Reporting.choices)


def _require_valid(form: forms.Form) -> None:
    if not form.is_valid():
        texts = (str(text) for errors in form.errors.values() for text in errors)
        raise Refusal(*(Reason("invalid", text) for text in texts))
