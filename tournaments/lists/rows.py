"""A list as read, with what its sender has said about it and what is still in doubt."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournaments.entrants.services import Entry
from tournaments.lists.layouts import Layout, read_layout
from tournaments.lists.records import (
    Record,
    accept_figures,
    read_records,
    set_apart,
    unlike_the_rest,
)
from tournaments.models import Player
from tournaments.names.first_names import is_surname_first
from tournaments.names.matching import fold, words_of
from tournaments.names.printable import printable
from tournaments.players.directory import Directory
from tournaments.players.services import PlayerChoice
from tournaments.reading.grids import Row
from tournaments.reading.headings import Column
from tournaments.reading.lines import Person
from tournaments.reading.pieces import phone_in
from tournaments.web.refusals import Reason, Refusal

NEW, SAME, KEEP, TRIM, SKIP = "new", "same", "keep", "trim", "skip"


@dataclass(frozen=True)
class Source:
    """A list, and what its sender has said about it."""

    text: str
    columns: Sequence[Column] | None = None
    alone: bool = False  # a row with one name is someone who came alone
    # By `key` or by `token`. For a name, an id or `NEW`; for a row, `KEEP`, `TRIM` or `SKIP`.
    answers: Mapping[str, str] = field(default_factory=dict)
    others_are_new: bool = True  # a name that only resembles a known one needs no answer
    trim_others: bool = False  # nor does a row that has names beside its leftover
    earlier: Mapping[str, str] = field(default_factory=dict)  # from when it was last imported

    def settle(self, question: "Question") -> str | None:
        given = self.answers.get(question.token) or self.answers.get(question.key)
        question.answer = given or self.earlier.get(question.token)
        question.is_old = bool(question.answer) and question.answer == self.earlier.get(
            question.token
        )
        return question.answer


@dataclass(eq=False)
class Question:
    key: str  # its row, and for a name its place in the row, as "4-1"
    token: str  # made from what it is about, so it stays with that when the list is edited
    text: str
    answer: str | None = None
    is_old: bool = False  # it was answered so in an earlier import
    is_asked: bool = False


@dataclass(eq=False)
class Name(Question):
    surname_first: bool = False
    contact: str = ""
    note: str = ""
    player: Player | None = None  # None for someone new
    candidates: Sequence[Player] = ()

    @property
    def choice(self) -> PlayerChoice:
        known = self.player.pk if self.player else ""
        return PlayerChoice(self.text, known, not known, self.surname_first, self.contact)


@dataclass(eq=False)
class PlannedRow:
    record: Record
    leftover: Question  # whether the row belongs in the list, and with that text or without
    names: list[Name] = field(default_factory=list)
    affiliation: Question | None = None  # whether it is the known one in that text
    present: bool = False  # so importing it adds nobody
    number: int | None = None  # the list's, unless somebody has it already
    reasons: list[Reason] = field(default_factory=list)

    @property
    def can_be_trimmed(self) -> bool:
        people = self.record.people
        return any(one.name for one in people) and any(one.leftover for one in people)

    @property
    def is_trimmed(self) -> bool:
        """Whether the row has words or figures that are not in its names."""
        written = set(words_of(" ".join(self.record.source.filled))) - {"e", str(self.record.place)}
        said = [self.record.team_name, *(f"{name.text} {name.contact}" for name in self.names)]
        return len(self.record.source.filled) == 1 and bool(written - set(words_of(" ".join(said))))

    @property
    def own_club(self) -> str:
        is_same = self.affiliation and self.affiliation.answer == SAME
        return self.affiliation.text if self.affiliation and is_same else self.record.affiliation

    def refuse(self, reason: Reason) -> None:
        names = " / ".join(self.record.players) or self.record.team_name or "—"
        facts = {"row": self.record.row, "names": names[:80], "problem": reason.message}
        message = _("Row %(row)d (%(names)s): %(problem)s") % facts
        self.reasons.append(Reason(reason.code, message, {**reason.details, "row": facts["row"]}))

    @contextmanager
    def checking(self) -> Iterator[None]:
        """A refusal in the block becomes this row's, unless the row is in doubt already."""
        try:
            yield
        except Refusal as refusal:
            if all(reason.code != "unlike-a-name" for reason in self.reasons):
                for reason in refusal.reasons:
                    self.refuse(reason)

    def entry(self, alone: bool) -> Entry:
        return Entry(
            [name.choice for name in self.names],
            name=self.record.team_name,
            paid=self.record.paid,
            amount_paid=self.record.amount_paid,
            alone=alone or self.record.alone,
            affiliation=self.own_club,
            fixed_table=self.record.fixed_table,
            number=self.number,
            phone=next(filter(None, (phone_in(name.contact) for name in self.names)), ""),
        )


