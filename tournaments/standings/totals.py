"""Scores, games and card points for each entrant, with credits for what was not played."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from math import lcm
from typing import NamedTuple

from tournaments.standings.tally import (
    DRAW,
    FALLBACKS,
    WIN,
    Exact,
    Meeting,
    TableRules,
    Tally,
    compare,
    divide,
    exact,
    tally,
)
from tournaments.standings.victory_points import ALL, LEVEL


class Pair(NamedTuple):
    """Games or card points, for and against."""

    won: Exact
    lost: Exact

    @property
    def lead(self) -> Exact:
        return self.won - self.lost


class Totals(NamedTuple):
    score: Exact
    games: Pair
    points: Pair | None  # None when a match was entered without them


class Summary(NamedTuple):
    """An entrant's totals, each None if some sheet does not give it."""

    wins: int
    games: Pair | None
    points: Pair | None


class Opposition(NamedTuple):
    """The scores of the opponents in an entrant's played matches."""

    total: Exact
    lowest: Exact
    by_result: Exact  # each times the result against them, in halves of a win


class Table:
    """One group's matches, added up under its rules. Higher is better: see `points_sign`."""

    def __init__(
        self,
        entrants: Sequence[str],
        meetings: Sequence[Meeting],
        rules: TableRules,
        rounds: int = 0,
    ) -> None:
        self.tallies, self.rounds = tally(entrants, meetings), rounds
        self._due = frozenset(range(1, rounds + 1))
        played = [meeting for meeting in meetings if meeting.was_played]
        while _lacks_figures(rules.ranking, played):
            rules = fallen_back(rules)
        self.rules, self.ranking, self._played = rules, rules.ranking, played
        self.win, self.draw = exact(rules.win), exact(rules.draw)
        self.bye = None if rules.bye is None else exact(rules.bye) * rules.score_sign
        self.walkover = None if rules.walkover is None else exact(rules.walkover)
        self._score_points = {line: exact(points) for line, points in rules.score_points.items()}
        self._top_placing = min((len(meeting.sides) for meeting in played), default=2)
        self.earned = {entrant: self._add_up(own) for entrant, own in self.tallies.items()}
        self.totals = {entrant: self._credit(entrant, byes=True) for entrant in self.tallies}

    @property
    def bye_is_a_win(self) -> bool:
        return self.bye is not None and self.walkover is not None and self.bye >= self.walkover

    @property
    def even_score(self) -> Exact:
        """What a match neither won nor lost is worth."""
        return self.draw if self.ranking == "results" else self._field_average.score

    def wins(self, entrant: str) -> int:
        own = self.tallies[entrant]
        return own.results[WIN] + (own.byes if self.bye_is_a_win else 0)

    def without_byes(self, entrant: str) -> Totals:
        if self.tallies[entrant].byes:
            return self._credit(entrant, byes=False)
        return self.totals[entrant]

    def summary(self, entrant: str, *, byes: bool = True) -> Summary:
        own = self.tallies[entrant]
        totals = self.totals[entrant] if byes else self.without_byes(entrant)
        wins = self.wins(entrant) if byes else own.results[WIN]
        return Summary(wins, totals.games if own.knows_games else None, totals.points)

    def absences(self, entrant: str) -> int:
        return len(self._due - self.tallies[entrant].rounds)

    def charged_absences(self, entrant: str) -> int:
        """Where nothing would beat a bad score, a round missed counts as the worst match."""
        at_stake = self.rules.lowest_wins or self.ranking == "card-points"
        return self.absences(entrant) if at_stake and not self.rules.victory and self._worst else 0

    @cached_property
    def _worst(self) -> int:
        """The worst points that any side has taken in a match, if that is worse than none."""
        sign = self.rules.points_sign
        return min([0, *(sign * own for one in self._played for own in one.points or ())])

    @cached_property
    def opposition(self) -> dict[str, Opposition]:
        """One who has left counts with an even score for each round since."""
        strengths = {
            entrant: self.totals[entrant].score
            + max(0, self.rounds - max(own.rounds, default=0)) * self.even_score
            for entrant, own in self.tallies.items()
        }
        # In these units every strength is whole, which keeps fractions out of the inner loop.
        unit = lcm(*(strength.denominator for strength in strengths.values()))
        whole = {entrant: int(strength * unit) for entrant, strength in strengths.items()}
        found = {}
        for entrant, own in self.tallies.items():
            faced = [_faced(meeting, side, whole) for meeting, side in own.played]
            plain, weighted = zip(*faced or [(0, 0)], strict=True)
            found[entrant] = Opposition(
                divide(sum(plain), unit), divide(min(plain), unit), divide(sum(weighted), unit)
            )
        return found

    def _add_up(self, own: Tally) -> Totals:
        """Totals over the matches really played."""
        games_won = games = points_won = points = 0
        known = True
        for meeting, side in own.played:
            games_won += meeting.games[side]
            games += sum(meeting.games)
            if meeting.points is None:
                known = False
            else:
                points_won += meeting.points[side]
                points += sum(meeting.points)
        sign = self.rules.points_sign
        return Totals(
            self._played_score(own),
            Pair(games_won, games - games_won),
            Pair(sign * points_won, sign * (points - points_won)) if known else None,
        )

    def _played_score(self, own: Tally) -> Exact:
        if victory := self.rules.victory:
            sign, seats = self.rules.points_sign, ((m.points or (), s) for m, s in own.played)
            return sum(victory.earned(sign * (both[s] - both[1 - s])) for both, s in seats)
        if self.rules.score_sign < 0:  # leaving a table early must not save points
            return sum(
                -(m.points or ())[side] if m.places[side] else self._worst for m, side in own.played
            )
        if self.ranking in ("scores", "card-points"):
            return sum((m.scores or m.points or ())[side] for m, side in own.played)
        if self.ranking == "games-won":
            return sum(m.games[side] for m, side in own.played)
        if self.ranking == "placings":
            return sum(self._placing_points(m.places, side) for m, side in own.played)
        if self._score_points:
            return sum(self._line_points(m, side) for m, side in own.played)
        wins = own.results[WIN] - own.unplayed.count(WIN)
        draws = own.results[DRAW] - own.unplayed.count(DRAW)
        return wins * self.win + draws * self.draw

    def _line_points(self, meeting: Meeting, side: int) -> Exact:
        other = 1 - side
        usual = (0, self.draw, self.win)[compare(meeting.places[side], meeting.places[other])]
        if meeting.totals_alone:
            return usual
        return self._score_points.get((meeting.games[side], meeting.games[other]), usual)

    def _placing_points(self, places: Sequence[int | None], side: int) -> Exact:
        """Every table runs from the smallest table's size down to 1, in even steps."""
        if places[side] is None:
            return 0
        halves = sum(compare(places[side], place) for place in places) - DRAW  # less itself
        return 1 + divide((self._top_placing - 1) * halves, WIN * (len(places) - 1))

    def _credit(self, entrant: str, *, byes: bool) -> Totals:
        own, earned = self.tallies[entrant], self.earned[entrant]
        absent = self.charged_absences(entrant)
        if not (own.credited or absent):
            return earned
        is_points = self.ranking == "card-points" or self.rules.score_sign < 0
        average = _average(earned, len(own.played)) if own.played else self._field_average
        bye_count = own.byes if byes else 0
        score = earned.score + bye_count * (average.score if self.bye is None else self.bye)
        if self.walkover is not None:
            score += own.unplayed.count(WIN) * self.walkover + own.unplayed.count(DRAW) * self.draw
        elif is_points:
            score += own.walkovers * average.score + (own.missed + absent) * self._worst
        else:
            # Chiamata scores can be negative, and staying away must not improve on them.
            score += own.walkovers * average.score + own.missed * min(0, average.score)
        excused = bye_count + own.walkovers
        if self.rules.counts_games:
            sweeps = own.walkovers + (bye_count if self.bye_is_a_win else 0)
            won, lost = _credit_pair(earned.games, average.games, excused - sweeps, 0)
            games = Pair(won + sweeps * self.rules.sweep, lost + own.missed * self.rules.sweep)
        else:
            games = _credit_pair(earned.games, average.games, excused, own.missed)
        if self.rules.victory and earned.points:
            return Totals(
                score, games, self._credit_margins(own, earned.points, average, bye_count)
            )
        if earned.points is None or average.points is None:
            return Totals(score, games, None)
        points = _credit_pair(earned.points, average.points, excused, own.missed)
        won = points.won
        if is_points:  # they are the score
            won = earned.points.won + excused * average.points.won + own.missed * self._worst
        return Totals(score, games, Pair(won + absent * self._worst, points.lost))

    def _credit_margins(self, own: Tally, earned: Pair, average: Totals, byes: int) -> Pair:
        """A match not played has the smallest margin that would give its victory points."""
        assert self.rules.victory
        lead, (won, lost) = self.rules.victory.least_lead, earned
        ahead = own.walkovers * lead(self.rules.victory.rest)
        behind = own.missed * lead(ALL)
        if self.bye is not None:
            ahead += byes * lead(float(self.bye))
        elif average.points:
            won, lost = _credit_pair(earned, average.points, byes, 0)
        if self.rules.lowest_wins:  # the margin goes to the loser
            return Pair(won - behind, lost - ahead)
        return Pair(won + ahead, lost + behind)

    @cached_property
    def _field_average(self) -> Totals:
        """Stands in for the average of an entrant who has yet to play."""
        counts = {entrant: len(own.played) for entrant, own in self.tallies.items()}
        matches = sum(counts.values())
        if not matches:
            even = {"results": self.draw, "victory-points": LEVEL}.get(self.ranking, 0)
            return Totals(even, Pair(0, 0), None)
        points = {e: own.points for e, own in self.earned.items() if own.points is not None}
        with_points = sum(counts[entrant] for entrant in points)
        return Totals(
            divide(sum(own.score for own in self.earned.values()), matches),
            _mean({e: own.games for e, own in self.earned.items()}, matches),
            _mean(points, with_points) if with_points else None,
        )


