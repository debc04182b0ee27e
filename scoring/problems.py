"""What is wrong with something, as data. The Django layer puts it into words."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

_LONGEST_QUOTE = 40


@dataclass(frozen=True)
class Problem:
    """A kebab-case code, JSON-safe parameters, and the game and trick (from 1) that it concerns."""

    code: str
    params: Mapping[str, Any] = field(default_factory=dict)
    game: int | None = None
    trick: int | None = None


def shown(value: object) -> str:
    """Any JSON value as short, printable text, for a problem to quote.

    >>> shown(True), shown(60.5), shown([[1]])
    ('true', '60.5', '[…]')
    """
    if isinstance(value, list | tuple):
        return "[…]"
    if isinstance(value, Mapping):
        return "{…}"
    if isinstance(value, int) and abs(value) >= 10**_LONGEST_QUOTE:
        return "…"  # Python refuses to spell out the largest
    text = value if isinstance(value, str) else json.dumps(value, default=str)
    start = "".join(char if char.isprintable() else "?" for char in text[:_LONGEST_QUOTE])
    return start + "…" if len(text) > _LONGEST_QUOTE else start


def literal(value: object) -> str:
    """As ``shown``, where a number was wanted: text keeps its quotes, so "4" is told from 4."""
    return f'"{shown(value)}"' if isinstance(value, str) else shown(value)
