"""A season's table: points for placing and for attending, with the worst evenings dropped."""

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

    def dropped_of(self, evenings: int) -> int:
        """The best evening always counts, so that a young season has a table."""
        return max(min(self.dropped, evenings - 1), 0)


@dataclass(frozen=True)
class Finish:
    """One entrant's place on one evening, and who gets its points (nobody, for a no-show)."""

    place: int
    contenders: Sequence[Contender]
    jokers: Collection[Contender] = ()  # those of them whose placing points are doubled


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


def league_table(evenings: Sequence[Sequence[Finish]], rules: LeagueRules) -> list[LeagueRow]:
    """Best first. Equal totals share a rank."""
    paid = [_pay(finishes, rules) for finishes in evenings]
    cards = {
        contender: _drop_worst([evening.get(contender, Score()) for evening in paid], rules)
        for contender in {contender for evening in paid for contender in evening}
    }
    totals = {
        contender: sum((score.points for score in scores if not score.dropped), Fraction(0))
        for contender, scores in cards.items()
    }
    ranks: dict[Fraction, int] = {}
    return [
        LeagueRow(who, ranks.setdefault(totals[who], position), totals[who], cards[who])
        for position, who in enumerate(sorted(totals, key=lambda who: (-totals[who], who)), 1)
    ]


def _pay(finishes: Sequence[Finish], rules: LeagueRules) -> Mapping[Contender, Score]:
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
            if who in finish.jokers:
                doubled = 2 * score.points - rules.attendance_points
                score = replace(score, points=doubled, joker=True)
            best = paid.get(who)  # a club has several entrants, and keeps the place of its best
            paid[who] = replace(best, points=best.points + score.points) if best else score
    return paid


def _drop_worst(scores: Sequence[Score], rules: LeagueRules) -> list[Score]:
    worst_first = sorted(range(len(scores)), key=lambda evening: scores[evening].points)
    dropped = set(worst_first[: rules.dropped_of(len(scores))])
    return [replace(s, dropped=True) if n in dropped else s for n, s in enumerate(scores)]