@dataclass
class Plan:
    layout: Layout
    columns: list[Column]
    skipped: list[Row]
    rows: list[PlannedRow] = field(default_factory=list)
    rows_asked_about: list[PlannedRow] = field(default_factory=list)  # whether kept or skipped
    surname_first_players: list[Player] = field(default_factory=list)  # known, but not as such
    doubts: list[Reason] = field(default_factory=list)  # about the list as a whole

    @property
    def reasons(self) -> list[Reason]:
        return [*self.doubts, *(reason for row in self.rows for reason in row.reasons)]

    @property
    def answers(self) -> dict[str, str]:
        """Those worth remembering. Someone new is known by the next time."""
        asked = [row.leftover for row in self.rows_asked_about]
        asked += [one for row in self.rows for one in (*row.names, row.affiliation) if one]
        return {one.token: one.answer for one in asked if one.answer and one.answer != NEW}

    @property
    def new_names(self) -> int:
        return sum(
            not name.player for row in self.additions if not row.reasons for name in row.names
        )

    @property
    def additions(self) -> list[PlannedRow]:
        return [row for row in self.rows if not row.present]


def read_plan(source: Source, size: int, allowed: Sequence[Column], directory: Directory) -> Plan:
    """With its rows as they read, before anyone is identified."""
    layout = read_layout(source.text, size)
    given = layout.columns if source.columns is None else source.columns
    columns = [column if column in allowed else Column.IGNORED for column in given]
    plan = Plan(layout, columns, list(layout.skipped))
    if source.columns is None and not layout.certain:
        message = _("Row %(row)d: with no headings, say what each column holds.")
        first = {"row": layout.rows[0].number}
        plan.doubts.append(Reason("ambiguous-columns", message % first, first))
    try:
        records = read_records(
            layout, columns, size, {one.name for one in directory.by_id.values()}
        )
    except Refusal as refusal:
        plan.doubts += refusal.reasons
        return plan
    accept_figures(records)
    apart = set_apart(records)
    unlike = unlike_the_rest(records, apart, headed=bool(layout.header)) if records else set()
    places, alike = Counter[int](), Counter[object]()
    for index, record in enumerate(records):
        for person in record.people:
            _accept_if_known(person, directory)
        is_known = all(directory.called(name) for name in record.players)
        leftover = " … ".join(filter(None, (person.leftover for person in record.people)))
        if index in unlike and not (leftover or is_known):
            leftover = " ".join(record.source.filled)
        said = record.team_name, [(fold(person.name), person.note) for person in record.people]
        alike[key := ascii(said)] += 1
        token = token_for(key, alike[key])
        row = PlannedRow(record, Question(str(record.row), token_for(token, leftover), leftover))
        answer = _settle_row(row, source, index in apart and record.is_notice and not is_known)
        for seat, person in enumerate(record.people):
            places[person.row] += 1
            if text := printable(person.name if answer == TRIM else person.text):
                name = Name(f"{person.row}-{places[person.row]}", f"{token}-{seat}", text)
                name.surname_first = record.surname_first and is_surname_first(text) is not False
                name.contact, name.note = printable(person.contact), printable(person.note)
                row.names.append(name)
        _take_or_skip(plan, row, source)
    plan.surname_first_players = [
        player
        for row in plan.rows
        for name in row.names
        for player in (directory.called(name.text) if name.surname_first else ())
        if not player.surname_first and words_of(player.name) == words_of(name.text)
        if is_surname_first(name.text)  # a heading alone never changes what the public has seen
    ]
    plan.skipped.sort(key=lambda row: row.number)
    return plan


def token_for(*about: object) -> str:
    return hashlib.sha256(ascii(about).encode()).hexdigest()[:12]


def _accept_if_known(person: Person, directory: Directory) -> None:
    """The club may know someone as "Bar Roma", or as "Mario Rossi (Ciccio)"."""
    if person.note and directory.called(whole := f"{person.text} ({person.note})"):
        person.name, person.text, person.leftover, person.note = whole, whole, "", ""
    elif words_of(person.leftover) and directory.called(person.text):  # a ❌ is in no name
        person.name, person.leftover = person.text, ""


def _settle_row(row: PlannedRow, source: Source, is_footer: bool) -> str | None:
    question, record = row.leftover, row.record
    if source.settle(question):
        return question.answer
    if is_footer or not (record.people or record.team_name or record.doubt):
        question.text, question.answer = "", SKIP
    elif source.trim_others and row.can_be_trimmed:
        question.answer = TRIM
    return question.answer


def _take_or_skip(plan: Plan, row: PlannedRow, source: Source) -> None:
    question = row.leftover
    if dropped := next((name for name in row.names if source.settle(name) == SKIP), None):
        question.text, question.answer = question.text or dropped.text, SKIP
    if question.text or question.is_old or question.token in source.answers:
        plan.rows_asked_about.append(row)
    if question.answer == SKIP:
        plan.skipped.append(row.record.source)
        return
    plan.rows.append(row)
    if row.record.doubt:
        row.refuse(Reason("unclear-row", row.record.doubt))
    elif question.text and question.answer not in (KEEP, TRIM):
        message = _("“%(piece)s” is not understood. Say what to do with it.")
        details = {"key": question.key, "piece": question.text}
        row.refuse(Reason("unlike-a-name", message % {"piece": question.text[:40]}, details))
