"""The table of clubs or districts: each has the sum of its entrants' scores in one stage."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tournaments.names.matching import alphabetical, fold
from tournaments.play.ranking.rows import Line


@dataclass(frozen=True)
class AffiliationLine:
    rank: int
    affiliation: str
    score: float
    entrants: list[str]  # their ids


def usual_spellings(affiliations: Iterable[str]) -> dict[str, str]:
    """For each spelling, the commonest of those that differ from it only as `fold` allows."""
    counts, usual = Counter(filter(None, affiliations)), {}
    first: dict[str, str] = {}
    for spelling in sorted(counts, key=lambda spelling: (-counts[spelling], spelling)):
        usual[spelling] = first.setdefault(fold(spelling), spelling)
    return usual


def affiliation_lines(lines: list[Line]) -> list[AffiliationLine]:
    """Best first. Equal sums share a rank, and an entrant without a club counts for none."""
    usual = usual_spellings(line.entrant.affiliation for line in lines)
    members = defaultdict(list)
    for line in lines:
        if line.entrant.affiliation:
            members[usual[line.entrant.affiliation]].append(line)
    sums = {name: round(sum(line.row["score"] for line in own), 2) for name, own in members.items()}
    sign = 1 if any(line.row.get("lower_is_better") for line in lines) else -1
    ranks: dict[float, int] = {}
    return [
        AffiliationLine(
            ranks.setdefault(sums[name], position),
            name,
            sums[name],
            [line.entrant.id for line in members[name]],
        )
        for position, name in enumerate(
            sorted(sums, key=lambda name: (sign * sums[name], alphabetical(name))), 1
        )
    ]
