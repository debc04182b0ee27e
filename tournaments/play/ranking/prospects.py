"""Puts a stage's table and its remaining matches into the terms of `standings.outlook`."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from scoring.match import MatchRules
from tournaments.models import Stage
from tournaments.play.matches.fixtures import StoredMatch
from tournaments.play.matches.sheets import final_lines, stage_rules
from tournaments.standings.outlook import (
    ANY,
    MOST_SEARCHED,
    MOST_SEARCHED_BY_MARGIN,
    Contender,
    Ending,
    Outlook,
    Race,
    Verdict,
    by_rank,
)
from tournaments.standings.qualifying import Cut
from tournaments.standings.ranking import Row
from tournaments.standings.score_lines import can_end
from tournaments.standings.tally import DRAW, LOSS, WIN, Exact, TableRules, divide, exact
from tournaments.standings.victory_points import ALL, LEVEL
from tournaments.web.caches import StampedCache

THROUGH, OUT, OPEN = Outlook(Verdict.THROUGH), Outlook(Verdict.OUT), Outlook(Verdict.OPEN)

# By stage and group, since a result changes one group and leaves the others as they were.
_searched: StampedCache[list[Outlook]] = StampedCache(2000)


@dataclass(frozen=True)
class Prospects:
    stage: Stage
    rules: TableRules
    tables: Mapping[int | None, Sequence[Row]]
    matches: Sequence[StoredMatch]
    cut: Cut
    places: int  # in each group
    gone: Collection[str]

    def outlooks(self) -> dict[str, Outlook]:
        """By entrant."""
        remaining = defaultdict(list)
        for match in self.matches:
            if not match.fixture.outcome:
                remaining[match.group].append(match.fixture.lineup)
        level = {entrant for tie in self.cut.ties for entrant in tie}
        through = {qualifier.entrant for qualifier in self.cut.qualifiers} - level
        # While a group has a tie at the cut, it is not known who the runners-up are.
        settled = not (remaining or self._undrawn) and level <= self.cut.across.keys()
        found = dict.fromkeys(self.gone, OUT)
        for group, every in self.tables.items():
            rows = [row for row in every if row.entrant not in self.gone]
            if self.stage.is_bracket or settled:
                alive = level if settled else {row.entrant for row in rows if row.rank == 1}
                own = [
                    THROUGH if row.entrant in through else OPEN if row.entrant in alive else OUT
                    for row in rows
                ]
            elif remaining[group] or self._undrawn:
                own = self._in_play(group, rows, remaining[group])
            else:
                own = by_rank([row.rank for row in rows], self.places, self._spare)
            found.update(zip((row.entrant for row in rows), own, strict=True))
        return found

    def _in_play(
        self, group: int | None, rows: Sequence[Row], lineups: Sequence[Sequence[Sequence[str]]]
    ) -> list[Outlook]:
        position = {row.entrant: number for number, row in enumerate(rows)}
        as_asked = all(row.ranking == self.rules.ranking for row in rows)
        if not (self._endings and as_asked) or not all(
            side for lineup in lineups for side in lineup
        ):
            return by_rank([1] * len(rows), self.places, self._spare)
        matches = [
            tuple(tuple(position[one] for one in side if one in position) for side in lineup)
            for lineup in lineups
        ]
        left = Counter(one for sides in matches for side in sides for one in side)
        contenders = [self._contender(row, left[number]) for number, row in enumerate(rows)]
        key = self.stage.pk, group
        most = MOST_SEARCHED_BY_MARGIN if self.rules.victory else MOST_SEARCHED
        race = (contenders, matches, self._endings, self.places, self._spare, most)
        return _searched.get(key, race) or _searched.put(key, Race(*race).outlooks(), race)

    def _contender(self, row: Row, left: int) -> Contender:
        score, to_come = row.totals["score"] or 0, self._undrawn * self._most_in_a_round
        if not row.byes or self.rules.bye is not None:
            score += row.byes and row.byes * exact(self.rules.bye or 0)
            return Contender(score, score + to_come)
        # Its byes are worth its own average, which a match moves unless it is forfeited.
        played, earned = int(row.totals["matches-played"] or 0), row.totals["score-played"] or 0
        if not played:
            return Contender(score, score + to_come + row.byes * self._most_in_a_round)
        more = left + self._undrawn
        lowest = divide(earned, played + more)
        highest = divide(earned + more * self._most_in_a_round, played + more)
        return Contender(score + row.byes * lowest, score + to_come + row.byes * highest)

    @cached_property
    def _endings(self) -> list[Ending]:
        """Empty where a match's worth has no short list of values, as with card points."""
        rules, length = self.rules, stage_rules(self.stage)
        if rules.ranking == "card-points" or not self.stage.traits.two_sided:
            return []
        if length.target and rules.counts_games:
            return []
        if length.by_total and rules.ranking == "games-won":  # totals alone would change it
            return []
        endings = {Ending(WIN, exact(rules.walkover or 0), 0)}  # a forfeit earns nothing
        if rules.victory:  # unless the total decides, the winner may have the lower one
            least = LEVEL if length.by_total else 0
            endings.update(Ending(WIN, own, ALL - own) for own in range(least, ALL + 1))
            endings.update(Ending(DRAW, own, ALL - own) for own in range(least, LEVEL + 1))
        else:
            endings.update(
                Ending(result, self._worth(result, won, lost), self._worth(WIN - result, lost, won))
                for result, won, lost in self._lines(length)
            )
            if length.by_total:  # with its totals alone, it has no score line
                draw = exact(rules.draw)
                endings |= {Ending(WIN, exact(rules.win), 0), Ending(DRAW, draw, draw)}
        return sorted(endings | {Ending(WIN - result, b, a) for result, a, b in endings})

    def _lines(self, length: MatchRules) -> list[tuple[int, int, int]]:
        """Each result that a side can have, with the games that it may have won and lost."""
        if length.target:
            return [(WIN, 1, 0), (DRAW, 0, 0)]
        if length.replays_patta(2) and not self._is_timed:
            lines = final_lines(length)
        else:
            most = range((length.best_of or length.games or 1) + 1)
            pairs = product(most, most)
            lines = [line for line in pairs if can_end(line, length.best_of, length.games)]
        return [
            (result, won, lost)
            for won, lost in lines
            for result in (ANY if self._points_decide(length, won, lost) else [_result(won, lost)])
        ]

    def _points_decide(self, length: MatchRules, won: int, lost: int) -> bool:
        return bool(won + lost) and (length.by_total or (won == lost and self._is_timed))

    def _worth(self, result: int, won: int, lost: int) -> Exact:
        if self.rules.ranking == "games-won":
            return won
        usual = (0, self.rules.draw, self.rules.win)[result]
        return exact(self.rules.score_points.get((won, lost), usual))

    @cached_property
    def _is_timed(self) -> bool:
        """Calling time can leave any match drawn, or short of its games."""
        tournament = self.stage.tournament
        has_a_clock = tournament.clock_ends_at or tournament.clock_round
        return bool(has_a_clock) or any(match.time_called for match in self.matches)

    @cached_property
    def _most_in_a_round(self) -> Exact:
        unplayed = (exact(worth or 0) for worth in (self.rules.bye, self.rules.walkover))
        return max(*(ending.own for ending in self._endings), *unplayed)

    @cached_property
    def _undrawn(self) -> int:
        """How many rounds are still to be drawn, or to be published."""
        rounds = (self.stage.rounds or 0) if self.stage.is_round_by_round else 0
        return max(rounds - max(match.round for match in self.matches), 0)

    @property
    def _spare(self) -> int:
        """How many of one group can take the extra places."""
        extra = self.stage.qualify_extra
        return extra if self.stage.extra_from == "any-place" else min(extra, 1)


def _result(won: int, lost: int) -> int:
    return WIN if won > lost else DRAW if won == lost else LOSS
