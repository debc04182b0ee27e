"""The rows that are stored for a tournament: each stage's table, and the overall placings."""

from collections.abc import Container
from typing import Any

from django.db.models import Q

from tournaments.models import Standings, Tournament
from tournaments.play.matches.fixtures import matches_where
from tournaments.play.ranking.tables import Ranking
from tournaments.play.words.tiebreaks import Term, terms_of
from tournaments.standings.qualifying import Cut
from tournaments.standings.ranking import Row
from tournaments.web.caches import StampedCache

COUNTS = ("played", "wins", "draws", "losses", "byes", "games_won", "games_lost")
CARD_POINTS = ("points_for", "points_against")
Tables = dict[int, list[dict[str, Any]]]  # by stage number

# A job goes on from the one before, so that a result ranks only its own group again.
_latest: StampedCache[list[Ranking]] = StampedCache(10)


def rank_afresh(tournament: Tournament) -> Tables:
    return _tables(tournament, _rankings(tournament))


def rank_tournament(tournament: Tournament) -> Tables:
    """For the job, which has the tournament as a lock left it, and so sees every earlier write."""
    setting = (tournament.edition, tournament.step, tournament.state)
    since = tournament.synced_version
    if rankings := _latest.get(tournament.pk, (setting, since)):
        results = matches_where(stage__in=[one.stage.pk for one in rankings], stamp__gt=since)
        for ranking in rankings:
            ranking.stage.tournament = tournament  # for its clock
        rankings = [ranking.after(results) for ranking in rankings]
    else:
        rankings = _rankings(tournament)
    tables = _tables(tournament, rankings)
    _latest.put(tournament.pk, rankings, (setting, tournament.version))
    return tables


def _rankings(tournament: Tournament) -> list[Ranking]:
    drawn = tournament.stages.filter(Q(drawn_rounds__number=1) | Q(number=1)).distinct()
    return list(map(Ranking, drawn))


def _tables(tournament: Tournament, every: list[Ranking]) -> Tables:
    rankings = [ranking for ranking in every if ranking.tables]
    standings = {ranking.stage.number: _stage_rows(ranking) for ranking in rankings}
    is_one_table = sum(len(ranking.tables) for ranking in rankings) == 1
    if is_one_table and tournament.state != Tournament.State.FINISHED:
        return standings  # `rows` reads the placings from that table
    return standings | {Standings.OVERALL: _overall_rows(rankings)}


def _stage_rows(ranking: Ranking) -> list[dict[str, Any]]:
    cut = (ranking.has_a_cut and ranking.cut) or Cut([], [])
    level = {entrant for tie in cut.ties for entrant in tie}
    through = {qualifier.entrant for qualifier in cut.qualifiers} - level
    at_cut = level if ranking.is_complete else set()
    outlooks = ranking.outlooks()
    terms = terms_of(ranking.stage)
    return [
        _stored(row, terms)
        | outlooks.get(row.entrant, {})
        | {"group": group, "qualifies": row.entrant in through, "at_cut": row.entrant in at_cut}
        | ({"across": _stored(cut.across[row.entrant], terms)} if row.entrant in cut.across else {})
        for group, rows in ranking.tables.items()
        for row in rows
    ]


def _overall_rows(rankings: list[Ranking]) -> list[dict[str, Any]]:
    """Those who went further come first. The counts are for the whole tournament."""
    overall: dict[str, dict[str, Any]] = {}
    carried: Container[str] = ()  # those whose later row has this stage in it already
    for ranking in reversed(rankings):
        group_of = {row.entrant: group for group, rows in ranking.tables.items() for row in rows}
        ranks: dict[int, int] = {}
        terms = terms_of(ranking.stage)
        for row in ranking.merged:
            if row.entrant in carried:
                continue
            if row.entrant in overall:
                _add_counts(overall[row.entrant], row)
            else:
                overall[row.entrant] = _stored(row, terms) | {
                    "rank": ranks.setdefault(row.rank, max(row.rank, len(overall) + 1)),
                    "group": group_of[row.entrant],
                    "stage": ranking.stage.number,
                }
        carried = group_of if ranking.stage.carry_over else ()
    return list(overall.values())


def _add_counts(total: dict[str, Any], earlier: Row) -> None:
    for name in (*COUNTS, *CARD_POINTS):
        figures = total[name], getattr(earlier, name)
        total[name] = None if None in figures else round(sum(figures), 2)
    total["credited"] |= earlier.credited
    total["knows_games"] &= earlier.knows_games
    total["no_show"] &= earlier.no_show


def _stored(row: Row, terms: list[Term]) -> dict[str, Any]:
    # Not `asdict`, whose deep copy would cost more than the ranking did.
    stored = vars(row) | {"tie": vars(row.tie) if row.tie else None, "terms": terms}
    del stored["totals"], stored["summary"], stored["score_by"]
    return stored
