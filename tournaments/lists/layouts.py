"""Where the names are in a table: its header, its rows, and what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.lists.columns import Cells, guess_columns, list_spans
from tournaments.reading.grids import TOP, Row, lines_of, read_rows
from tournaments.reading.headings import Column, has_seat, meaning, plain, strength, without_seat
from tournaments.reading.limits import LONGEST_LIST
from tournaments.reading.lines import read_line
from tournaments.reading.messages import is_chat, read_chat
from tournaments.reading.pieces import has_words
from tournaments.web.refusals import Refusal

RULE = re.compile(r"[-=_*~ ]{3,}|```\w*|\d+[.)]?")
TOTAL = re.compile(r"(?:totale?|totali|tot)(?: iscritti| coppie| giocatori)?[ 0-9]*")
LONGEST_TITLE = 3  # rows


@dataclass(frozen=True)
class Layout:
    header: Row | None
    rows: list[Row]  # lists that stand side by side follow one another here
    skipped: list[Row]  # titles and totals
    columns: list[Column]
    certain: bool  # if not, the columns are a guess that someone must confirm

    def sample(self, index: int) -> list[str]:
        return [cell for row in self.rows[:TOP] if (cell := row.cell(index))][:2]


def read_layout(text: str, team_size: int) -> Layout:
    if is_chat(text):
        chat = read_chat(lines_of(text), team_size)
        _check_length(chat.entries)
        names = Column.PLAYERS if team_size > 1 else Column.PLAYER
        return Layout(None, chat.entries, chat.skipped, [names, Column.CONTACT], certain=True)
    rows = read_rows(text)
    header, headings = find_header(rows)
    repeats = {rows[index].cells for index in headings}
    skipped, body = rows[: headings.start], list[Row]()
    for row in rows[headings.stop :]:
        (skipped if row.cells in repeats or _is_aside(row) else body).append(row)
    _check_length(body)
    width = max(len(row.cells) for row in [*body, header or body[0]])
    spans = list_spans(_titles(header, width), _cells(body, width), team_size)
    if len(spans) > 1:
        header = header and Row(header.number, header.cells[spans[0]])
        parts = (Row(row.number, row.cells[span]) for span in spans for row in body)
        body = [row for row in parts if row.filled and not _is_aside(row)]
        _check_length(body)
        width = spans[0].stop - spans[0].start
    columns, certain = guess_columns(_titles(header, width), _cells(body, width), team_size)
    return Layout(header, body, skipped, columns, certain)


def _check_length(body: Sequence[Row]) -> None:
    if not body:
        raise Refusal.because("empty", _("There are no names in this list."))
    if len(body) > LONGEST_LIST:
        message = _("Import at most %(most)d rows at a time.")
        raise Refusal.because("too-large", message % {"most": LONGEST_LIST})


def _titles(header: Row | None, width: int) -> list[str]:
    return [header.cell(index) if header else "" for index in range(width)]


def _cells(body: Sequence[Row], width: int) -> Cells:
    return [[cell for row in body if (cell := row.cell(index))] for index in range(width)]


def _is_aside(row: Row) -> bool:
    """A total, a comment, a ruled line, or a numbered row that was never filled in."""
    words = list(filter(has_words, row.filled)) if len(row.filled) > 1 else row.filled
    is_total = len(words) == 1 and (TOTAL.fullmatch(plain(words[0])) or re.match(r"# \D", words[0]))
    return bool(is_total) or all(map(RULE.fullmatch, row.filled))


def find_header(rows: Sequence[Row]) -> tuple[Row | None, range]:
    """The headings as one row, and where in `rows` they stand. Above them is the title."""
    top = rows[:TOP]
    known = _known_header(top)
    if known is None:
        start = _title_length(rows)
        if start < len(rows) - 1 and _heads_the_rest(rows[start], rows[start + 1 : start + TOP]):
            return rows[start], range(start, start + 1)
        return None, range(start, start)
    start = top.index(known)
    if _is_second_line(known, top[start + 1 : start + 3]):
        return _joined(known, top[start + 1]), range(start, start + 2)
    return known, range(start, start + 1)


def _known_header(top: Sequence[Row]) -> Row | None:
    found = [row for row in top if strength(row.cells)]
    if not found:
        return None
    first, *later = found
    above = top[: top.index(first)]
    if len(above) > LONGEST_TITLE and all(map(_is_entry, above)):
        return None  # somebody's name reads like a heading, or a second list begins there
    if later and len(first.filled) == 1:
        # A lone "Iscritti" is a title, and "Player 1" above "Player 2" is somebody's name.
        if len(later[0].filled) > 1 and meaning(first.filled[0]) != Column.PLAYER:
            return later[0]
        if not has_seat(later[0].filled[0]):
            return first if later[0].cells == first.cells else later[0]
        if has_seat(first.filled[0]):
            return None
    return first


def _heads_the_rest(first: Row, rest: Sequence[Row]) -> bool:
    """Unknown headings show as one word with numbers, or as words above a column of figures."""
    stems = [without_seat(cell) for cell in first.filled if has_seat(cell)]
    if len(stems) > 1 == len(set(stems)) and len(stems[0]) > 3:
        return not any(stems[0] in plain(cell) for row in rest for cell in row.filled)
    return len(first.filled) > 1 and any(
        has_words(cell) and all(row.cell(index).isdecimal() for row in rest)
        for index, cell in enumerate(first.cells)
    )


def _is_second_line(header: Row, below: Sequence[Row]) -> bool:
    if not below or strength(below[0].cells) < max(len(below[0].filled), 2):
        return False
    return not any(strength(row.cells) > 1 for row in below[1:]) and any(
        cell and (not header.cell(index) or meaning(cell) != meaning(header.cell(index)))
        for index, cell in enumerate(below[0].cells)
    )


def _joined(upper: Row, lower: Row) -> Row:
    """A merged cell holds its text in its first column only."""
    cells, span = [], ""
    for index in range(max(len(upper.cells), len(lower.cells))):
        span = upper.cell(index) or span
        own, both = lower.cell(index), f"{lower.cell(index)} {span}"
        fits = own and meaning(both) == meaning(own)
        cells.append(both if fits else own or upper.cell(index))
    return Row(lower.number, tuple(cells))


def _title_length(rows: Sequence[Row]) -> int:
    table = next((count for count, row in enumerate(rows[:TOP]) if len(row.filled) > 1), 0)
    set_apart = table and rows[table].number > rows[table - 1].number + 1
    if set_apart and table <= LONGEST_TITLE and all(" / " not in r.filled[0] for r in rows[:table]):
        return table
    return next((count for count, row in enumerate(rows) if not _is_title(row)), len(rows))


def _is_title(row: Row) -> bool:
    return len(row.filled) == 1 and read_line(row.filled[0], 2).is_notice


def _is_entry(row: Row) -> bool:
    people = [person for cell in row.filled for person in read_line(cell, 2).people]
    return bool(people) and not any(person.leftover for person in people)
