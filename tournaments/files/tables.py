"""Tables as files that a spreadsheet opens as they are."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import TypeAlias

Cell: TypeAlias = str | int | float | None

FORMULA_SIGNS = ("=", "+", "-", "@")


def write_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """As an Italian Excel expects it: a BOM, semicolons and decimal commas."""
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(map(_written, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _written(cell: Cell) -> str | int | None:
    if isinstance(cell, float):
        return str(cell).removesuffix(".0").replace(".", ",")
    if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_SIGNS):
        return f"'{cell}"
    return cell
