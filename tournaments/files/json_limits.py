"""What JSON from outside must satisfy, be it a request's body or a tournament's file."""

import re

DEEPEST = 16
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def values_at_most(content: bytes) -> int:
    """An upper bound, counted before parsing, where each `[],` takes some 80 bytes of memory."""
    return 1 + sum(map(content.count, (b",", b"[", b"{")))