def _lacks_figures(ranking: str, played: Sequence[Meeting]) -> bool:
    if ranking == "games-won":
        return any(meeting.totals_alone for meeting in played)
    return ranking in FALLBACKS and not all(m.scores or m.points for m in played)


def fallen_back(rules: TableRules) -> TableRules:
    """The rules to use when the figures for a ranking are not known. Places always are."""
    simpler = replace(rules, ranking=FALLBACKS[rules.ranking], victory=None)
    if rules.ranking == "scores" and not rules.lowest_wins:
        return simpler
    # A bye that was set in the other figures would outweigh every match played.
    was_a_win = rules.bye is not None and rules.bye == rules.walkover
    return replace(simpler, bye=simpler.walkover if was_a_win else None)


def _faced(meeting: Meeting, side: int, strengths: Mapping[str, int]) -> tuple[Exact, Exact]:
    """The opponents' mean strength: plain, and weighted by the result against each."""
    plain = weighted = count = 0
    for other, place in enumerate(meeting.places):
        if other != side and place is not None:
            result = compare(meeting.places[side], place)
            for opponent in meeting.sides[other]:
                plain += strengths[opponent]
                weighted += strengths[opponent] * result
                count += 1
    return (divide(plain, count), divide(weighted, count)) if count > 1 else (plain, weighted)


def _average(totals: Totals, matches: int) -> Totals:
    return Totals(
        divide(totals.score, matches),
        _per_match(totals.games, matches),
        None if totals.points is None else _per_match(totals.points, matches),
    )


def _per_match(pair: Pair, matches: int) -> Pair:
    return Pair(divide(pair.won, matches), divide(pair.lost, matches))


def _mean(pairs: Mapping[str, Pair], matches: int) -> Pair:
    won, lost = (sum(column) for column in zip(*pairs.values(), strict=True))
    return _per_match(Pair(won, lost), matches)


def _credit_pair(earned: Pair, average: Pair, excused: int, missed: int) -> Pair:
    """A side that forfeits gets the lower of its averages as won, and the higher as lost."""
    won, lost = earned
    if excused:  # fractions are slow, even to multiply by zero
        won, lost = won + excused * average.won, lost + excused * average.lost
    if missed:
        won, lost = won + missed * min(average), lost + missed * max(average)
    return Pair(won, lost)
