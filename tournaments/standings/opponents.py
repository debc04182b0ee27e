"""The tie-breaks that look at whom an entrant met.

In Buchholz and Sonneborn-Berger, an unplayed round is a match against one's own score.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from fractions import Fraction

from tournaments.standings.tally import DRAW, WIN, Exact, Tally, compare, divide
from tournaments.standings.totals import Table


def buchholz(table: Table, entrant: str) -> Exact:
    own = table.tallies[entrant]
    unplayed = own.byes + len(own.unplayed) + table.absences(entrant)
    return table.opposition[entrant].total + unplayed * table.totals[entrant].score


def buchholz_cut_1(table: Table, entrant: str) -> Exact:
    own, score = table.tallies[entrant], table.totals[entrant].score
    short_bye = own.byes and table.bye is not None and not table.bye_is_a_win
    if table.absences(entrant) or short_bye or any(result != WIN for result in own.unplayed):
        return buchholz(table, entrant) - score
    rounds = [table.opposition[entrant].lowest] if own.played else []
    return buchholz(table, entrant) - min(rounds + [score] * own.credited, default=0)


def sonneborn_berger(table: Table, entrant: str) -> Exact | None:
    if table.rules.score_sign < 0:  # each win would add to a figure that should be low
        return None
    own, halves = table.tallies[entrant], table.opposition[entrant].by_result
    if own.credited:
        results = sum(own.unplayed) + own.byes * _bye_result(table, own)
        halves += table.totals[entrant].score * results
    return divide(halves, WIN)


def _bye_result(table: Table, own: Tally) -> Exact:
    """What a bye is worth in halves of a win."""
    if table.bye is not None and table.walkover:
        return Fraction(WIN * table.bye, table.walkover)
    if not own.met:
        return DRAW
    return divide(WIN * own.results[WIN] + own.results[DRAW], len(own.met))


def head_to_head(table: Table, tied: Collection[str]) -> dict[str, Exact] | None:
    """The mini-table of those tied, or None unless each of them has met all the others.

    It counts wins, or table points once there is a draw in it. Every two entrants weigh the
    same, however often they met.
    """
    members = set(tied)
    records = {}
    for entrant in tied:
        records[entrant] = _results_against(table.tallies[entrant], members)
        if len(records[entrant]) < len(members) - 1:
            return None
    series = [results for record in records.values() for results in record.values()]
    most = max(map(len, series))
    win = table.win if any(DRAW in results for results in series) else 1
    return {
        entrant: sum(
            divide(most * (each.count(WIN) * win + each.count(DRAW) * table.draw), len(each))
            for each in record.values()
        )
        for entrant, record in records.items()
    }


def _results_against(own: Tally, members: Collection[str]) -> dict[str, list[int]]:
    results = defaultdict(list)
    for meeting, side in own.met:
        for other, opponents in enumerate(meeting.sides):
            for opponent in opponents:
                if other != side and opponent in members:
                    results[opponent].append(compare(meeting.places[side], meeting.places[other]))
    return results


def deciding_games(table: Table, tied: Sequence[str]) -> tuple[int, int] | None:
    """The games of the only match between two entrants, if they show that the first won it."""
    winner, loser = tied
    games = [
        (meeting.games[side], meeting.games[other])
        if meeting.outcome == "played" and not meeting.totals_alone
        else (0, 0)
        for meeting, side in table.tallies[winner].met
        for other, opponents in enumerate(meeting.sides)
        if other != side and loser in opponents
    ]
    return games[0] if len(games) == 1 and games[0][0] > games[0][1] else None
