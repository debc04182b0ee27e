"""One game of chiamata as it is typed: the contract, and how it went."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.chiamata import LOWEST_BID
from scoring.records import is_summary
from scoring.variants import VARIANTS
from tournaments.models import Tournament
from tournaments.play.matches.cards import MatchCard
from tournaments.sheets.games import RecordForm, Table, TricksForm, as_number, score_box
from tournaments.web.rule_words import card_name

SEATS = ("caller", "partner", "sitting_out")
NUMBERS = ("bid", "caller_points", "multiplier")
PASSED = "passed"


def next_to_sit_out(card: Table, games: Sequence[Any]) -> int:
    """The dealer sits out at a table of six, and the deal passes to the next seat.

    After a fault, or a deal that everyone passed, the same dealer deals again. Where such a deal
    counts, its record names who sat out, and the deal moves on.
    """
    last = next((game for game in reversed(games) if "sitting_out" in game), None)
    if last is None:
        return 0
    return int(last["sitting_out"] + ("fault" not in last)) % len(card.side_names)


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
        self.fields["multiplier"] = score_box(_("Multiply by"))
        self.fields["multiplier"].widget.attrs["placeholder"] = 1
        self.fields["thrown_in"] = forms.ChoiceField(
            label=_("Or, not played"), required=False, choices=[("", "—"), *self.ways_to_throw_in()]
        )
        if len(card.side_names) > VARIANTS["chiamata"].players:
            self.fields["sitting_out"] = self._seat_field(_("Sits out"), _("The next in turn"))

    def ways_to_throw_in(self) -> list[tuple[str, str]]:
        names = enumerate(self.card.side_names)
        faults = ((str(seat), _("Fault by %(name)s") % {"name": name}) for seat, name in names)
        return [(PASSED, _("All passed")), *faults]

    @property
    def counts_a_pass(self) -> bool:
        return False

    def record(self) -> dict[str, Any]:
        typed = self.cleaned_data
        record = {name: int(typed[name]) for name in SEATS if typed.get(name)}
        if way := typed["thrown_in"]:
            dealer = {name: record[name] for name in record.keys() & {"sitting_out"}}
            return dealer | ({PASSED: True} if way == PASSED else {"fault": int(way)})
        numbers = {name: as_number(typed[name]) for name in NUMBERS if typed[name]}
        return record | numbers | ({"made": typed["made"] == "yes"} if typed["made"] else {})

    def record_after(self, games: Sequence[Any]) -> dict[str, Any]:
        record = self.record()
        if "sitting_out" not in self.fields or is_summary(record):
            return record
        if PASSED in record and not self.counts_a_pass:
            return {PASSED: True}
        dealer = next_to_sit_out(self.card, games)
        if record.get("fault") == dealer:  # a misdeal: everyone else at the table is paid
            return record
        return {"sitting_out": dealer} | record

    def clean(self) -> dict[str, Any]:
        if not self.errors and (record := self.record()):
            self.require_contract(record)
        return self.cleaned_data

    def require_contract(self, record: Mapping[str, Any]) -> None:
        if record.keys() & {PASSED, "fault"}:
            return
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


class MatchContractForm(ContractForm):
    """In a tournament, whose house rules say what becomes of a deal that everyone passed."""

    card: MatchCard

    @property
    def counts_a_pass(self) -> bool:
        return self.card.match.stage.tournament.all_pass == Tournament.AllPass.COUNTED


class ChiamataGameForm(TricksForm, MatchContractForm):
    """With the tricks, the called card shows who the partner was."""

    template_name = "sheets/contract/game.html"

    called = forms.CharField(label=gettext_lazy("Called card"), required=False)

    def record(self) -> dict[str, Any]:
        called = self.cleaned_data["called"]
        return super().record() | ({"called": called, "pack": self.pack} if called else {})

    def typed_form_of(self, record: Mapping[str, Any]) -> dict[str, Any]:
        typed = {name: record[name] for name in (*SEATS, *NUMBERS) if name in record}
        if record.keys() & {PASSED, "fault"}:
            typed["thrown_in"] = record.get("fault", PASSED)
        if "made" in record:
            typed["made"] = "yes" if record["made"] else "no"
        if "called" in record:
            typed["called"] = card_name(record["called"], self.pack)
        return typed | super().typed_form_of(record)
