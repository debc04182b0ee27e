"""Standings worked out afresh from the results. Pages read the stored ones in `rows`."""

from collections import defaultdict
from collections.abc import Collection, Container, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from math import inf
from typing import Any

from tournaments.formats.bracket_places import Appearance, bracket_placings
from tournaments.formats.forward_pass import Fixture
from tournaments.formats.matches import Bracket
from tournaments.formats.seeding import bracket_order
from tournaments.models import Match, Seed, Stage, Tournament
from tournaments.play.conduct import conduct_of
from tournaments.play.matches.deals import deals_by_match, ended_by_totals
from tournaments.play.matches.fixtures import StoredMatch, stored_matches
from tournaments.play.ranking.prospects import Prospects
from tournaments.play.ranking.victory import victory_table
from tournaments.play.stages import (
    carried_stage,
    ended_early,
    everyone_goes_on,
    following_stage,
    has_rounds_left,
    qualifying_places,
)
from tournaments.standings.ordering import Decision
from tournaments.standings.qualifying import Cut, Qualifier, make_cut, merge_groups, ties_for_byes
from tournaments.standings.ranking import Row, rank
from tournaments.standings.score_lines import by_line, sweep
from tournaments.standings.tally import Deal, Exact, Meeting, TableRules, exact
from tournaments.standings.tiebreaks import needing
from tournaments.standings.totals import Table

# What a ranking reads that no result changes.
STEADY = {"rules", "_with_lot", "_field", "_following", "_next_seeds", "_passed_over"}
STEADY |= {"_imported_or_gone", "_adjustments", "_decisions"}
STEADY |= {"_carried", "carried_meetings"}  # unless the result is in the stage carried


