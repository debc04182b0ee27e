"""What each row of a list says, and which rows are unlike the rest."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from django.utils.translation import gettext as _

from tournaments.lists.columns import yes_or_no
from tournaments.lists.layouts import LONGEST_TITLE, Layout
from tournaments.reading.grids import Row
from tournaments.reading.headings import (
    PEOPLE,
    Column,
    heads_places,
    puts_surname_first,
    seat_number,
    without_seat,
)
from tournaments.reading.limits import LAST_COLUMN
from tournaments.reading.lines import Line, Person, read_line
from tournaments.reading.pieces import Kind, split
from tournaments.web.refusals import Refusal

WHOLE_NUMBER = re.compile(r"(\d{1,4})(?:[.,]0+)?")

IndexedColumns = list[tuple[int, Column]]  # each column's index, and what it holds


@dataclass(frozen=True)
class Record:
    source: Row
    people: tuple[Person, ...]
    place: int | None = None
    team_name: str = ""
    affiliation: str = ""
    paid: bool = False
    amount_paid: Decimal | None = None
    alone: bool = False
    fixed_table: int | None = None
    number: int | None = None
    surname_first: bool = False
    is_notice: bool = False
    doubt: str = ""  # why the row cannot be taken as read

    @property
    def row(self) -> int:
        return self.source.number

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(person.text for person in self.people)


def read_records(
    layout: Layout, columns: Sequence[Column], team_size: int, known: Container[str] = ()
) -> list[Record]:
    """A cell that is one of the `known` names is that name, however odd."""
    if not PEOPLE.intersection(columns):
        raise Refusal.because("columns", _("No column holds the players. Say which one does."))
    first_names, surnames = columns.count(Column.FIRST_NAME), columns.count(Column.SURNAME)
    if first_names and surnames and first_names != surnames:
        message = _("Each column of first names needs one of surnames. Check the columns.")
        raise Refusal.because("columns", message)
    indexed = list(enumerate(columns[:LAST_COLUMN]))
    surname_first = False
    if header := layout.header:
        indexed.sort(key=lambda pair: seat_number(header.cell(pair[0])))
        surname_first = any(puts_surname_first(header.cell(i)) for i, c in indexed if c in PEOPLE)
    records = [
        replace(_record(layout, row, indexed, team_size, known), surname_first=surname_first)
        for row in layout.rows
    ]
    if sum(record.place is not None for record in records) > 1:
        records = list(_under_their_places(records))
    one_in_a_row = columns.count(Column.PLAYER) + max(first_names, surnames) == 1
    if team_size > 1 and one_in_a_row and Column.PLAYERS not in columns:
        return _in_teams(records, team_size)
    return records


def _record(
    layout: Layout, row: Row, indexed: IndexedColumns, size: int, known: Container[str]
) -> Record:
    cells: dict[Column, list[str]] = defaultdict(list)
    for index, column in indexed:
        cells[column].append(row.cell(index))

    def first(column: Column) -> str:
        return next(filter(None, cells[column]), "")

    def read(cell: str, seats: int) -> Line:
        line = read_line(cell, seats)
        is_plain = len(line.people) == 1 and not line.people[0].leftover and line.place is None
        return Line([Person(cell, cell)]) if cell in known and not is_plain else line

    singles = _single_names(cells)
    lines = [read(cell, 1 if layout.header else size) for cell in singles]
    lines += [read(cell, size) for cell in cells[Column.PLAYERS]]
    people = tuple(person for line in lines for person in line.people)
    for person in people:
        person.row, person.note = (
            row.number,
            first(Column.NOTE) if len(people) == 1 and first(Column.NOTE) else person.note,
        )
    _share_contacts(layout, row, indexed, people)
    record = Record(
        row,
        people,
        _place(layout, row, lines),
        first(Column.TEAM).rstrip(":") or next((line.team for line in lines if line.team), ""),
        affiliation=first(Column.AFFILIATION),
        paid=bool(_paid(first(Column.PAID))) or any(line.paid for line in lines[-1:]),
        amount_paid=_amount_paid(first(Column.AMOUNT_PAID), first(Column.PAID)),
        alone=bool(yes_or_no(first(Column.ALONE)))
        or any(line.alone for line in lines)
        or 0 < len(people) < len(singles),
        fixed_table=_number(first(Column.FIXED_TABLE)),
        number=_number(first(Column.NUMBER)),
        is_notice=len(row.filled) == 1 and any(line.is_notice for line in lines),
    )
    return replace(record, doubt=_unaccounted_for(layout, row, indexed, size) or _misread(cells))


def _place(layout: Layout, row: Row, lines: Sequence[Line]) -> int | None:
    """It is under its heading, or else it starts the row."""
    titles = enumerate(layout.header.cells if layout.header else ())
    headed = [row.cell(i) for i, title in titles if heads_places(title)]
    alone = len(row.filled) == 1 and lines and not headed
    return (lines[0] if alone else read_line([*headed, *row.filled][0], 2)).place


def _under_their_places(records: Sequence[Record]) -> Iterator[Record]:
    """A place alone on its line, such as "Terzi:", is that of the lines below it."""
    above = None
    for record in records:
        if record.place is not None:
            above = None if record.people else record.place
        yield replace(record, place=above) if above and not record.is_notice else record


def _share_contacts(
    layout: Layout, row: Row, indexed: IndexedColumns, people: Sequence[Person]
) -> None:
    """The second "Telefono" is the second player's, and so is a lone "Telefono 2"."""
    seen = Counter[str]()
    for index in (index for index, column in indexed if column == Column.CONTACT and people):
        title = layout.header.cell(index) if layout.header else ""
        seen[without_seat(title)] += 1
        person = people[min(max(seen[without_seat(title)], seat_number(title)), len(people)) - 1]
        person.contact = " · ".join(filter(None, [person.contact, row.cell(index)]))


