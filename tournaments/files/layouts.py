"""Where the names are in a table: its header, its rows, and what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.files.grids import TOP, Row, read_rows
from tournaments.files.headings import PEOPLE, Column, has_seat, meaning, plain, strength
from tournaments.files.limits import LONGEST_LIST, Unreadable
from tournaments.files.lists import ORDINAL, split_players

FIGURES = re.compile(rf"(?:n\W{{0,2}})?[\d\s.,:/()+°#€-]+|{ORDINAL}", re.IGNORECASE)
CONTACT = re.compile(r"\+?\d[\d ./-]{6,}|[^\s@]+@\S+")
TITLE = re.compile(
    r"\b(?:torneo|tournament|elenco|lista|list|iscrizioni|iscritti|classifica|briscola)\b"
)
RULE = re.compile(r"[-=_*~ ]{3,}|```\w*")
TOTAL = re.compile(r"(?:totale?|totali|tot)(?: iscritti| coppie| giocatori)?[ 0-9]*")
YES = {"si", "s", "yes", "y", "x", "1", "true", "vero", "ok", "pagato", "pagata", "paid", "✓", "✔"}
NO = {"", "no", "n", "0", "false", "falso", "-", "non pagato", "da pagare", "unpaid"}


@dataclass(frozen=True)
class Layout:
    header: Row | None
    rows: list[Row]
    skipped: list[Row]  # titles and totals
    columns: list[Column]
    certain: bool  # if not, the columns are a guess that someone must confirm

    def sample(self, index: int) -> list[str]:
        return [cell for row in self.rows[:TOP] if (cell := row.cell(index))][:2]


def read_layout(text: str, team_size: int) -> Layout:
    rows = read_rows(text)
    header = _header(rows)
    start = rows.index(header) + 1 if header else _titles(rows)
    body, skipped = [], [row for row in rows[:start] if row != header]
    for row in rows[start:]:
        if (header and row.cells == header.cells) or _is_aside(row):
            skipped.append(row)
        else:
            body.append(row)
    if not body:
        raise Unreadable("empty", _("There are no names in this list."))
    if len(body) > LONGEST_LIST:
        message = _("Import at most %(most)d rows at a time.")
        raise Unreadable("too-large", message % {"most": LONGEST_LIST})
    width = max(len(row.cells) for row in [*body, header or body[0]])
    cells = [[cell for row in body if (cell := row.cell(index))] for index in range(width)]
    if header:
        titles = [header.cell(index) for index in range(width)]
        return Layout(header, body, skipped, _by_heading(titles, cells, team_size), True)
    return Layout(None, body, skipped, *_by_content(cells, team_size))


def yes_or_no(cell: str) -> bool | None:
    word = plain(cell) or cell
    return True if word in YES else False if word in NO else None


def _header(rows: Sequence[Row]) -> Row | None:
    found = [row for row in rows[:TOP] if strength(row.cells)]
    if not found:
        return None
    first, *later = found
    if later and len(first.filled) == 1:
        # A lone "Iscritti" is a title, and "Player 1" above "Player 2" is somebody's name.
        if len(later[0].filled) > 1 and meaning(first.filled[0]) != Column.PLAYER:
            return later[0]
        if not has_seat(later[0].filled[0]):
            return first if later[0].cells == first.cells else later[0]
        if has_seat(first.filled[0]):
            return None
    return first


def _titles(rows: Sequence[Row]) -> int:
    """How many rows at the top of a list with no header are its title."""
    table = next((count for count, row in enumerate(rows[:TOP]) if len(row.filled) > 1), 0)
    set_apart = table and rows[table].number > rows[table - 1].number + 1
    if set_apart and table <= 3 and not any(" / " in row.filled[0] for row in rows[:table]):
        return table
    for count, row in enumerate(rows):
        text = row.filled[0]
        if len(row.filled) > 1 or " / " in text or not TITLE.search(plain(text)):
            return count
    return len(rows)


def _is_aside(row: Row) -> bool:
    """A total, a comment, a ruled line, or a numbered row that was never filled in."""
    if all(map(RULE.fullmatch, row.filled)):
        return True
    words = [cell for cell in row.filled if not FIGURES.fullmatch(cell)]
    if not words:
        return len(row.filled) == 1
    return len(words) == 1 and bool(TOTAL.fullmatch(plain(words[0])) or re.match(r"# \D", words[0]))


def _by_heading(titles: list[str], cells: list[list[str]], size: int) -> list[Column]:
    columns = [meaning(title) for title in titles]

    def where(*kinds: Column) -> list[int]:
        return [index for index, column in enumerate(columns) if column in kinds]

    for index in where(Column.TEAM, Column.PLAYER, Column.PLAYERS):
        is_numbering = cells[index] and all(map(str.isdecimal, cells[index]))
        if is_numbering and " " not in plain(titles[index]):
            columns[index] = Column.IGNORED
    if not (where(Column.FIRST_NAME) and where(Column.SURNAME)):
        for index in where(Column.FIRST_NAME, Column.SURNAME):
            beside_players = where(Column.PLAYERS) or len(where(Column.PLAYER)) >= max(size, 2)
            is_team = beside_players and plain(titles[index]) in ("nome", "name")
            columns[index] = Column.TEAM if is_team else Column.PLAYER
    if not where(*PEOPLE) and (teams := where(Column.TEAM)):
        columns[max(teams, key=lambda index: _teams_in(cells[index], size))] = Column.PLAYERS
    if len(people := where(*PEOPLE)) == 1 and not has_seat(titles[people[0]]):
        columns[people[0]] = Column.PLAYERS
    for index in where(Column.TEAM):
        # Beside a single player, "Squadra" is the club that they play for.
        if size == 1 and plain(titles[index]) in ("squadra", "team"):
            columns[index] = Column.IGNORED if where(Column.AFFILIATION) else Column.AFFILIATION
    return columns


def _by_content(cells: list[list[str]], size: int) -> tuple[list[Column], bool]:
    columns, names = [Column.IGNORED] * len(cells), []
    for index, column in enumerate(cells):
        if column and all(map(CONTACT.fullmatch, column)):
            columns[index] = Column.CONTACT
        elif not all(FIGURES.fullmatch(cell) or yes_or_no(cell) is not None for cell in column):
            names.append(index)
    teams = [index for index in names if 2 * _teams_in(cells[index], size) > len(cells[index])]
    certain = True
    if len(names) <= 1:
        guess = [Column.PLAYERS]
    elif len(names) == 2 and teams == names[1:]:
        guess = [Column.TEAM, Column.PLAYERS]
    elif teams[:1] == names[:1]:
        guess, certain = [Column.PLAYERS], False
    elif len(names) == 2 * size:
        guess, certain = [Column.FIRST_NAME, Column.SURNAME] * size, False
    elif len(names) == size + 1:
        guess, certain = [Column.TEAM, *[Column.PLAYER] * size], False
    else:
        guess, certain = [Column.PLAYER] * size, len(names) <= size
    for index, kind in zip(names, guess, strict=False):
        columns[index] = kind
    return columns, certain


def _teams_in(cells: list[str], size: int) -> int:
    return sum(len(split_players(cell, size)) == size > 1 for cell in cells)
