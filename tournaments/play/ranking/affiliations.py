"""The table of clubs or districts: each has the sum of its entrants' scores."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.template.defaultfilters import floatformat

from tournaments.models import Adjustment, Entrant, Tournament
from tournaments.names.matching import alphabetical, fold
from tournaments.play.ranking.rows import (
    PODIUM,
    Backdrop,
    Line,
    Prize,
    adjustments_in,
    prizes_for,
    shown_adjustments,
    standings_lines,
)
from tournaments.play.words.standings import adjusted


@dataclass(frozen=True)
class AffiliationLine:
    rank: int
    affiliation: str
    score: float
    entrants: list[str]  # their ids
    adjustments: Sequence[Adjustment] = ()  # its own, which are in its score
    prize: Prize | None = None

    def __str__(self) -> str:
        return self.affiliation

    @property
    def name(self) -> str:
        return self.affiliation

    @property
    def shown_score(self) -> str:
        return floatformat(self.score, "-2")

    @property
    def notes(self) -> list[str]:
        return list(map(adjusted, self.adjustments))

    @property
    def has_medal(self) -> bool:
        return self.rank <= PODIUM

    @property
    def is_rewarded(self) -> bool:
        return self.has_medal or self.prize is not None


def usual_spellings(affiliations: Iterable[str]) -> dict[str, str]:
    """For each spelling, the commonest of those that differ from it only as `fold` allows."""
    counts, usual = Counter(filter(None, affiliations)), {}
    first: dict[str, str] = {}
    for spelling in sorted(counts, key=lambda spelling: (-counts[spelling], spelling)):
        usual[spelling] = first.setdefault(fold(spelling), spelling)
    return usual


def affiliation_lines(
    lines: list[Line], adjustments: Sequence[Adjustment] = ()
) -> list[AffiliationLine]:
    """Best first. Equal sums share a rank, and an entrant without a club counts for none."""
    usual = usual_spellings(line.entrant.affiliation for line in lines)
    members = defaultdict(list)
    for line in lines:
        if line.entrant.affiliation:
            members[usual[line.entrant.affiliation]].append(line)
    sign = 1 if any(line.row.get("lower_is_better") for line in lines) else -1
    unranked = []
    for name, own in members.items():
        ids = list(dict.fromkeys(line.entrant.id for line in own))
        given = [one for one in adjustments if one.entrant_id in ids]
        score = sum(line.row["score"] for line in own) - sign * sum(one.points for one in given)
        unranked.append(AffiliationLine(0, name, round(score, 2), ids, given))
    unranked.sort(key=lambda line: (sign * line.score, alphabetical(line.affiliation)))
    ranks: dict[float, int] = {}
    return [
        replace(line, rank=ranks.setdefault(line.score, position))
        for position, line in enumerate(unranked, 1)
    ]


def district_lines(
    tournament: Tournament, backdrop: Backdrop | None = None
) -> list[AffiliationLine]:
    """The table that decides a tournament whose districts compete. Empty for any other."""
    if not tournament.districts_compete:
        return []
    about, counted = backdrop or Backdrop(tournament), {}
    for stage in about.stages:
        if not stage.carry_over:  # a table that is carried over has the earlier points in it
            table = stage.number
        if stage.has_table:
            for line in standings_lines(tournament, stage.number, about):
                counted[table, line.entrant.id] = line
    if not counted:
        return []
    # Whoever was not drawn scores nothing, but may hold the district's penalties.
    drawn = {entrant for _table, entrant in counted}
    absent = [Line(card, {"score": 0}) for pk, card in about.entrants.items() if pk not in drawn]
    present = {fold(line.entrant.affiliation) for line in counted.values()}
    absent = [line for line in absent if fold(line.entrant.affiliation) in present]
    given = shown_adjustments(tournament, adjustments_in(tournament, for_district=True))
    lines = affiliation_lines([*counted.values(), *absent], given)
    prizes = prizes_for(tournament, {line.affiliation: line.rank for line in lines})
    return [
        replace(
            line,
            entrants=[pk for pk in line.entrants if pk in drawn],
            prize=prizes.get(line.affiliation),
        )
        for line in lines
    ]


def clubmates(entrant: Entrant) -> list[str]:
    """The ids of all who share its club or district, itself included."""
    others = entrant.tournament.entrants.exclude(affiliation="").values_list("pk", "affiliation")
    return [pk for pk, club in others if fold(club) == fold(entrant.affiliation)]
