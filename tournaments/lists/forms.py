"""A list on its way in. The form carries it as text from one preview to the next."""

from collections.abc import Callable, Sequence
from typing import Any

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.lists.layouts import Layout, read_layout
from tournaments.lists.rows import (
    KEEP,
    NEW,
    SAME,
    SKIP,
    TRIM,
    Name,
    Plan,
    PlannedRow,
    Question,
    Source,
    token_for,
)
from tournaments.players.selectors import telling_apart
from tournaments.reading.grids import Tab, file_tabs
from tournaments.reading.headings import Column, heads_places
from tournaments.reading.limits import LARGEST_FILE, LONGEST_LIST, MEGABYTE
from tournaments.web.refusals import Reason, Refusal
from tournaments.web.spreadsheets import column_letter

LABELS = {
    Column.IGNORED: _("Leave out"),
    Column.PLAYER: _("One player"),
    Column.PLAYERS: _("One or more players"),
    Column.FIRST_NAME: _("First name"),
    Column.SURNAME: _("Surname"),
    Column.TEAM: _("Team name"),
    Column.AFFILIATION: _("Own club or town"),
    Column.PAID: _("Paid"),
    Column.AMOUNT_PAID: _("Euros paid"),
    Column.ALONE: _("Came alone"),
    Column.FIXED_TABLE: _("Fixed table"),
    Column.NUMBER: _("Entrant's number"),
    Column.CONTACT: _("Contact"),
    Column.NOTE: _("Note"),
}
# Django takes 1,000 fields in a request. Only answered questions are sent.
MOST_QUESTIONS = 500
FEW_QUESTIONS = 3
TICKS = ("alone", "others_are_new", "trim_others")
QUESTIONS = ("similar-player", "similar-affiliation", "unlike-a-name")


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

    trim_others = forms.BooleanField(
        label=_("Where I leave it unanswered, leave out what is not understood"), required=False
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
        self.old_questions: list[forms.BoundField] = []  # answered in an earlier import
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
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        answers = {key[4:]: value for key, value in sent.items() if key.startswith("who_")}
        columns = self._ask_columns(layout, sent)
        ticks = {name: bool(self.cleaned_data.get(name)) for name in TICKS}
        self.source = Source(text, columns, answers=answers, **ticks)  # type: ignore[arg-type]
        self.plan = self.planner(self.source)
        for row in self.plan.rows_asked_about:
            self._ask_whether(row)
        # Questions about rows that block the import come first.
        rows = sorted(self.plan.rows, key=lambda row: not row.reasons)
        asked = [name for row in rows for name in row.names if name.is_asked][:MOST_QUESTIONS]
        labels = telling_apart(player for name in asked for player in name.candidates)
        for name in asked:
            self._ask_who(name, labels)
        for row in rows:
            self._ask_which_club(row)

    @property
    def ticks_for_all(self) -> list[forms.BoundField]:
        """Each answers many questions of one kind at once."""
        plan = self.plan
        many = {
            "trim_others": sum(row.can_be_trimmed for row in plan.rows_asked_about) if plan else 0,
            "others_are_new": len(self.questions) - len(plan.rows_asked_about) if plan else 0,
        }
        return [self[name] for name, count in many.items() if count > FEW_QUESTIONS]

    @property
    def faults(self) -> list[Reason]:
        """Until the organiser tries to save, a question is not shown as a fault too."""
        asked = () if "save" in self.data else QUESTIONS
        return [one for one in (self.plan.reasons if self.plan else ()) if one.code not in asked]

    @property
    def fingerprint(self) -> str:
        """Identifies what a preview shows. It ignores line ends, which a browser changes."""
        lines = self.source.text.rstrip().splitlines()
        return token_for("\n".join(lines), self.source.columns)

    def is_confirmed(self) -> bool:
        """Whether saving was asked for, of the very list that was previewed, with no doubt left."""
        is_sound = self.is_valid() and self.plan is not None and not self.plan.reasons
        return is_sound and self.data.get("save") == self.fingerprint

    def _ask_columns(self, layout: Layout, sent: dict[str, Any]) -> list[Column]:
        # The fields' names include the list's shape, so choices do not carry over to another.
        shape = token_for(layout.header and layout.header.cells, layout.columns)
        columns = []
        for index, guess in enumerate(layout.columns):
            name = f"column_{shape}_{index}"
            if sent.get(name) not in self.allowed:
                sent[name] = guess if guess in self.allowed else Column.IGNORED
            columns.append(Column(sent[name]))
            heading = layout.header.cell(index) if layout.header else ""
            if heading or any(row.cell(index) for row in layout.rows):
                letter = gettext("Column %(letter)s") % {"letter": column_letter(index + 1)}
                self.fields[name] = forms.ChoiceField(
                    label=Truncator(heading).chars(40) or letter,
                    help_text=Truncator(" · ".join(layout.sample(index))).chars(40),
                    choices=[(column.value, LABELS[column]) for column in self.allowed],
                )
                self.column_fields.append(self[name])
                if columns[index] == Column.IGNORED and self._holds_something(layout, index):
                    self.left_out.append(str(self.fields[name].label))
        return columns

    def _holds_something(self, layout: Layout, index: int) -> bool:
        """More than the numbers of the rows, or their places."""
        is_places = layout.header and heads_places(layout.header.cell(index))
        return not is_places and layout.sample(index) not in ([], ["1"], ["1", "2"])

    def _ask_whether(self, row: PlannedRow) -> None:
        text = Truncator(" · ".join(row.record.source.filled)).chars(80)
        facts = {"row": row.record.row, "text": text, "piece": row.leftover.text[:40]}
        label = gettext("Row %(row)s: does “%(text)s” belong in the list?")
        choices = [(SKIP, gettext("No, leave it out")), (KEEP, gettext("Yes, as it is"))]
        if row.can_be_trimmed:
            label = gettext("Row %(row)s, “%(text)s”: what is “%(piece)s”?")
            choices = [
                (TRIM, gettext("Not a name: enter them without it")),
                (KEEP, gettext("Part of the name")),
                (SKIP, gettext("Leave this row out")),
            ]
        self._ask(row.leftover, label % facts, choices)

    def _ask_who(self, name: Name, labels: dict[str, str]) -> None:
        facts = {"row": int(name.key.partition("-")[0]), "name": name.text}
        choices = [(player.pk, labels.get(player.pk, player.name)) for player in name.candidates]
        if choices:
            choices.append((NEW, gettext("Someone new")))
        else:
            choices.append((SKIP, gettext("The same person: leave this row out")))
            choices.append((NEW, gettext("A different person with the same name")))
        self._ask(name, gettext("Row %(row)d: who is “%(name)s”?") % facts, choices)

    def _ask_which_club(self, row: PlannedRow) -> None:
        if question := row.affiliation:
            facts = {"name": row.record.affiliation, "known": question.text}
            label = gettext("Is “%(name)s” the same as “%(known)s”?") % facts
            self._ask(question, label, [(SAME, gettext("Yes")), (NEW, gettext("No"))])

    def _ask(self, question: Question, label: str, choices: list[tuple[str, str]]) -> None:
        name = f"who_{question.token}"
        if name not in self.fields and len(self.questions + self.old_questions) < MOST_QUESTIONS:
            self.data[name] = question.answer if question.answer in dict(choices) else ""  # type: ignore[index]
            self.fields[name] = forms.ChoiceField(
                label=label, choices=choices, required=False, widget=forms.RadioSelect
            )
            (self.old_questions if question.is_old else self.questions).append(self[name])
