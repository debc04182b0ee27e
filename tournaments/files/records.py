"""What each row of a list says, once its columns are known."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.files.grids import Row
from tournaments.files.headings import PEOPLE, Column, seat_number
from tournaments.files.layouts import FIGURES, Layout, yes_or_no
from tournaments.files.limits import LAST_COLUMN, Unreadable
from tournaments.files.lists import read_line, split_players

# What is left of an accent read in the wrong encoding, and of a formula that failed.
GARBLED = re.compile(
    r"\ufffd|Ã[\x80-\xbf]|â€|\w[•˜ˆ‚ƒ†‡‰]|[a-z][ŠŽ]|^#(?:REF!|RIF!|N/[AD]|NAME\?|NOME\?|VAL)"
)


@dataclass(frozen=True)
class Record:
    row: int
    players: tuple[str, ...]
    team_name: str = ""
    affiliation: str = ""
    paid: bool = False
    alone: bool = False
    fixed_table: int | None = None
    number: int | None = None
    contact: str = ""
    note: str = ""
    doubt: str = ""  # why the row cannot be taken as read


def read_records(layout: Layout, columns: Sequence[Column], team_size: int) -> list[Record]:
    if not PEOPLE.intersection(columns):
        raise Unreadable("columns", _("No column holds the players. Say which one does."))
    first_names, surnames = columns.count(Column.FIRST_NAME), columns.count(Column.SURNAME)
    if first_names and surnames and first_names != surnames:
        message = _("Each column of first names needs one of surnames. Check the columns.")
        raise Unreadable("columns", message)
    places = list(enumerate(columns[:LAST_COLUMN]))
    if header := layout.header:
        places.sort(key=lambda place: seat_number(header.cell(place[0])))
    return [_record(layout, row, places, team_size) for row in layout.rows]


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
            if team_name or size == 1:
                players += split_players(cell, size)
            else:
                team_name, named = read_line(cell, size, numbered=not layout.header)
                players += named
        if not layout.header and len(row.filled) > 1 and cells[Column.PLAYER]:
            team_name, players = _without_prefix(team_name, players)
    paid, table, number = first(Column.PAID), first(Column.FIXED_TABLE), first(Column.NUMBER)
    return Record(
        row.number,
        players,
        team_name,
        affiliation=first(Column.AFFILIATION),
        paid=bool(_paid(paid)),
        alone=bool(yes_or_no(first(Column.ALONE))),
        fixed_table=int(table) if _is_number(table) else None,
        number=int(number) if _is_number(number) else None,
        contact=" · ".join(filter(None, cells[Column.CONTACT])),
        note=first(Column.NOTE),
        doubt=_doubt(layout, row, [team_name, *players], paid, table),
    )


def _single_names(cells: dict[Column, list[str]]) -> tuple[str, ...]:
    first_names, surnames = cells[Column.FIRST_NAME], cells[Column.SURNAME]
    if first_names and surnames:
        composed = [" ".join(parts).strip() for parts in zip(first_names, surnames, strict=True)]
    else:
        composed = first_names + surnames
    return tuple(name for name in [*cells[Column.PLAYER], *composed] if name.strip("-–"))


def _without_prefix(team_name: str, players: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """A typed line may start with its number or its team, as in "1. Assi: Rossi; Bianchi"."""
    named, first = read_line(players[0], 1) if players else ("", ())
    return team_name.rstrip(":") or named, (*first, *players[1:])


def _paid(cell: str) -> bool | None:
    amount = re.fullmatch(r"€? ?(\d+(?:[.,]\d+)?) ?(?:€|euro)?", cell, re.IGNORECASE)
    return float(amount[1].replace(",", ".")) > 0 if amount else yes_or_no(cell)


def _is_number(cell: str) -> bool:
    return cell.isdecimal() and len(cell) <= 4


def _doubt(layout: Layout, row: Row, names: list[str], paid: str, table: str) -> str:
    if layout.header and any(row.cells[len(layout.header.cells) :]):
        return _("It has more cells than there are headings, so its names may have shifted.")
    if any(map(GARBLED.search, names)):
        return _("A name is garbled. Correct it, or save the list as XLSX.")
    if any(map(FIGURES.fullmatch, names[1:])):
        return _("There is a number where a name should be.")
    if _paid(paid) is None:
        return _("Write yes or no for “paid”, not “%(value)s”.") % {"value": paid[:20]}
    if table and not _is_number(table):
        return _("“%(value)s” is not the number of a table.") % {"value": table[:20]}
    return ""
