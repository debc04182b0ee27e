"""A season's table: points for placing and attending, or scores, less the worst evenings."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeAlias

Contender: TypeAlias = tuple[str, ...]  # one player, those of a team, or a club's name


@dataclass(frozen=True)
class LeagueRules:
    placing_points: Sequence[int]
    attendance_points: int = 0
    dropped: int = 0
    best: int = 0  # only so many evenings count; 0 for all
    lowest_wins: bool = False  # the scores are given negated, and are turned back in the table

    def dropped_of(self, evenings: int) -> int:
        """The best evening always counts, so that a young season has a table."""
        beyond_the_best = evenings - self.best if self.best else 0
        return max(min(self.dropped, evenings - 1), beyond_the_best, 0)


@dataclass(frozen=True)
class Finish:
    """One entrant's place on one evening, and who gets its points (nobody, for a no-show)."""

    place: int
    contenders: Sequence[Contender]
    jokers: Collection[Contender] = ()  # those of them whose placing points are doubled
    score: Fraction | None = None  # in place of the points for its place. Higher is better.


@dataclass(frozen=True)
class Score:
    place: int | None = None  # None for a missed evening
    shared: bool = False
    points: Fraction = Fraction(0)
    dropped: bool = False
    joker: bool = False

    @property
    def figure(self) -> float:
        return float(self.points)


@dataclass(frozen=True)
class LeagueRow:
    contender: Contender
    rank: int
    total: Fraction
    scores: Sequence[Score]  # one for each evening


def league_table(
    evenings: Sequence[Sequence[Finish]], rules: LeagueRules, weights: Sequence[int] = ()
) -> list[LeagueRow]:
    """Best first. Equal totals share a rank."""
    weights = weights or [1] * len(evenings)
    paid = [_pay(one, rules, weight) for one, weight in zip(evenings, weights, strict=True)]
    missed = list(map(_for_missing, paid))
    cards = {
        who: _drop_worst(
            [one.get(who, away) for one, away in zip(paid, missed, strict=True)], rules
        )
        for who in {contender for evening in paid for contender in evening}
    }
    totals = {
        contender: sum((score.points for score in scores if not score.dropped), Fraction(0))
        for contender, scores in cards.items()
    }
    ranks: dict[Fraction, int] = {}
    rows = [
        LeagueRow(who, ranks.setdefault(totals[who], position), totals[who], cards[who])
        for position, who in enumerate(sorted(totals, key=lambda who: (-totals[who], who)), 1)
    ]
    return list(map(_negated, rows)) if rules.lowest_wins else rows


def _negated(row: LeagueRow) -> LeagueRow:
    scores = [replace(score, points=-score.points) for score in row.scores]
    return replace(row, total=-row.total, scores=scores)


def _for_missing(paid: Mapping[Contender, Score]) -> Score:
    """Nothing, unless someone who came did worse: staying away must not help."""
    return Score(points=min([Fraction(0), *(score.points for score in paid.values())]))


def _pay(finishes: Sequence[Finish], rules: LeagueRules, weight: int) -> Mapping[Contender, Score]:
    """Those who share a place share the points of all the places that they fill."""
    sharing = Counter(finish.place for finish in finishes)
    scores = {}
    for place, count in sharing.items():
        pot = sum(rules.placing_points[place - 1 : place - 1 + count])
        scores[place] = Score(place, count > 1, Fraction(pot, count) + rules.attendance_points)
    paid: dict[Contender, Score] = {}
    for finish in sorted(finishes, key=lambda finish: finish.place):
        for who in finish.contenders:
            score = scores[finish.place]
            if finish.score is not None:
                score = replace(score, points=finish.score)
            if who in finish.jokers:
                doubled = 2 * score.points - rules.attendance_points
                score = replace(score, points=doubled, joker=True)
            if weight > 1:
                score = replace(score, points=weight * score.points)
            best = paid.get(who)  # a club has several entrants, and keeps the place of its best
            paid[who] = replace(best, points=best.points + score.points) if best else score
    return paid


def _drop_worst(scores: Sequence[Score], rules: LeagueRules) -> list[Score]:
    worst_first = sorted(range(len(scores)), key=lambda evening: scores[evening].points)
    dropped = set(worst_first[: rules.dropped_of(len(scores))])
    return [replace(s, dropped=True) if n in dropped else s for n, s in enumerate(scores)]
