"""What importing a list would do, row by row. Nothing here writes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from tournaments.files.headings import Column
from tournaments.files.layouts import Layout, read_layout
from tournaments.files.limits import Unreadable
from tournaments.files.records import Record, read_records
from tournaments.models import Club, Player, Tournament
from tournaments.selectors.club.players import fold
from tournaments.selectors.setup.entrants import entrant_cards, team_size
from tournaments.selectors.transfer.namesakes import Directory
from tournaments.services.club.players import PlayerChoice, clean_name, printable
from tournaments.services.refusals import Refusal, check_fields
from tournaments.services.setup.entrants import Entry, check_size
from tournaments.wording.reasons import Reason

NEW = "new"
NAMES = (Column.IGNORED, Column.PLAYER, Column.PLAYERS, Column.FIRST_NAME, Column.SURNAME)
PLAYER_COLUMNS = (*NAMES, Column.CONTACT, Column.NOTE)
ENTRANT_COLUMNS = (
    *NAMES,
    *(Column.TEAM, Column.AFFILIATION, Column.PAID, Column.ALONE, Column.FIXED_TABLE),
    Column.NUMBER,
)


@dataclass(frozen=True)
class Source:
    """A list, and what its sender has said about it."""

    text: str
    columns: Sequence[Column] | None = None
    alone: bool = False  # a row with one name is someone who came alone
    answers: Mapping[str, str] = field(default_factory=dict)  # by `Name.key`: an id, or `NEW`


@dataclass
class Name:
    key: str  # its row and its place in the row, as "4-1"
    text: str
    player: Player | None = None  # None for someone new
    candidates: Sequence[Player] = ()
    in_question: bool = False

    @property
    def choice(self) -> PlayerChoice:
        return PlayerChoice(id=self.player.pk) if self.player else PlayerChoice(self.text, new=True)


@dataclass
class PlannedRow:
    record: Record
    names: list[Name]
    present: bool = False  # so importing it adds nobody
    number: int | None = None  # the list's, unless somebody has it already
    reasons: list[Reason] = field(default_factory=list)

    def refuse(self, reason: Reason) -> None:
        names = " / ".join(self.record.players) or self.record.team_name or "—"
        facts = {"row": self.record.row, "names": names[:80], "problem": reason.message}
        message = _("Row %(row)d (%(names)s): %(problem)s") % facts
        self.reasons.append(Reason(reason.code, message, {**reason.details, "row": facts["row"]}))

    def entry(self, alone: bool) -> Entry:
        return Entry(
            [name.choice for name in self.names],
            name=self.record.team_name,
            paid=self.record.paid,
            alone=alone or self.record.alone,
            affiliation=self.record.affiliation,
            fixed_table=self.record.fixed_table,
            number=self.number,
        )


@dataclass
class Plan:
    layout: Layout
    columns: list[Column]
    rows: list[PlannedRow] = field(default_factory=list)
    doubts: list[Reason] = field(default_factory=list)  # about the list as a whole

    @property
    def reasons(self) -> list[Reason]:
        return [*self.doubts, *(reason for row in self.rows for reason in row.reasons)]

    @property
    def additions(self) -> list[PlannedRow]:
        return [row for row in self.rows if not row.present]


@contextmanager
def refusing_unreadable() -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise Refusal.because(error.code, str(error), **error.details) from None


def plan_entrants(tournament: Tournament, source: Source) -> Plan:
    size, cards = team_size(tournament), entrant_cards(tournament).values()
    plan, records = _read(source, size, ENTRANT_COLUMNS)
    ids = [[person.id for person in card.players] for card in cards]
    entered = {pk for team in ids for pk in team}
    folded = dict(tournament.club.players.values_list("pk", "folded_name"))
    teams = Counter(tuple(sorted(folded[pk] for pk in team)) for team in ids if len(team) > 1)
    # Someone who came alone may since have been drawn into a team.
    teams.update((folded[pk],) for pk in entered)
    numbers = {card.number for card in cards}
    whole_teams = {frozenset(team) for team in ids}
    finder = _Finder(Directory(tournament.club), source.answers, set(entered))
    for record in records:
        plan.rows.append(row := PlannedRow(record, _names(record)))
        team = tuple(sorted(fold(name.text) for name in row.names))
        if teams[team]:
            teams[team] -= 1
            row.present = True
            continue
        if record.number and record.number not in numbers:
            row.number = record.number
            numbers.add(record.number)
        with _checking(row):
            check_size(row.entry(source.alone), size)
            for text in (record.team_name, record.affiliation):
                clean_name(text, required=False)
            for name in row.names:
                finder.identify(row, name)
        # A near match that was accepted before, and is accepted again.
        if frozenset(name.player.pk if name.player else "" for name in row.names) in whole_teams:
            row.present, row.reasons = True, []
    return plan


def plan_players(club: Club, source: Source) -> Plan:
    """A planned row for each person, though the list may have several in a row."""
    plan, records = _read(source, 1, PLAYER_COLUMNS)
    directory = Directory(club)
    finder, seen = _Finder(directory, source.answers, set()), Counter[str]()
    notes: set[tuple[str, str]] = set()
    for record in records:
        if len(record.players) > 1:
            record = replace(record, contact="", note="")
        for name in _names(record) or [Name(f"{record.row}-1", "")]:
            plan.rows.append(row := PlannedRow(record, [name]))
            folded, known = fold(name.text), directory.called(name.text)
            seen[folded] += 1
            with _checking(row):
                details = Player(contact=printable(record.contact), note=printable(record.note))
                check_fields(details, "contact", "note")
                if seen[folded] <= len(known):
                    name.player = known[0] if len(known) == 1 else None
                    row.present = True
                elif seen[folded] == 1 or not record.note or (folded, record.note) in notes:
                    finder.taken.update(player.pk for player in known)
                    finder.identify(row, name)
                    row.present = name.player is not None
            notes.add((folded, record.note))
    return plan


class _Finder:
    """Settles who each name is, or leaves a question on it."""

    def __init__(self, directory: Directory, answers: Mapping[str, str], taken: set[str]) -> None:
        self.directory, self.answers, self.taken = directory, answers, taken
        self.first_row: dict[str, int] = {}

    def identify(self, row: PlannedRow, name: Name) -> None:
        folded, known = fold(clean_name(name.text)), self.directory.called(name.text)
        earlier = self.first_row.get(folded)
        self.first_row.setdefault(folded, row.record.row)
        free = [player for player in known if player.pk not in self.taken]
        answer, doubt = self.answers.get(name.key), None
        if len(known) > 1 and free:
            message = _("Several players are called %(name)s. Say which one.")
            doubt, name.candidates = ("ambiguous-player", message), free
        elif earlier:
            doubt = ("duplicate-player", _("%(name)s is also in row %(row)d."))
        elif free:
            name.player = free[0]
        elif known:
            name.player = None if answer == NEW else known[0]
            doubt = ("duplicate-player", _("%(name)s is already entered in this tournament."))
        else:
            name.candidates = self.directory.resembling(name.text)
        name.in_question = bool(doubt or name.candidates)
        if chosen := next((player for player in name.candidates if player.pk == answer), None):
            name.player, doubt = chosen, None
            if chosen.pk in self.taken:
                doubt = ("duplicate-player", _("%(name)s is already entered in this tournament."))
        if doubt and answer != NEW:
            code, message = doubt
            details = {"key": name.key, "candidates": [player.pk for player in name.candidates]}
            row.refuse(Reason(code, message % {"name": name.text, "row": earlier}, details))
        if name.player:
            self.taken.add(name.player.pk)


def _read(source: Source, size: int, allowed: Sequence[Column]) -> tuple[Plan, list[Record]]:
    with refusing_unreadable():
        layout = read_layout(source.text, size)
    columns = list(layout.columns if source.columns is None else source.columns)
    plan = Plan(layout, [column if column in allowed else Column.IGNORED for column in columns])
    if source.columns is None and not layout.certain:
        message = _("Row %(row)d: with no headings, say what each column holds.")
        row = {"row": layout.rows[0].number}
        plan.doubts.append(Reason("ambiguous-columns", message % row, row))
    try:
        with refusing_unreadable():
            return plan, read_records(layout, plan.columns, size)
    except Refusal as refusal:
        plan.doubts += refusal.reasons
        return plan, []


def _names(record: Record) -> list[Name]:
    return [Name(f"{record.row}-{n}", printable(text)) for n, text in enumerate(record.players, 1)]


@contextmanager
def _checking(row: PlannedRow) -> Iterator[None]:
    if row.record.doubt:
        row.refuse(Reason("unclear-row", row.record.doubt))
    try:
        yield
    except Refusal as refusal:
        for reason in refusal.reasons:
            row.refuse(reason)
