"""What is wrong with something, as data. The Django layer puts it into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Problem:
    """A kebab-case code, JSON-safe parameters, and the game and trick (from 1) that it concerns."""

    code: str
    params: Mapping[str, Any] = field(default_factory=dict)
    game: int | None = None
    trick: int | None = None
