"""One game of chiamata as it is typed: the contract, and how it went."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.chiamata import LOWEST_BID
from scoring.variants import VARIANTS
from tournaments.forms.play.games import RecordForm, Table, TricksForm, as_number, score_box
from tournaments.wording.rules import card_name

SEATS = ("caller", "partner", "sitting_out")


def next_to_sit_out(card: Table, games: Sequence[Any]) -> int:
    """The dealer sits out at a table of six, and the deal passes to the next seat."""
    last = games[-1].get("sitting_out", -1) if games else -1
    return int(last + 1) % len(card.side_names)


class ContractForm(RecordForm):
    made = forms.ChoiceField(
        label=gettext_lazy("Or, without points"),
        required=False,
        choices=[("", "—"), ("yes", gettext_lazy("Made")), ("no", gettext_lazy("Failed"))],
    )

    def __init__(self, *args: Any, card: Table, **kwargs: Any) -> None:
        super().__init__(*args, card=card, **kwargs)
        self.fields["caller"] = self._seat_field(_("Caller"))
        self.fields["partner"] = self._seat_field(_("Partner"))
        self.fields["bid"] = score_box(_("Bid"))
        self.fields["bid"].widget.attrs["placeholder"] = LOWEST_BID
        self.fields["caller_points"] = score_box(_("Points taken"))
        if len(card.side_names) > VARIANTS["chiamata"].players:
            self.fields["sitting_out"] = self._seat_field(_("Sits out"), _("The next in turn"))

    def record(self) -> dict[str, Any]:
        typed = self.cleaned_data
        record = {name: int(typed[name]) for name in SEATS if typed.get(name)}
        numbers = {name: as_number(typed[name]) for name in ("bid", "caller_points") if typed[name]}
        return record | numbers | ({"made": typed["made"] == "yes"} if typed["made"] else {})

    def record_after(self, games: Sequence[Any]) -> dict[str, Any]:
        if "sitting_out" not in self.fields:
            return self.record()
        return {"sitting_out": next_to_sit_out(self.card, games)} | self.record()

    def clean(self) -> dict[str, Any]:
        if not self.errors and (record := self.record()):
            self.require_contract(record)
        return self.cleaned_data

    def require_contract(self, record: Mapping[str, Any]) -> None:
        if "caller" not in record:
            self.add_error(None, _("Choose the caller."))
        if "tricks" in record:
            return
        if "partner" not in record:
            self.add_error(None, _("Choose the partner, or the caller again if they played alone."))
        if not record.keys() & {"caller_points", "made"}:
            self.add_error(None, _("Type the calling side's points, or choose made or failed."))

    def _seat_field(self, label: str, blank: str = "—") -> forms.ChoiceField:
        choices = [("", blank), *enumerate(self.card.side_names)]
        return forms.ChoiceField(label=label, required=False, choices=choices)


class ChiamataGameForm(TricksForm, ContractForm):
    """With the tricks, the called card shows who the partner was."""

    template_name = "organiser/sheet/contract.html"

    called = forms.CharField(label=gettext_lazy("Called card"), required=False)

    def record(self) -> dict[str, Any]:
        called = self.cleaned_data["called"]
        return super().record() | ({"called": called, "pack": self.pack} if called else {})

    def typed_form_of(self, record: Mapping[str, Any]) -> dict[str, Any]:
        typed = {name: record[name] for name in (*SEATS, "bid", "caller_points") if name in record}
        if "made" in record:
            typed["made"] = "yes" if record["made"] else "no"
        if "called" in record:
            typed["called"] = card_name(record["called"], self.pack)
        return typed | super().typed_form_of(record)
