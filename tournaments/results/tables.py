"""The stored standings as the public page lays them out: a table a group, with fitting columns."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from tournaments.models import Match, Stage, Standings, Tournament
from tournaments.play.matches.stored import backdrop, shown_districts, shown_lines
from tournaments.play.ranking.affiliations import AffiliationLine, affiliation_lines
from tournaments.play.ranking.rows import Line
from tournaments.play.ranking.tables import Ranking
from tournaments.play.stages import everyone_goes_on, in_one_table
from tournaments.play.words.columns import Column, columns_for, credit_note, scoring_sentences
from tournaments.play.words.standings import fallback_note, going_through
from tournaments.play.words.tiebreaks import TiebreakWords, tiebreaks_of
from tournaments.standings.tally import TableRules

SMALL_GROUP = 8
NOT_DONE = [state for state in Match.State.values if state != Match.State.DONE]


@dataclass(frozen=True)
class GroupTable:
    stage: Stage
    group: int | None
    lines: list[Line]
    names_clubs: bool = False  # under each entrant, so that the clubs' sums can be checked
    over: bool = False
    has_placings: bool = False  # its ranks are the tournament's

    @cached_property
    def columns(self) -> list[Column]:
        return columns_for(self.stage, [line.row for line in self.lines])

    @property
    def is_small_group(self) -> bool:
        """Such a table is one part of its page, since a result leaves the other groups alone."""
        return self.group is not None and len(self.lines) <= SMALL_GROUP

    @property
    def stamp(self) -> tuple[object, ...]:
        return self.stage.tournament.edition, self.lines, self.names_clubs, self.over

    def cells(self, line: Line) -> list[tuple[Column, str]]:
        return [(column, column.cell(line.row)) for column in self.columns]

    def explained(self, *, every_tie: bool) -> set[str]:
        """Those whose tie with the next decides the winner, a prize or who goes through."""
        return {
            line.entrant.id
            for line, below in pairwise(self.lines if self.over or every_tie else ())
            if line.row["tie"]
            and ((every_tie and self.begun) or (self.over and self._decides(line, below)))
        }

    def _decides(self, line: Line, below: Line) -> bool:
        return (
            line.rank == 1
            or line.row.get("at_cut")
            or _prospects(line) != _prospects(below)
            or (self.has_placings and line.is_rewarded)
        )

    @cached_property
    def begun(self) -> bool:
        return any(line.row["played"] for line in self.lines)


@dataclass(frozen=True)
class StageTables:
    stage: Stage
    lines: list[Line]
    over: bool
    is_the_only_one: bool = False  # every stage of the tournament counts in it

    @cached_property
    def still_in(self) -> set[str]:
        """Those who can yet win a bracket. They are stored as level first, but have no place."""
        level = {line.entrant.id for line in self.lines if line.rank == 1}
        return level if self.stage.is_bracket and not self.over and len(level) > 1 else set()

    @property
    def has_ties(self) -> bool:
        return any(row["tie"] and row["played"] for row in self._rows)

    @cached_property
    def groups(self) -> list[GroupTable]:
        groups = defaultdict(list)
        for line in self.lines:
            groups[line.row["group"]].append(line)
        has_placings = len(groups) == 1 and not self.has_qualifiers
        return [
            GroupTable(self.stage, group, own, bool(self.affiliations), self.over, has_placings)
            for group, own in groups.items()
        ]

    @cached_property
    def runners_up(self) -> GroupTable | None:
        """Those from different groups who are compared for the last places in the next stage."""
        lines = [
            Line(line.entrant, {**line.row, **line.row["across"]}, line.adjustments)
            for line in self.lines
            if line.row.get("across")
        ]
        lines.sort(key=lambda line: line.rank)
        table = GroupTable(self.stage, None, lines, over=self.over)
        return table if table.begun else None

    @cached_property
    def affiliations(self) -> list[AffiliationLine]:
        """Empty unless there are clubs to compare, and some club has several entrants to add up."""
        tournament = self.stage.tournament
        if tournament.districts_compete:  # they have one table, which stands with the latest
            stages = backdrop(tournament).stages
            ranked = [one.number for one in stages if one.has_table and one.published]
            return shown_districts(tournament) if [self.stage.number] == ranked[-1:] else []
        lines = affiliation_lines(self.lines) if self.stage.has_table else []
        return lines if len(lines) > 1 and any(len(line.entrants) > 1 for line in lines) else []

    @property
    def has_qualifiers(self) -> bool:
        return any(row.get("qualifies") and row["played"] for row in self._rows)

    @property
    def going_through(self) -> str:
        return going_through(self.lines[0].row)

    @property
    def credit_note(self) -> str:
        credited = any(row["credited"] for row in self._rows)
        return credit_note(self.stage, self._rules) if credited else ""

    @property
    def missing_points_note(self) -> str:
        stage = self.stage
        asked = stage.rank_by if stage.traits.two_sided else stage.ranking
        used = {row["ranking"] for row in self._rows} - {asked}
        return fallback_note(stage, asked, max(used)) if used and stage.has_table else ""

    @property
    def scoring(self) -> list[str]:
        return scoring_sentences(self.stage, self._rules)

    @property
    def tiebreaks(self) -> list[TiebreakWords]:
        return tiebreaks_of(self.stage)

    @cached_property
    def _rules(self) -> TableRules:
        return Ranking(self.stage).rules

    @cached_property
    def _rows(self) -> list[Mapping[str, Any]]:
        return [line.row for line in self.lines]


def published_tables(tournament: Tournament) -> tuple[list[Line], list[StageTables]]:
    """The overall placings (empty if one table gives them), and the stages, latest first."""
    finished = tournament.state == Tournament.State.FINISHED
    drawn = [stage for stage in reversed(backdrop(tournament).stages) if stage.published]
    running = in_one_table(backdrop(tournament).stages)
    stages: list[StageTables] = []
    later = None
    for stage in drawn:
        # A table that has gone on whole is shown once, as the later stage's.
        if everyone_goes_on(stage, later):
            later = stage
        elif lines := shown_lines(tournament, stage.number):
            stages.append(StageTables(stage, lines, finished or _is_over(stage), running))
            later = stage
    if not stages:  # placings that were given without matches, if any
        return shown_lines(tournament, Standings.OVERALL), []
    if not finished or sum(len(stage.groups) for stage in stages) < 2:
        return [], stages
    # A bracket's own list would only repeat the top of the placings.
    return shown_lines(tournament, Standings.OVERALL), [s for s in stages if not s.stage.is_bracket]


def _is_over(stage: Any) -> bool:
    if stage.published < (stage.rounds or 0):
        return False
    return not Match.objects.filter(stage=stage.pk, state__in=NOT_DONE).exists()


def latest_with_clubs(tournament: Tournament) -> StageTables | None:
    """The last stage that has a table of clubs or districts."""
    return next((one for one in published_tables(tournament)[1] if one.affiliations), None)


def _prospects(line: Line) -> tuple[bool, bool]:
    """Whether they go through, and whether they are compared with other groups' runners-up."""
    return bool(line.row.get("qualifies")), bool(line.row.get("across"))
