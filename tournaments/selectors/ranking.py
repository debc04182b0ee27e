"""Standings worked out afresh from the results. Pages read the stored ones in `standings`."""

from collections import defaultdict
from dataclasses import asdict, replace
from typing import Any, TypeAlias

from tournaments.formats.placings import Appearance, bracket_placings
from tournaments.formats.standings import Row, TableRules, rank
from tournaments.models import Stage, Standings, Tournament
from tournaments.selectors.fixtures import StoredMatch, meetings, stored_matches

Tables: TypeAlias = dict[int | None, list[Row]]  # by group


def table_rules(stage: Stage) -> TableRules:
    return TableRules(tuple(stage.tiebreaks), bye=2, random_seed=stage.random_seed)


def rank_stage(stage: Stage) -> Tables:
    matches = stored_matches(stage)
    groups = defaultdict(list)
    for group, entrant in stage.seeds.values_list("group", "entrant"):
        if entrant:
            groups[group].append(entrant)
    tables: Tables = {}
    for group in sorted(groups, key=lambda group: group or 0):
        own = [match for match in matches if match.group == group]
        rows = rank(groups[group], list(meetings(own)), table_rules(stage))
        tables[group] = _by_bracket(groups[group], rows, own) if stage.is_bracket else rows
    return tables


def rank_tournament(tournament: Tournament) -> dict[int, list[dict[str, Any]]]:
    """The rows to store: each drawn stage's by its number, and the overall placings."""
    standings = {}
    for stage in tournament.stages.all():
        if tables := rank_stage(stage):
            standings[stage.number] = standings[Standings.OVERALL] = [
                asdict(row) | {"group": group} for group, rows in tables.items() for row in rows
            ]
    return standings


def _by_bracket(entrants: list[str], rows: list[Row], matches: list[StoredMatch]) -> list[Row]:
    """A table's totals, in the order of how far each entrant went."""
    appearances = [
        Appearance(
            entrant,
            match.fixture.bracket,
            match.round,
            match.fixture.places[side] == 1 if match.fixture.places else None,
        )
        for match in matches
        for side, own in enumerate(match.fixture.lineup)
        for entrant in own
    ]
    totals = {row.entrant: row for row in rows}
    return [
        replace(totals[placing.entrant], rank=placing.rank, decided_by=None, tie=None)
        for placing in bracket_placings(entrants, appearances)
    ]