@dataclass(frozen=True)
class Ranking:
    """A stage's standings, from its published rounds."""

    stage: Stage
    before_round: float = inf  # to see the table as it stood then
    without: frozenset[str] = frozenset()  # to see who would go through in their place
    unchanged: dict[int | None, list[Row]] = field(default_factory=dict)  # tables, by group

    def after(self, results: Sequence[StoredMatch]) -> "Ranking":
        """With these matches as they now stand, when nothing else has changed."""
        if self._carried and self._carried.after(results) is not self._carried:
            return Ranking(self.stage)
        touched = {match.group for match in results if match.stage_id == self.stage.pk}
        if not touched:
            return self
        # In a stage drawn by the round, the end of one counts for everyone.
        tables = {} if self.stage.is_round_by_round else self.tables
        later = Ranking(self.stage, unchanged={g: tables[g] for g in tables.keys() - touched})
        latest = {match.fixture.key: match for match in results}
        vars(later).update(
            {name: value for name, value in vars(self).items() if name in STEADY},
            matches=[latest.get(match.fixture.key, match) for match in self.matches],
        )
        return later

    @cached_property
    def matches(self) -> list[StoredMatch]:
        stored = stored_matches(self.stage)
        return [match for match in stored if match.published and match.round < self.before_round]

    @cached_property
    def rules(self) -> TableRules:
        stage = copy(self.stage)
        stage.options = stage.options | stage.older_rules
        rules = TableRules(
            tuple(stage.tiebreaks),
            win=stage.win_points,
            draw=stage.draw_points,
            ranking=stage.rank_by if stage.traits.two_sided else stage.ranking,
            random_seed=stage.random_seed,
            score_points=by_line(stage.score_points),
            sweep=sweep(stage.best_of, stage.games, stage.target),
            victory=victory_table(stage),
            lowest_wins=stage.tournament.lowest_wins,
        )
        usual_bye = None if stage.traits.rotates else rules.walkover
        return replace(rules, bye=usual_bye if stage.bye_points is None else stage.bye_points)

    @cached_property
    def _deals(self) -> dict[str, tuple[Deal, ...]]:
        return (
            deals_by_match(self.stage) if set(self.rules.tiebreaks) & set(needing("deals")) else {}
        )

    @cached_property
    def _totals_alone(self) -> set[str]:
        return ended_by_totals(self.stage)

    @cached_property
    def _decisions(self) -> list[Decision]:
        if not self.stage.decisions:
            return []
        gone = self._passed_over if self._following else frozenset()
        return [Decision(tuple(one["order"]), one["method"], gone) for one in self.stage.decisions]

    @cached_property
    def _following(self) -> Stage | None:
        return following_stage(self.stage)

    @cached_property
    def _passed_over(self) -> frozenset[str]:
        """Those who have withdrawn, or had when the next stage was drawn."""
        if self._following and self._next_seeds:
            return self.without.union(self._following.passed_over)
        return self.without.union(pk for pk, _, withdrawn in self._imported_or_gone if withdrawn)

    @cached_property
    def _next_seeds(self) -> list[str | None]:
        seeds = Seed.objects.filter(stage=self._following).order_by("from_position", "number")
        return list(seeds.values_list("entrant", flat=True))

    @cached_property
    def _imported_or_gone(self) -> list[tuple[str, str, bool]]:
        some = self.stage.tournament.entrants.exclude(original_id="", withdrawn=False).order_by()
        return list(some.values_list("pk", "original_id", "withdrawn"))

    @cached_property
    def _adjustments(self) -> dict[str, Exact]:
        sums: dict[str, Exact] = defaultdict(int)
        standing = self.stage.adjustments.filter(taken_back=False, for_district=False)
        for entrant, points in standing.values_list("entrant", "points"):
            sums[entrant] += exact(points)
        for entrant, earlier in self._brought_forward().items():
            sums[entrant] += earlier
        return sums

    @cached_property
    def _carried(self) -> "Ranking | None":
        before = carried_stage(self.stage)
        return Ranking(before) if before else None

    @cached_property
    def carried_meetings(self) -> list[Meeting]:
        """Those of earlier stages that count in this one's table."""
        return self._carried._meetings(self._carried.matches) if self._carried else []

    def _brought_forward(self) -> dict[str, Exact]:
        """Earlier penalties, and whatever keeps earlier matches worth what they were worth then."""
        if (before := self._carried) is None:
            return {}
        sums = defaultdict(int, before._adjustments)
        if replace(before.rules, random_seed=self.rules.random_seed) != self.rules:
            field = list(chain(*before._field.values()))
            then, now = (Table(field, self.carried_meetings, one.rules) for one in (before, self))
            for entrant in field:
                sums[entrant] += then.totals[entrant].score - now.totals[entrant].score
        return sums

    @property
    def _rounds_before(self) -> int:
        before = self._carried
        return before._rounds_before + max(m.round for m in before.matches) if before else 0

    @property
    def _is_by_round(self) -> bool:
        """Whether everyone was due in every round of its table."""
        return self.stage.is_round_by_round and (not self._carried or self._carried._is_by_round)

    def _meetings(self, matches: Sequence[StoredMatch]) -> list[Meeting]:
        """With those carried over. The rounds are numbered on from theirs."""
        own = [self._with_deals(one.fixture.key, one.meeting) for one in matches if one.meeting]
        if not (earlier := self._rounds_before):
            return own
        return self.carried_meetings + [replace(one, round=one.round + earlier) for one in own]

    @cached_property
    def rounds_over(self) -> int:
        unfinished = (match.round - 1 for match in self.matches if not match.fixture.outcome)
        return min(unfinished, default=max((match.round for match in self.matches), default=0))

    @property
    def is_complete(self) -> bool:
        rounds = self.stage.rounds if self.stage.is_round_by_round else None
        return all(m.fixture.outcome for m in self.matches) and self.rounds_over >= (rounds or 1)

    @cached_property
    def tables(self) -> dict[int | None, list[Row]]:
        """By group."""
        if (given := conduct_of(self.stage).given_rows()) is not None:
            return {None: given} if given else {}
        if not self.matches and not (self._carried and self.before_round == 1):
            return {}
        matches = defaultdict(list)
        for match in self.matches:
            matches[match.group].append(match)
        return {
            group: self.unchanged.get(group) or self._table(entrants, matches[group])
            for group, entrants in self._field.items()
        }

    @property
    def opening_table(self) -> list[Row]:
        """What is carried over, with the penalties and bonuses given in this stage."""
        return self._table(list(chain(*self._carried._field.values())), []) if self._carried else []

    @cached_property
    def _field(self) -> dict[int | None, list[str]]:
        """By group."""
        entrants = defaultdict(list)
        seeds = self.stage.seeds.exclude(entrant=None)
        for group, entrant in seeds.values_list("group", "entrant"):
            entrants[group].append(entrant)
        before = self._carried
        if before and None in entrants and everyone_goes_on(before.stage, self.stage):
            # Those who left before this stage keep their line in a running table.
            entrants[None] = list(dict.fromkeys(chain(entrants[None], *before._field.values())))
        return {group: entrants[group] for group in sorted(entrants, key=lambda one: one or 0)}

    @cached_property
    def cut(self) -> Cut | None:
        """None in the last stage."""
        stage, following = self.stage, self._following
        if following is None:
            return None
        passed_over = self._passed_over
        if stage.is_bracket:
            goes_on = has_rounds_left(stage) or stage.drawn_rounds.filter(published=False).exists()
            return Cut([], []) if goes_on else knockout_cut(self.matches, passed_over)
        return make_cut(
            self.tables,
            qualifying_places(stage, following),
            stage.qualify_extra,
            self._with_lot,
            self._decisions,
            any_place=stage.extra_from == "any-place",
            passed_over=passed_over,
            incumbents=list(filter(None, self._next_seeds)),
        )

    @property
    def has_a_cut(self) -> bool:
        return self._following is not None and not everyone_goes_on(self.stage, self._following)

    def outlooks(self) -> dict[str, dict[str, Any]]:
        """What each entrant's stored row says about going through. Empty in the last stage."""
        stage, following = self.stage, self._following
        if following is None or not self.has_a_cut or (cut := self.cut) is None:
            return {}
        if (
            stage.tournament.state == Tournament.State.FINISHED
            and not conduct_of(following).has_begun()
        ):
            return {}  # it ended here, so nobody goes through
        places = 0 if stage.is_bracket else qualifying_places(stage, following)
        gone = self._passed_over
        found = Prospects(stage, self.rules, self.tables, self.matches, cut, places, gone)
        room = {
            "places": places,
            "extra_places": stage.qualify_extra,
            "extra_from": stage.extra_from,
        }
        return {
            entrant: {"outlook": verdict, "needs": need, **room}
            for entrant, (verdict, need) in found.outlooks().items()
        }

    @property
    def ties_for_a_bye(self) -> list[tuple[str, ...]]:
        """Those that decide who skips the first round of the bracket that follows."""
        cut, following = self.cut, self._following
        if cut is None or following is None or not following.is_bracket:
            return []
        through = len(cut.qualifiers)
        byes = len(bracket_order(through, following.survivors)) - through
        return ties_for_byes(self.tables, cut, byes, self._with_lot, self._decisions)

    @cached_property
    def merged(self) -> list[Row]:
        """All groups in one order."""
        return merge_groups(self.tables, self._with_lot, self._decisions)

    @cached_property
    def _with_lot(self) -> TableRules:
        """A lot depends on the entrants' ids, so imported ones are in it under their first."""
        first = {pk: original for pk, original, _ in self._imported_or_gone if original}
        return replace(self.rules, lot_ids=first)

    def _with_deals(self, key: str, meeting: Meeting) -> Meeting:
        deals, totals_alone = self._deals.get(key, ()), key in self._totals_alone
        if not (deals or totals_alone):
            return meeting
        return replace(meeting, deals=deals, totals_alone=totals_alone)

    def _table(self, entrants: list[str], matches: list[StoredMatch]) -> list[Row]:
        rounds = self._rounds_before + self.rounds_over if self._is_by_round else None
        played = self._meetings(matches)
        added = self._adjustments if self.stage.has_table else {}
        rows = rank(entrants, played, self._with_lot, self._decisions, rounds, added)
        if self.stage.is_bracket:
            # A champion who goes home is still the champion.
            has_final = self.stage.survivors == 1 and not ended_early(self.stage.tournament)
            return _by_bracket(entrants, rows, matches, () if has_final else self._passed_over)
        if all(row.no_show for row in rows) and self.is_complete:  # so nobody is first
            return [replace(row, rank=max(row.rank, 2)) for row in rows]
        return rows


