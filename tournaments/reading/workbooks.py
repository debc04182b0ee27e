"""XLSX, ODS and XLS files.

Calamine allocates whatever a file asks for, and a failed allocation ends the process. So it is
given only the parts that have been measured, and XLS, which cannot be measured, goes to xlrd.
Calamine would also read a failed formula in an XLS as an empty cell.
"""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from xml.parsers import expat

import xlrd
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tournaments.reading.limits import (
    LARGEST_UNPACKED,
    LAST_COLUMN,
    LAST_ROW,
    beyond_the_grid,
    damaged_workbook,
    too_large_unpacked,
)
from tournaments.web.refusals import Refusal
from tournaments.web.spreadsheets import row_and_column

ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MOST_PARTS = 1000
PART = re.compile(r"mimetype|.*\.(?:xml|rels)", re.IGNORECASE)
# Calamine reads a failed formula as an empty cell. Without these marks it reads "#REF!".
ERROR_MARK = re.compile(rb'(?<= t=")e(?="[^<>]{0,200}>)| office:string-value=""')


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[list[str]]  # counted from cell A1


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, XLS))


def read_sheets(data: bytes) -> list[Sheet]:
    """Those that are visible."""
    try:
        return list(_zipped_sheets(data) if data.startswith(ZIP) else _xls_sheets(data))
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in calamine is no Exception, and has no class to import
        raise damaged_workbook() from None


def _zipped_sheets(data: bytes) -> Iterator[Sheet]:
    with CalamineWorkbook.from_filelike(_measured(data)) as book:
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                rows = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
                yield Sheet(about.name, [[_text(value) for value in row] for row in rows])


def _xls_sheets(data: bytes) -> Iterator[Sheet]:
    size = 0
    with xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), on_demand=True, ragged_rows=True
    ) as book:
        for sheet in book:
            if sheet.nrows > LAST_ROW or sheet.ncols > LAST_COLUMN:
                raise beyond_the_grid()
            rows = [[_xls_text(cell) for cell in row] for row in sheet.get_rows()]
            size += 10 * sheet.nrows * sheet.ncols + sum(len(cell) for row in rows for cell in row)
            if size > LARGEST_UNPACKED:
                raise too_large_unpacked()
            if not sheet.visibility:
                yield Sheet(sheet.name, rows)


def _xls_text(cell: xlrd.sheet.Cell) -> str:
    failed = cell.ctype == xlrd.XL_CELL_ERROR
    return xlrd.error_text_from_code[int(cell.value)] if failed else _text(cell.value)


def _text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _measured(data: bytes) -> io.BytesIO:
    copy, meter = io.BytesIO(), SizeMeter()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        parts = {part.filename: part for part in source.infolist() if PART.fullmatch(part.filename)}
        size = sum(part.file_size for part in parts.values())
        if size > LARGEST_UNPACKED or len(parts) > MOST_PARTS:
            raise too_large_unpacked()
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise damaged_workbook()
            with source.open(part) as file:
                content = file.read(part.file_size)  # bounded, in case the stated size is a lie
            content = ERROR_MARK.sub(lambda mark: b"str" if mark[0] == b"e" else b"", content)
            if content and name != "mimetype":
                meter.measure(content)
            target.writestr(name, content)
    meter.check_totals()
    copy.seek(0)
    return copy


class SizeMeter:
    """Adds up the cells and the text that an XLSX or ODS stands for, without unpacking them."""

    def __init__(self) -> None:
        self.area = self.text = 0
        self.shared_lengths: list[int] = []
        self.shared_uses = Counter[int]()
        self.row = self.column = self.height = self.width = 0
        self.rows_repeated = self.copies = 1
        self.length = 0  # of the cell or shared string in hand
        self.shared_index: str | None = None

    def measure(self, xml: bytes) -> None:
        self.row = self.column = 0
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._characters
        parser.Parse(xml, True)

    def check_totals(self) -> None:
        shared = sum(length * self.shared_uses[n] for n, length in enumerate(self.shared_lengths))
        if self.text + shared > LARGEST_UNPACKED or self.area > LAST_ROW * LAST_COLUMN:
            raise too_large_unpacked()

    def _doctype(self, name: str, system: str | None, public: str | None, entities: int) -> None:
        if entities:
            raise damaged_workbook()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self.row = self.height = self.width = 0
            case "sst" if _count(attributes, "uniqueCount") > LAST_ROW * LAST_COLUMN:
                raise too_large_unpacked()
            case "si":
                self.length = 0
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "c":
                place = attributes.get("r")
                self.row, self.column = (
                    row_and_column(place) if place else (self.row, self.column + 1)
                )
                self.shared_index = "" if attributes.get("t") == "s" else None
            case "v" | "is":
                self._occupy()
            case "table-row":
                self.rows_repeated = _count(attributes, "table:number-rows-repeated")
                self.row, self.column = self.row + self.rows_repeated, 0
            case "table-cell" | "covered-table-cell":
                repeated = _count(attributes, "table:number-columns-repeated")
                self.column += repeated
                self.copies, self.length = repeated * self.rows_repeated, 0
                for name, value in attributes.items():
                    if "value" in name or "formula" in name:
                        self.length += len(value)
                        self._occupy()
            case "s":
                self.length += _count(attributes, "text:c")

    def _characters(self, text: str) -> None:
        self.length += len(text)
        if self.shared_index is not None:
            self.shared_index += text

    def _end(self, tag: str) -> None:
        match tag.rpartition(":")[2]:
            case "si":
                self.shared_lengths.append(self.length)
            case "c":
                if self.shared_index and self.shared_index.strip():
                    self.shared_uses[int(self.shared_index)] += 1
                self.shared_index = None
            case "table-cell" | "covered-table-cell":
                self.text += self.length * self.copies
            case "sheetData" | "table":
                self.area += self.height * self.width

    def _occupy(self) -> None:
        if self.row > LAST_ROW or self.column > LAST_COLUMN:
            raise beyond_the_grid()
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)


def _count(attributes: dict[str, str], name: str) -> int:
    return max(int(attributes.get(name, 1)), 1)
