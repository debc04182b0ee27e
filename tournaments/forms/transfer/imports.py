"""A list on its way in. The form carries it as text from one preview to the next."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from openpyxl.utils import get_column_letter

from tournaments.files.columns import are_names
from tournaments.files.grids import Tab, file_tabs
from tournaments.files.headings import Column
from tournaments.files.layouts import Layout, read_layout
from tournaments.files.limits import LARGEST_FILE, LONGEST_LIST, MEGABYTE, Unreadable
from tournaments.selectors.club.players import telling_apart
from tournaments.services.transfer.import_rows import (
    KEEP,
    NEW,
    SKIP,
    Name,
    Plan,
    PlannedRow,
    Source,
)
from tournaments.wording.reasons import Reason

LABELS = {
    Column.IGNORED: _("Leave out"),
    Column.PLAYER: _("One player"),
    Column.PLAYERS: _("One or more players"),
    Column.FIRST_NAME: _("First name"),
    Column.SURNAME: _("Surname"),
    Column.TEAM: _("Team name"),
    Column.AFFILIATION: _("Own club or town"),
    Column.PAID: _("Paid"),
    Column.ALONE: _("Came alone"),
    Column.FIXED_TABLE: _("Fixed table"),
    Column.NUMBER: _("Entrant's number"),
    Column.CONTACT: _("Contact"),
    Column.NOTE: _("Note"),
}
# Django takes 1,000 fields in a request. Only answered questions are sent.
MOST_QUESTIONS = 500
FEW_QUESTIONS = 3


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("A file: Excel, ODS or CSV"),
        required=False,
        widget=forms.FileInput({"accept": ".xlsx,.xls,.ods,.csv,.tsv,.txt"}),
    )
    # Not stripped, so that row numbers are those of the text as it stands in the box.
    text = forms.CharField(
        label=_("The list, one on each line"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "wrap": "off", "spellcheck": "false"}),
    )
    alone = forms.BooleanField(
        label=_("A line with one name is someone who came alone"), required=False
    )

    others_are_new = forms.BooleanField(
        label=_("The names that I leave unanswered are new people"), required=False
    )

    def __init__(
        self,
        data: Any = None,
        files: Any = None,
        *,
        size: int,
        columns: Sequence[Column],
        planner: Callable[[Source], Plan],
    ) -> None:
        super().__init__(data and data.dict(), files)
        self.size, self.allowed, self.planner = size, columns, planner
        self.plan: Plan | None = None
        self.source = Source("")
        self.tabs: list[Tab] = []
        self.left_out: list[str] = []  # columns that hold something
        self.column_fields: list[forms.BoundField] = []
        self.questions: list[forms.BoundField] = []
        limits = gettext("Up to %(rows)d rows and %(size)d MB. Or paste the list below.")
        self.fields["file"].help_text = limits % {
            "rows": LONGEST_LIST,
            "size": LARGEST_FILE // MEGABYTE,
        }
        if size == 1:
            del self.fields["alone"]
        else:
            self.fields["text"].help_text = gettext(
                "Such as “%(players)s” or “The Aces: %(players)s”. "
                "Dashes, commas, numbered lines and spreadsheet columns work too."
            ) % {"players": " / ".join(["Rossi", "Bianchi", "Verdi"][:size])}

    def clean(self) -> None:
        if self.errors:
            return
        text, sent = self.cleaned_data["text"], dict(self.data)
        try:
            if upload := self.cleaned_data["file"]:
                self.tabs = file_tabs(upload)
                text = sent["text"] = self.tabs[0].text
            self.data = sent
            layout = read_layout(text, self.size)
        except Unreadable as error:
            raise forms.ValidationError(str(error), error.code) from None
        answers = {key[4:]: value for key, value in sent.items() if key.startswith("who_")}
        columns = self._ask_columns(layout, sent)
        alone, others_are_new = self.cleaned_data.get("alone"), self.cleaned_data["others_are_new"]
        self.source = Source(text, columns, bool(alone), answers, others_are_new)
        self.plan = self.planner(self.source)
        self.questions = list(map(self._ask_whether, self.plan.strays[:MOST_QUESTIONS]))
        # Questions about rows that block the import come first.
        rows = sorted(self.plan.rows, key=lambda row: not row.reasons)
        asked = [name for row in rows for name in row.names if name.in_question]
        asked = asked[: MOST_QUESTIONS - len(self.questions)]
        labels = telling_apart(player for name in asked for player in name.candidates)
        self.questions += [self._ask_who(name, labels) for name in asked]

    @property
    def has_many_questions(self) -> bool:
        return len(self.questions) > FEW_QUESTIONS

    @property
    def faults(self) -> list[Reason]:
        """Until the organiser tries to save, a question is not shown as a fault too."""
        asked = () if "save" in self.data else ("similar-player", "unlike-a-name")
        return [one for one in (self.plan.reasons if self.plan else ()) if one.code not in asked]

    @property
    def fingerprint(self) -> str:
        """Identifies what a preview shows. It ignores line ends, which a browser changes."""
        lines = self.source.text.rstrip().splitlines()
        return _digest(("\n".join(lines), self.source.columns))

    @property
    def confirmed(self) -> bool:
        """Whether saving was asked for, of the very list and columns that were previewed."""
        return self.data.get("save") == self.fingerprint

    def _ask_columns(self, layout: Layout, sent: dict[str, Any]) -> list[Column]:
        # The fields' names include the list's shape, so choices do not carry over to another.
        shape = _digest((layout.header and layout.header.cells, layout.columns))
        columns = []
        for index, guess in enumerate(layout.columns):
            name = f"column_{shape}_{index}"
            if sent.get(name) not in self.allowed:
                sent[name] = guess if guess in self.allowed else Column.IGNORED
            columns.append(Column(sent[name]))
            heading = layout.header.cell(index) if layout.header else ""
            if heading or any(row.cell(index) for row in layout.rows):
                letter = gettext("Column %(letter)s") % {"letter": get_column_letter(index + 1)}
                self.fields[name] = forms.ChoiceField(
                    label=Truncator(heading).chars(40) or letter,
                    help_text=Truncator(" · ".join(layout.sample(index))).chars(40),
                    choices=[(column.value, LABELS[column]) for column in self.allowed],
                )
                self.column_fields.append(self[name])
                if columns[index] == Column.IGNORED and are_names(layout.sample(index)):
                    self.left_out.append(str(self.fields[name].label))
        return columns

    def _ask_whether(self, row: PlannedRow) -> forms.BoundField:
        text = Truncator(" · ".join(row.record.source.filled)).chars(80)
        label = gettext("Row %(row)s: does “%(text)s” belong in the list?")
        choices = [(SKIP, gettext("No, leave it out")), (KEEP, gettext("Yes, as it is"))]
        return self._question(row.token, label % {"row": row.key, "text": text}, choices)

    def _ask_who(self, name: Name, labels: dict[str, str]) -> forms.BoundField:
        facts = {"row": int(name.key.partition("-")[0]), "name": name.text}
        choices = [(player.pk, labels.get(player.pk, player.name)) for player in name.candidates]
        label = gettext("Row %(row)d: who is “%(name)s”?") % facts
        return self._question(name.token, label, [*choices, (NEW, gettext("Someone new"))])

    def _question(self, token: str, label: str, choices: list[tuple[str, str]]) -> forms.BoundField:
        self.fields[f"who_{token}"] = forms.ChoiceField(
            label=label, choices=choices, required=False, widget=forms.RadioSelect
        )
        return self[f"who_{token}"]


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]
