"""The place that each row of a list of placings states."""

import re

from tournaments.files.grids import Row
from tournaments.files.headings import plain
from tournaments.files.layouts import Layout
from tournaments.files.lists import NUMBERING

HEADINGS = {
    *("pos", "posizione", "posto", "piazzamento", "classifica", "cl"),
    *("place", "position", "rank"),
}


def stated_place(layout: Layout, row: Row) -> int | None:
    """It is under its heading, or else it is the number that starts the row."""
    headings = layout.header.cells if layout.header else ()
    column = next((index for index, text in enumerate(headings) if plain(text) in HEADINGS), None)
    return _place(row.filled[0] if column is None else row.cell(column))


def _place(cell: str) -> int | None:
    numbering = NUMBERING.match(cell)
    number = numbering and re.match(r"\d{1,9}", numbering[0])
    return int(number[0]) if number else None