def _by_bracket(
    entrants: list[str], rows: list[Row], matches: list[StoredMatch], gone: Container[str]
) -> list[Row]:
    """A table's totals, in the order of how far each entrant went."""
    appearances = [
        Appearance(
            entrant,
            match.fixture.bracket,
            match.round,
            match.fixture.places[side] == 1 if match.fixture.places else None,
        )
        for match in matches
        if match.fixture.outcome != Match.Outcome.NOT_NEEDED
        for side, own in enumerate(match.fixture.lineup)
        for entrant in own
    ]
    totals = {row.entrant: row for row in rows}
    return [
        replace(totals[placing.entrant], rank=placing.rank, decided_by=None, tie=None)
        for placing in bracket_placings(entrants, appearances, gone)
    ]


def last_bracket_round(matches: Sequence[StoredMatch]) -> list[Fixture]:
    """The latest round of the main bracket, from the top down."""
    main = [match for match in matches if match.fixture.bracket == Bracket.MAIN]
    last = max((match.round for match in main), default=0)
    return [match.fixture for match in main if match.round == last]


def knockout_cut(matches: Sequence[StoredMatch], passed_over: Collection[str]) -> Cut:
    """The winners of the last round. Each has the position of the top seed in their branch."""
    last = last_bracket_round(matches)
    winners = zip(bracket_order(len(last), len(last)), last, strict=False)
    qualifiers = [
        Qualifier(winner, None, position)
        for position, fixture in sorted(winners, key=lambda pair: pair[0])
        if isinstance(winner := fixture.finisher(1), str) and winner not in passed_over
    ]
    return Cut(qualifiers, [])
