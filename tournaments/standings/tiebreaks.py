"""The figure that each tie-break gives an entrant. Higher is always better."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from math import lcm

from tournaments.standings.tally import DRAW, WIN, Exact, Meeting, Tally, compare, divide
from tournaments.standings.totals import Table, Totals

HEAD_TO_HEAD = "head-to-head"
WINS = "wins"
COUNTBACK = "countback"
LOT = "lot"
BY_GAMES = ("game-difference", "games-won")
BY_TOTALS = (*BY_GAMES, "point-difference", "points-scored")
BY_OPPONENTS = ("buchholz", "buchholz-cut-1", "sonneborn-berger")
BY_DEALS = ("calls-made", "peak-score", COUNTBACK)  # for chiamata
TIEBREAKS = (HEAD_TO_HEAD, WINS, *BY_TOTALS, *BY_OPPONENTS, *BY_DEALS, LOT)

Figures = dict[str, Exact | None]  # by rule; None when the card points or deals are not known


def lot_key(random_seed: int, entrant: str) -> bytes:
    """An entrant's place in the lot, lowest first. It does not depend on who else is in it."""
    return hashlib.sha256(f"{random_seed}:{entrant}".encode()).digest()


def from_totals(totals: Totals, own: Tally) -> Figures:
    games, points, known = totals.games, totals.points, own.knows_games
    return {
        "score": totals.score,
        "game-difference": games.won - games.lost if known else None,
        "games-won": games.won if known else None,
        "point-difference": None if points is None else points.won - points.lost,
        "points-scored": None if points is None else points.won,
    }


def from_opponents(table: Table, rounds: int | None) -> dict[str, Figures]:
    """Buchholz and Sonneborn-Berger. An unplayed round is a match against one's own score."""
    strengths = {
        entrant: table.totals[entrant].score + _rounds_since_leaving(own, rounds) * table.even_score
        for entrant, own in table.tallies.items()
    }
    # In these units every strength is whole, which keeps fractions out of the inner loop.
    unit = lcm(*(strength.denominator for strength in strengths.values()))
    whole = {entrant: int(strength * unit) for entrant, strength in strengths.items()}
    figures: dict[str, Figures] = {}
    for entrant, own in table.tallies.items():
        score = table.totals[entrant].score
        faced = [_opposition(meeting, side, whole) for meeting, side in own.played]
        absences = sum(number not in own.rounds for number in range(1, (rounds or 0) + 1))
        unplayed = own.byes + len(own.unplayed) + absences
        buchholz = divide(sum(strength for strength, _ in faced), unit) + unplayed * score

        short_bye = own.byes and table.bye is not None and not table.bye_is_a_win
        if absences or short_bye or any(result != WIN for result in own.unplayed):
            cut = score
        else:
            lowest = [divide(min(faced)[0], unit)] if faced else []
            cut = min(lowest + [score] * unplayed, default=0)

        halves = divide(sum(weighted for _, weighted in faced), unit)
        if own.credited:
            halves += score * (sum(own.unplayed) + own.byes * _bye_result(table, own))
        figures[entrant] = {
            "buchholz": buchholz,
            "buchholz-cut-1": buchholz - cut,
            "sonneborn-berger": divide(halves, WIN),
        }
    return figures


def _rounds_since_leaving(own: Tally, rounds: int | None) -> int:
    return max(0, (rounds or 0) - max(own.rounds, default=0))


def _opposition(meeting: Meeting, side: int, strengths: Mapping[str, int]) -> tuple[Exact, Exact]:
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
        (meeting.games[side], meeting.games[other]) if meeting.outcome == "played" else (0, 0)
        for meeting, side in table.tallies[winner].met
        for other, opponents in enumerate(meeting.sides)
        if other != side and loser in opponents
    ]
    return games[0] if len(games) == 1 and games[0][0] > games[0][1] else None