def _in_teams(records: Sequence[Record], size: int) -> list[Record]:
    """A row for each player. A team is named on each of its rows, or only on its first."""
    teams: dict[object, list[Record]] = {}
    before: list[Record] = []
    for index, record in enumerate(records):
        label = record.number or record.team_name.casefold()
        continues = 0 < len(before) < size and not (before[-1].alone or record.alone)
        if label or not (continues and record.row == before[-1].row + 1):
            team = teams.setdefault(label or (index,), [])
            before = team if label and not team else []
            team.append(record)
        else:
            before.append(record)
    return [_united(rows) for rows in teams.values()]


def _united(rows: Sequence[Record]) -> Record:
    return replace(
        rows[0],
        people=tuple(person for row in rows for person in row.people),
        alone=any(row.alone for row in rows),
        paid=all(row.paid for row in rows),
        amount_paid=_paid_together(rows),
        affiliation=next((row.affiliation for row in rows if row.affiliation), ""),
        fixed_table=next((row.fixed_table for row in rows if row.fixed_table), None),
        doubt=next((row.doubt for row in rows if row.doubt), ""),
    )


def _single_names(cells: dict[Column, list[str]]) -> tuple[str, ...]:
    first_names, surnames = cells[Column.FIRST_NAME], cells[Column.SURNAME]
    if first_names and surnames:
        composed = [" ".join(parts).strip() for parts in zip(first_names, surnames, strict=True)]
    else:
        composed = first_names + surnames
    return tuple(filter(None, [*cells[Column.PLAYER], *composed]))


def _paid(cell: str) -> bool | None:
    if amount := re.fullmatch(r"€? ?(\d+(?:[.,]\d+)?) ?(?:€|euro)?", cell, re.IGNORECASE):
        return float(amount[1].replace(",", ".")) > 0
    kinds = [piece.kind for piece in split(cell)]
    return kinds == [Kind.PAID] if kinds in ([Kind.PAID], [Kind.UNPAID]) else yes_or_no(cell)


def _euros(cell: str) -> Decimal | None:
    found = re.fullmatch(r"€? ?(\d{1,5}(?:[.,]\d\d?)?) ?(?:€|euro)?", cell, re.IGNORECASE)
    return Decimal(found[1].replace(",", ".")) if found else None


def _amount_paid(amount: str, tick: str) -> Decimal | None:
    """A sum can stand for the tick, where 1 and 0 only mean yes and no."""
    return _euros(amount or (tick if yes_or_no(tick) is None and _paid(tick) else ""))


def _paid_together(rows: Sequence[Record]) -> Decimal | None:
    """None if a player's tick does not say how much."""
    amounts = [row.amount_paid for row in rows if row.amount_paid is not None]
    is_told = amounts and not any(row.paid and row.amount_paid is None for row in rows)
    return sum(amounts, Decimal(0)) if is_told else None


