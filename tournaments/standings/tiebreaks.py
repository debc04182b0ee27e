"""Every tie-break, declared once. Its words are in `play.words.tiebreaks`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from tournaments.standings import deals, opponents
from tournaments.standings.tally import Exact
from tournaments.standings.totals import Summary, Table

HEAD_TO_HEAD, LOT = "head-to-head", "lot"
AFTER_VICTORY_POINTS = ("point-difference", HEAD_TO_HEAD)  # the usual ones, in any format

Detail = Literal["games", "points", "deals"]  # what a sheet may lack; "deals" are chiamata's


@dataclass(frozen=True, kw_only=True)
class Tiebreak:
    """Give one of the three functions. Higher is better, and None means that it is not known."""

    # From an entrant's totals. Entrants of different groups are compared on its average.
    total: Callable[[Summary], Exact | None] | None = None
    # From an entrant's matches. The standings give it a column of its own.
    figure: Callable[[Table, str], Exact | None] | None = None
    # A figure for each of those who are tied, which means nothing outside that tie.
    among: Callable[[Table, Sequence[str]], Mapping[str, Exact] | None] | None = None
    needs: Detail | None = None
    of_scores: bool = False  # it adds up entrants' scores


TIEBREAKS = {
    HEAD_TO_HEAD: Tiebreak(among=opponents.head_to_head),
    "wins": Tiebreak(total=lambda own: own.wins),
    "game-difference": Tiebreak(total=lambda own: own.games and own.games.lead, needs="games"),
    "games-won": Tiebreak(total=lambda own: own.games and own.games.won, needs="games"),
    "point-difference": Tiebreak(total=lambda own: own.points and own.points.lead, needs="points"),
    "points-scored": Tiebreak(total=lambda own: own.points and own.points.won, needs="points"),
    "buchholz": Tiebreak(figure=opponents.buchholz, of_scores=True),
    "buchholz-cut-1": Tiebreak(figure=opponents.buchholz_cut_1, of_scores=True),
    "sonneborn-berger": Tiebreak(figure=opponents.sonneborn_berger),
    "calls-made": Tiebreak(figure=deals.calls_made, needs="deals"),
    "peak-score": Tiebreak(figure=deals.peak_score, needs="deals"),
    "countback": Tiebreak(among=deals.countback, needs="deals"),
    LOT: Tiebreak(),  # the order in which those who are tied are kept
}


def needing(*details: Detail) -> list[str]:
    return [name for name, tiebreak in TIEBREAKS.items() if tiebreak.needs in details]
