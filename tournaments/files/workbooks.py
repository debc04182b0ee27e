"""XLSX and ODS files.

Calamine allocates whatever a file asks for, and a failed allocation ends the process. So a
workbook is measured first, and calamine is given only the parts that were measured.
"""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from xml.parsers import expat

from django.utils.translation import gettext as _
from openpyxl.utils import coordinate_to_tuple
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tournaments.files.limits import LARGEST_UNPACKED, LAST_COLUMN, LAST_ROW, MEGABYTE, Unreadable

MOST_PARTS = 1000
PART = re.compile(r"mimetype|.*\.(?:xml|rels)", re.IGNORECASE)
DAMAGE = (
    CalamineError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    ValueError,
    expat.ExpatError,
    zipfile.BadZipFile,
    zlib.error,
)


def read_sheets(data: bytes) -> Iterator[list[list[str]]]:
    """Each visible sheet, as rows of text counted from cell A1."""
    try:
        with CalamineWorkbook.from_filelike(_measured(data)) as book:
            for about in book.sheets_metadata:
                shown = about.visible == SheetVisibleEnum.Visible
                if shown and about.typ == SheetTypeEnum.WorkSheet:
                    rows = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
                    yield [[_text(value) for value in row] for row in rows]
    except DAMAGE:
        raise _damaged() from None


def beyond_the_grid() -> Unreadable:
    message = _("There is something beyond row %(rows)d or column %(columns)d. Keep only the list.")
    return Unreadable("too-large", message % {"rows": LAST_ROW, "columns": LAST_COLUMN})


def _text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _measured(data: bytes) -> io.BytesIO:
    copy, gauge = io.BytesIO(), _Gauge()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        parts = {part.filename: part for part in source.infolist() if PART.fullmatch(part.filename)}
        size = sum(part.file_size for part in parts.values())
        if size > LARGEST_UNPACKED or len(parts) > MOST_PARTS:
            raise _too_large()
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _damaged()
            with source.open(part) as file:
                content = file.read(part.file_size)  # bounded, in case the stated size is a lie
            if content and name != "mimetype":
                gauge.measure(content)
            target.writestr(name, content)
    gauge.check_totals()
    copy.seek(0)
    return copy


class _Gauge:
    """Follows the XML of either format, adding up the cells and the text that it stands for."""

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
            raise _too_large()

    def _doctype(self, name: str, system: str | None, public: str | None, entities: int) -> None:
        if entities:
            raise _damaged()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self.row = self.height = self.width = 0
            case "sst" if _count(attributes, "uniqueCount") > LAST_ROW * LAST_COLUMN:
                raise _too_large()
            case "si":
                self.length = 0
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "c":
                place = attributes.get("r")
                self.row, self.column = (
                    coordinate_to_tuple(place) if place else (self.row, self.column + 1)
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


def _too_large() -> Unreadable:
    message = _("Unpacked, this file holds more than %(size)d MB. Copy the list into a new one.")
    return Unreadable("too-large", message % {"size": LARGEST_UNPACKED // MEGABYTE})


def _damaged() -> Unreadable:
    message = _("This file is damaged, has a password, or is not XLSX or ODS. Save it again.")
    return Unreadable("unreadable-file", message)
