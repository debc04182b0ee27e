"""The table of a group in any format, with the reason for every tie in it.

>>> final = Meeting(1, (("a",), ("b",)), "played", (2, 1), (1, 2), (170, 190))
>>> [(row.rank, row.entrant, row.score) for row in rank("ab", [final], TableRules(()))]
[(1, 'b', 2), (2, 'a', 0)]
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial

from tournaments.standings.ordering import Decision, Figures, Gap, Ordering, Step
from tournaments.standings.tally import (
    DRAW,
    LOSS,
    RANKINGS,
    Exact,
    Meeting,
    TableRules,
    divide,
)
from tournaments.standings.tiebreaks import LOT, TIEBREAKS
from tournaments.standings.totals import Summary, Table, fallen_back


@dataclass
class Tie:
    """Why a row is above, or level with, the next one, which has the same score."""

    score: float
    wins: int | None  # set when wins alone make up both scores
    rule: str | None  # a tie-break or a decision's method; None when nothing settles it
    values: tuple[float, float] | None  # this row's and the next one's, under that rule
    skipped: tuple[str, ...]  # rules passed over for lack of card points, or of deals
    among: int  # how many entrants the rule was applied to
    per_match: bool = False


@dataclass
class Row:
    """Figures are rounded for showing; the order comes from the exact ones."""

    entrant: str
    rank: int  # shared by rows that nothing separates
    score: float
    played: int  # forfeits included, byes not
    wins: int
    draws: int
    losses: int
    byes: int
    games_won: float
    games_lost: float
    points_for: float | None
    points_against: float | None
    credited: bool  # a bye or a forfeit is in these totals, at an average
    values: dict[str, float | None]
    decided_by: str | None
    tie: Tie | None
    ranking: str = "results"  # not the one asked for, if that needs missing card points
    knows_games: bool = True  # False if a table handed in its totals alone
    no_show: bool = False  # it has done nothing but forfeit
    lower_is_better: bool = False  # of its score
    # Exact, with higher always better, and with byes left out, for `rank_across` and the outlook.
    totals: Figures = field(default_factory=dict)
    summary: Summary = field(default=Summary(0, None, None))
    # Its score under a simpler ranking, since another group may lack the figures for this one.
    score_by: Callable[[str], Exact] = field(default=lambda ranking: 0, compare=False, repr=False)

    @property
    def merit(self) -> float:
        """The score, turned so that higher is better."""
        return -self.score if self.lower_is_better else self.score


def rank(
    entrants: Sequence[str],
    meetings: Sequence[Meeting],
    rules: TableRules,
    decisions: Sequence[Decision] = (),
    rounds: int | None = None,
    adjustments: Mapping[str, Exact] | None = None,
) -> list[Row]:
    """One group's rows, best first.

    `rounds` is the number of rounds completed, where everyone is due in each: with it, a
    round without a meeting counts in Buchholz as an absence. `adjustments` are penalties and
    bonuses: they move an entrant's own score, and not what it is worth as an opponent.
    """
    _check(rules)
    table = Table(entrants, meetings, rules, rounds or 0)
    shown = {entrant: _figures(table, entrant) for entrant in entrants}
    added = {entrant: (adjustments or {}).get(entrant, 0) for entrant in entrants}
    scores = {entrant: table.totals[entrant].score + added[entrant] for entrant in entrants}
    figures = {entrant: own | {"score": scores[entrant]} for entrant, own in shown.items()}
    tiebreaks = rules.tiebreaks if meetings else ()
    steps = Ordering(figures, tiebreaks, rules, decisions, table).steps()
    rows = []

    @cache
    def simpler(ranking: str) -> Table:
        fallen = table.rules
        while fallen.ranking != ranking:
            fallen = fallen_back(fallen)
        return Table(entrants, meetings, fallen)

    def score_by(entrant: str, ranking: str) -> Exact:
        return simpler(ranking).without_byes(entrant).score + added[entrant]

    for position, entrant, following, gap in _positions(steps):
        tie = None
        # A tie between two entrants who have not played yet gets no explanation.
        if gap and (gap.rule or table.tallies[entrant].rounds or table.tallies[following].rounds):
            as_played = not (added[entrant] or added[following])
            wins = _level_wins(table, entrant, following) if as_played else None
            tie = _tie(gap, scores[entrant], wins, table.rules)
        values = _values(shown[entrant], table.rules)
        rows.append(_row(table, entrant, position, values, tie, added[entrant]))
        rows[-1].score_by = partial(score_by, entrant)
    return rows


def rank_across(
    rows: Sequence[Row], rules: TableRules, decisions: Sequence[Decision] = ()
) -> list[Row]:
    """Rows from different groups, ranked anew on averages per match, byes left out.

    Only the tie-breaks on totals, and the lot, apply.
    `score` and `values` become averages; the other totals stay as they were.
    """
    _check(rules)
    by_entrant = {row.entrant: row for row in rows}
    others = {row.ranking for row in rows}
    while others := others - {rules.ranking}:
        rules = fallen_back(rules)
    ranking = rules.ranking
    tiebreaks = [rule for rule in rules.tiebreaks if TIEBREAKS[rule].total or rule == LOT]
    figures = {row.entrant: _averages(row, ranking, tiebreaks) for row in rows}
    steps = Ordering(figures, tiebreaks, rules, decisions).steps()
    ranked = []
    for position, entrant, _, gap in _positions(steps):
        score = figures[entrant]["score"] or 0
        shown = {rule: figures[entrant][rule] for rule in tiebreaks if rule != LOT}
        ranked.append(
            replace(
                by_entrant[entrant],
                rank=position,
                score=_rounded(score * rules.score_sign),
                lower_is_better=rules.score_sign < 0,
                ranking=ranking,
                values=_values(shown, rules),
                decided_by=gap.rule if gap else None,
                tie=_tie(gap, score, None, rules, per_match=True) if gap else None,
            )
        )
    return ranked


def _check(rules: TableRules) -> None:
    if unknown := [rule for rule in rules.tiebreaks if rule not in TIEBREAKS]:
        raise ValueError(f"Unknown tie-break: {', '.join(unknown)}")
    if rules.ranking not in RANKINGS:
        raise ValueError(f"Unknown ranking: {rules.ranking}")


def _figures(table: Table, entrant: str) -> Figures:
    figures, summary = {}, table.summary(entrant)
    for rule in table.rules.tiebreaks:
        if total := TIEBREAKS[rule].total:
            figures[rule] = total(summary)
        elif figure := TIEBREAKS[rule].figure:
            figures[rule] = figure(table, entrant)
    return figures


def _positions(steps: Iterable[Step]) -> Iterator[tuple[int, str, str, Gap | None]]:
    """Each entrant's rank, with the entrant that follows and the gap between them."""
    ordered = list(steps)
    position = 1
    for count, (entrant, gap) in enumerate(ordered, start=1):
        yield position, entrant, ordered[count][0] if gap else "", gap
        if gap is None or gap.rule:
            position = count + 1


