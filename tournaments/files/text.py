"""Text in whichever encoding it was saved. Detectors guess badly on a short list of names."""

import codecs
import json


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a BOM, or else Windows-1252."""
    encoding = json.detect_encoding(data)
    if not encoding.startswith("utf-8"):
        return data.decode(encoding, "replace")
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    return "".join(map(_decode_line, lines))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