def _number(cell: str) -> int | None:
    return int(found[1]) if (found := WHOLE_NUMBER.fullmatch(cell)) else None


def _unaccounted_for(layout: Layout, row: Row, indexed: IndexedColumns, size: int) -> str:
    if not (header := layout.header):
        return ""
    unheaded = [row.cell(i) for i, kind in indexed if kind == Column.IGNORED and not header.cell(i)]
    people = (person for cell in unheaded for person in read_line(cell, size).people)
    names = [person.name for person in people if person.name.istitle() and not person.leftover]
    if any(row.cells[len(header.cells) :]):
        return _("It has more cells than there are headings, so its names may have shifted.")
    teams = {row.cell(index) for index, kind in indexed if kind == Column.TEAM} - {""}
    if len(names) >= size and any(" " in name for name in unheaded):
        return _("“%(value)s” is in a column with no heading.") % {"value": names[0]}
    if len(teams) > 1 and any("/" in team for team in teams):
        return _("It seems to hold more than one team. Check the columns.")
    return ""


def _misread(cells: dict[Column, list[str]]) -> str:
    for text in filter(None, cells[Column.TEAM] + cells[Column.AFFILIATION]):
        odd = (piece.text for piece in split(text) if piece.kind == Kind.UNKNOWN)
        if any(len(one) > 1 or not one.isascii() for one in odd):  # "#REF!", or a spoilt accent
            return _("“%(value)s” is not understood. Correct it.") % {"value": text[:40]}
    for paid in cells[Column.PAID]:
        if _paid(paid) is None:
            return _("Write yes or no for “paid”, not “%(value)s”.") % {"value": paid[:20]}
    for amount in filter(None, cells[Column.AMOUNT_PAID]):
        if _euros(amount) is None:
            return _("“%(value)s” is not understood. Correct it.") % {"value": amount[:40]}
    for table in filter(None, cells[Column.FIXED_TABLE]):
        if _number(table) is None:
            return _("“%(value)s” is not the number of a table.") % {"value": table[:20]}
    return ""


def accept_figures(records: Sequence[Record]) -> None:
    """In "Aldo Neri 289" the number may be a score. One that tells namesakes apart is not."""
    namesakes = defaultdict(list)
    for person in (person for record in records for person in record.people):
        if re.fullmatch(r"(?:\w*\d\w*)?", person.leftover) and not person.text.isdecimal():
            namesakes[re.sub(r" ?\d+\w?", "", person.text)].append(person)
    for people in namesakes.values():
        for person in people if len({one.text for one in people}) > 1 else ():
            person.name, person.leftover = person.text, ""


def set_apart(records: Sequence[Record]) -> set[int]:
    """The few rows at either end that an empty line divides from the rest, by their index."""
    count = len(records)
    gaps = [i for i in range(1, count) if records[i].row > _last_row(records[i - 1]) + 1]
    if not 0 < len(gaps) <= 2:
        return set()
    blocks = [range(*ends) for ends in zip([0, *gaps], [*gaps, count], strict=True)]
    body = max(blocks, key=lambda block: (len(block), block is blocks[1]))
    ends = [one for one in (blocks[0], blocks[-1]) if one is not body and len(one) <= LONGEST_TITLE]
    return {index for block in ends for index in block if not _is_listed(records[index])}


def unlike_the_rest(records: Sequence[Record], apart: set[int], *, headed: bool) -> set[int]:
    """Such as "Cena sociale" above a numbered list, or "Titolare; Spalla" above full names."""
    first, *others = records
    body = [record for index, record in enumerate(records) if index not in apart]
    found = set(apart) if all(map(_is_listed, body)) else set()
    names = [name for record in others for name in record.players]
    is_short = not any(" " in name or "/" in first.source.filled[0] for name in first.players)
    heads = is_short and len(names) >= 4 and all(" " in name for name in names)
    if not headed and first.place is None and (heads or (others and others[0].place == 1)):
        found.add(0)
    return found


def _last_row(record: Record) -> int:
    return record.people[-1].row if record.people else record.row


def _is_listed(record: Record) -> bool:
    cells = record.source.filled
    return " / " in cells[0] or len(cells) > 1 or record.place is not None
