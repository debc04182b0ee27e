"""Any file as text, and any text as rows of cells.

A workbook becomes what copying its cells would give. So there is one reader for files and pasted
lists, and a preview can hand the text back to be corrected.
"""

import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import IO

from django.utils.translation import gettext as _

from tournaments.reading import headings
from tournaments.reading.limits import (
    LARGEST_FILE,
    LARGEST_TEXT,
    LAST_COLUMN,
    LAST_ROW,
    beyond_the_grid,
    larger_than,
)
from tournaments.reading.workbooks import Sheet, is_workbook, read_sheets
from tournaments.web.files import decode
from tournaments.web.refusals import Refusal
from tournaments.web.spreadsheets import escape, unescape

DELIMITERS = "\t;,|"
TOP = 30  # a header is looked for in this many filled rows
BINARY = re.compile(r"^%PDF|^\{\\rtf|^\s*<(?:\?xml|!doctype|html|table)|[\x00-\x08]", re.IGNORECASE)

Strength = Callable[[Sequence[str]], int]  # how many headings a row has, if it is a header


@dataclass(frozen=True)
class Row:
    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True)
class Tab:
    name: str
    text: str


def file_tabs(file: IO[bytes]) -> list[Tab]:
    """Those that hold anything, the likeliest first. It goes by the content, whatever the name."""
    data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise larger_than(LARGEST_FILE)
    if is_workbook(data):
        sheets = [sheet for sheet in read_sheets(data) if any(map(any, sheet.rows))]
        sheets.sort(key=_has_headings, reverse=True)
        return [Tab(sheet.name, _as_text(sheet)) for sheet in sheets] or [Tab("", "")]
    text = decode(data)
    if text is None or BINARY.search(text):
        message = _("This kind of file cannot be read. Save the list as XLSX, ODS or CSV.")
        raise Refusal.because("unreadable-file", message)
    return [Tab("", "".join(lines_of(text)))]


def read_rows(text: str, strength: Strength = headings.strength) -> list[Row]:
    """Those that hold anything, numbered by their line in the text."""
    lines = lines_of(text)
    if stated := re.match(r'"?sep=(.)', "".join(lines[:1]), re.IGNORECASE):
        lines[0] = "\n"
    delimiter = stated[1] if stated and stated[1] in DELIMITERS else _delimiter(lines, strength)
    if delimiter:
        rows = _split(lines, delimiter)
    else:
        rows = [Row(n, (_tidy(_unquoted(line)),)) for n, line in enumerate(lines, 1)]
    if any(any(row.cells[LAST_COLUMN:]) for row in rows):
        raise beyond_the_grid()
    return [Row(row.number, row.cells[:LAST_COLUMN]) for row in rows if row.filled]


def lines_of(text: str) -> list[str]:
    text = text.replace("\ufeff", "")
    # Excel writes out the empty rows that were ever formatted.
    end = len(text.rstrip(DELIMITERS + " \r\n\x1a"))
    text = text[:end] + re.split("[\r\n\x1a]", text[end:], maxsplit=1)[0]
    if len(text.encode(errors="replace")) > LARGEST_TEXT:
        raise larger_than(LARGEST_TEXT)
    text = re.sub("\r{1,2}\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text)
    if text.count("\n") >= LAST_ROW:
        raise beyond_the_grid()
    return io.StringIO(text).readlines()


def _has_headings(sheet: Sheet) -> bool:
    return any(map(headings.strength, islice(filter(any, sheet.rows), TOP)))


def _as_text(sheet: Sheet) -> str:
    text = io.StringIO()
    rows = ([escape(" ".join(cell.split())) for cell in row] for row in sheet.rows)
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(rows)
    return text.getvalue()


def _delimiter(lines: list[str], strength: Strength) -> str | None:
    """The mark between the headings or, with none, in most lines. Commas also occur in names."""
    top = [line[:5000] for line in lines if line.strip(DELIMITERS + " \n")][:TOP]

    def headings_found(mark: str) -> int:
        rows = (line.replace('"', "").split(mark) for line in top if mark in line)
        return max((strength(cells[:LAST_COLUMN]) for cells in rows), default=0)

    if headings_found(best := max(DELIMITERS, key=headings_found)):
        return best
    if any(strength([line]) for line in top[:3]):
        return None
    bare = [re.sub('"[^"]*"', "x", line) for line in top]
    for mark in DELIMITERS:
        pattern = r",(?! |\d\d\b)" if mark == "," else re.escape(mark)
        if 2 * sum(bool(re.search(pattern, line)) for line in bare) > len(top):
            return mark
    return None


def _split(lines: list[str], delimiter: str) -> list[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, read = [], 0
    try:
        for cells in reader:
            # A stray quote would swallow the rows below it.
            if len(written := lines[read : reader.line_num]) > 1:
                list(csv.reader(written, delimiter=delimiter, skipinitialspace=True, strict=True))
            rows.append(Row(read + 1, tuple(map(_tidy, cells))))
            read = reader.line_num
    except csv.Error:
        message = _("Row %(row)d: a quotation mark is not closed, or a cell is far too long.")
        raise Refusal.because(
            "unreadable-file", message % {"row": read + 1}, row=read + 1
        ) from None
    return rows


def _unquoted(line: str) -> str:
    quoted = re.fullmatch('"((?:[^"]++|"")*+)"', line.strip())
    return quoted[1].replace('""', '"') if quoted else line


def _tidy(cell: str) -> str:
    text = cell.replace("\n", " ").strip()
    kept_as_text = re.fullmatch('="(.*)"', text)
    return kept_as_text[1] if kept_as_text else unescape(text)
