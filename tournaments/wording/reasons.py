from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from scoring.problems import Problem
from tournaments.wording.rules import describe_rule


@dataclass(frozen=True)
class Reason:
    """Why something cannot be done: a code for programs and a sentence for people."""

    code: str
    message: str
    details: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def from_rule(cls, problem: Problem, pack: str) -> Self:
        place = {"game": problem.game, "trick": problem.trick}
        details = {name: number for name, number in place.items() if number is not None}
        return cls(problem.code, describe_rule(problem, pack), details)
