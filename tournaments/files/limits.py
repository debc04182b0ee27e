"""How much of a file is read, and the refusal of one that cannot be."""

from typing import Any

MEGABYTE = 1024 * 1024
LARGEST_FILE = 5 * MEGABYTE
LARGEST_UNPACKED = 20 * MEGABYTE
# A preview sends the text back in a form, of which Django takes 2.5 MB.
LARGEST_TEXT = 2 * MEGABYTE
LONGEST_LIST = 5000
LAST_ROW = 20_000
LAST_COLUMN = 100


class Unreadable(Exception):  # noqa: N818
    def __init__(self, code: str, message: str, **details: Any) -> None:
        super().__init__(message)
        self.code, self.details = code, details
