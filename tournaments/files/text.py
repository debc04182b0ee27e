"""Text in whichever encoding it was saved."""

from charset_normalizer import from_bytes

# Excel's "CSV (MS-DOS)" is cp850, and its "CSV (Macintosh)" is mac_roman.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp850", "mac_roman"]


def decode(data: bytes) -> str | None:
    """None if it is not text."""
    # Judged on a longer sample, a column of "10 €" makes the rarer encodings seem likelier.
    best = from_bytes(data, cp_isolation=ENCODINGS, steps=1, chunk_size=16).best()
    return None if best is None else str(best)
