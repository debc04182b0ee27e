"""What each row of a list says, once its columns are known."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments.files.columns import yes_or_no
from tournaments.files.grids import Row
from tournaments.files.headings import PEOPLE, Column, puts_surname_first, seat_number
from tournaments.files.layouts import Layout
from tournaments.files.limits import LAST_COLUMN, Unreadable
from tournaments.files.lists import FIGURES, read_line, split_players
from tournaments.files.names import GARBLED, bare, is_plain_name

WHOLE_NUMBER = re.compile(r"(\d{1,4})(?:[.,]0+)?")


@dataclass(frozen=True)
class Written:
    """A player as a list gives them."""

    row: int
    text: str
    name: str  # the text without a note or a score beside it


@dataclass(frozen=True)
class Record:
    source: Row
    people: tuple[Written, ...]
    team_name: str = ""
    affiliation: str = ""
    paid: bool = False
    alone: bool = False
    fixed_table: int | None = None
    number: int | None = None
    contact: str = ""
    note: str = ""
    surname_first: bool = False
    doubt: str = ""  # why the row cannot be taken as read

    @property
    def row(self) -> int:
        return self.source.number

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(person.name for person in self.people)


def read_records(layout: Layout, columns: Sequence[Column], team_size: int) -> list[Record]:
    if not PEOPLE.intersection(columns):
        raise Unreadable("columns", _("No column holds the players. Say which one does."))
    first_names, surnames = columns.count(Column.FIRST_NAME), columns.count(Column.SURNAME)
    if first_names and surnames and first_names != surnames:
        message = _("Each column of first names needs one of surnames. Check the columns.")
        raise Unreadable("columns", message)
    places = list(enumerate(columns[:LAST_COLUMN]))
    surname_first = False
    if header := layout.header:
        places.sort(key=lambda place: seat_number(header.cell(place[0])))
        surname_first = any(puts_surname_first(header.cell(i)) for i, c in places if c in PEOPLE)
    records = [
        replace(_record(layout, row, places, team_size), surname_first=surname_first)
        for row in layout.rows
    ]
    one_in_a_row = columns.count(Column.PLAYER) + max(first_names, surnames) == 1
    if team_size > 1 and one_in_a_row and Column.PLAYERS not in columns:
        return _in_teams(records, team_size)
    return records


def _record(layout: Layout, row: Row, places: list[tuple[int, Column]], size: int) -> Record:
    cells: dict[Column, list[str]] = defaultdict(list)
    for index, column in places:
        cells[column].append(row.cell(index))

    def first(column: Column) -> str:
        return next(filter(None, cells[column]), "")

    team_name, players = first(Column.TEAM), _single_names(cells)
    if not layout.header and len(row.cells) == 1:
        team_name, players = read_line(row.cells[0], size)
    else:
        for cell in cells[Column.PLAYERS]:
            if team_name or (size == 1 and layout.header):
                players += split_players(cell, size)
            else:
                team_name, named = read_line(cell, size, numbered=not layout.header)
                players += named
        if not layout.header and len(row.filled) > 1 and cells[Column.PLAYER]:
            team_name, players = _without_prefix(team_name, players)
    people = tuple(Written(row.number, text, name) for text in players if (name := bare(text)))
    record = Record(
        row,
        people,
        team_name,
        affiliation=first(Column.AFFILIATION),
        paid=bool(_paid(first(Column.PAID))),
        alone=bool(yes_or_no(first(Column.ALONE))) or len(people) < len(players),
        fixed_table=_number(first(Column.FIXED_TABLE)),
        number=_number(first(Column.NUMBER)),
        contact=" · ".join(filter(None, cells[Column.CONTACT])),
        note=first(Column.NOTE),
    )
    doubt = _unaccounted_for(layout, row, places, size) or _misread(record, cells)
    return replace(record, doubt=doubt)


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


def _without_prefix(team_name: str, players: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """A typed line may start with its number or its team, as in "1. Assi: Rossi; Bianchi"."""
    named, first = read_line(players[0], 1) if players else ("", ())
    return team_name.rstrip(":") or named, (*first, *players[1:])


def _paid(cell: str) -> bool | None:
    amount = re.fullmatch(r"€? ?(\d+(?:[.,]\d+)?) ?(?:€|euro)?", cell, re.IGNORECASE)
    return float(amount[1].replace(",", ".")) > 0 if amount else yes_or_no(cell)


def _number(cell: str) -> int | None:
    return int(found[1]) if (found := WHOLE_NUMBER.fullmatch(cell)) else None


def _unaccounted_for(layout: Layout, row: Row, places: list[tuple[int, Column]], size: int) -> str:
    if not (header := layout.header):
        return ""
    unheaded = [row.cell(i) for i, kind in places if kind == Column.IGNORED and not header.cell(i)]
    names = [name for cell in unheaded for name in split_players(cell, size) if is_plain_name(name)]
    if any(row.cells[len(header.cells) :]):
        return _("It has more cells than there are headings, so its names may have shifted.")
    teams = {row.cell(index) for index, kind in places if kind == Column.TEAM} - {""}
    if len(names) >= size and any(" " in name for name in unheaded):
        return _("“%(value)s” is in a column with no heading.") % {"value": names[0]}
    if len(teams) > 1 and any("/" in team for team in teams):
        return _("It seems to hold more than one team. Check the columns.")
    return ""


def _misread(record: Record, cells: dict[Column, list[str]]) -> str:
    texts = [cell for kind in (*PEOPLE, Column.TEAM, Column.AFFILIATION) for cell in cells[kind]]
    if garbled := next(filter(GARBLED.search, texts), ""):
        if garbled.startswith(("#", "Err:")):
            return _("A formula has failed in it. Write the name instead.")
        return _("A name is garbled. Correct it, or save the list as XLSX.")
    if any(map(FIGURES.fullmatch, record.players)):
        return _("There is a number where a name should be.")
    for paid in cells[Column.PAID]:
        if _paid(paid) is None:
            return _("Write yes or no for “paid”, not “%(value)s”.") % {"value": paid[:20]}
    for table in filter(None, cells[Column.FIXED_TABLE]):
        if _number(table) is None:
            return _("“%(value)s” is not the number of a table.") % {"value": table[:20]}
    return ""