def _row(
    table: Table,
    entrant: str,
    position: int,
    values: dict[str, float | None],
    tie: Tie | None,
    added: Exact,
) -> Row:
    own, totals = table.tallies[entrant], table.totals[entrant]
    sign, score_sign = table.rules.points_sign, table.rules.score_sign
    return Row(
        entrant=entrant,
        rank=position,
        score=_rounded((totals.score + added) * score_sign),
        lower_is_better=score_sign < 0,
        played=len(own.met),
        wins=table.wins(entrant),
        draws=own.results[DRAW],
        losses=own.results[LOSS],
        byes=own.byes,
        games_won=_rounded(totals.games.won),
        games_lost=_rounded(totals.games.lost),
        points_for=None if totals.points is None else _rounded(totals.points.won * sign),
        points_against=None if totals.points is None else _rounded(totals.points.lost * sign),
        credited=own.credited or bool(table.charged_absences(entrant)),
        values=values,
        decided_by=tie.rule if tie else None,
        tie=tie,
        ranking=table.ranking,
        knows_games=own.knows_games,
        no_show=own.no_show,
        totals={
            "score": table.without_byes(entrant).score + added,
            "score-played": table.earned[entrant].score,
            "matches-played": len(own.played),
        },
        summary=table.summary(entrant, byes=False),
    )


def _averages(row: Row, ranking: str, tiebreaks: Sequence[str]) -> Figures:
    totals = {rule: total(row.summary) for rule in tiebreaks if (total := TIEBREAKS[rule].total)}
    totals["score"] = row.totals["score"] if ranking == row.ranking else row.score_by(ranking)
    return {
        name: None if total is None else divide(total, max(row.played, 1))
        for name, total in totals.items()
    }


def _level_wins(table: Table, entrant: str, following: str) -> int | None:
    wins = table.wins(entrant)
    says_it_all = (
        table.ranking == "results"
        and not table.rules.score_points
        and wins == table.wins(following)
        and wins * table.win == table.totals[entrant].score
    )
    return wins if says_it_all else None


def _sign(rule: str | None, rules: TableRules) -> int:
    """What turns a tie-break's figure back into the one that was written down."""
    if (tiebreak := TIEBREAKS.get(rule or "")) is None:
        return 1
    if tiebreak.needs == "points":
        return rules.points_sign
    return rules.score_sign if tiebreak.of_scores else 1


def _values(figures: Figures, rules: TableRules) -> dict[str, float | None]:
    return {
        rule: None if figure is None else _rounded(figure * _sign(rule, rules))
        for rule, figure in figures.items()
    }


def _tie(
    gap: Gap, score: Exact, wins: int | None, rules: TableRules, *, per_match: bool = False
) -> Tie:
    sign = _sign(gap.rule, rules)
    values = _told_apart(*(sign * one for one in gap.values)) if gap.values else None
    return Tie(
        _rounded(score * rules.score_sign),
        wins,
        gap.rule,
        values,
        gap.skipped,
        gap.among,
        per_match,
    )


def _told_apart(upper: Exact, lower: Exact) -> tuple[float, float]:
    """Rounded no further than still shows which is ahead."""
    digits = next((n for n in range(2, 6) if _rounded(upper, n) != _rounded(lower, n)), 6)
    return _rounded(upper, digits), _rounded(lower, digits)


def _rounded(number: Exact, digits: int = 2) -> float:
    return number.numerator if number.denominator == 1 else round(float(number), digits)
