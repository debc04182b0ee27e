"""Who is certainly through, who is certainly out, and what the others need.

Only scores count here, so a place that a tie-break could decide is open.

>>> endings = [Ending(WIN, 2, 0), Ending(LOSS, 0, 2)]
>>> scores = [Contender(4, 4), Contender(2, 2), Contender(2, 2), Contender(0, 0)]
>>> [str(one.need or one.verdict) for one in Race(scores, [((1,), (2,))], endings, 2).outlooks()]
['through', 'decider', 'decider', 'out']
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from tournaments.standings.tally import DRAW, LOSS, WIN, Exact

MOST_SEARCHED = 8  # matches. With more left, everyone's best and worst are taken separately.
MOST_SEARCHED_BY_MARGIN = 2  # under victory points, where each can end in 25 ways

Sides = tuple[tuple[int, ...], ...]  # a match to come, by the contenders' positions in their list
Margins = tuple[tuple[int, Exact], ...]  # rivals, each with how far it is ahead
Assumed = Sequence[Collection[int]]  # the results allowed in each of a contender's matches
ANY = (LOSS, DRAW, WIN)


class Verdict(StrEnum):
    THROUGH = "through"
    OUT = "out"
    OPEN = "open"


class Need(StrEnum):
    DRAW = "draw"  # a draw in the next match is enough
    WIN = "win"  # a win in it is enough
    DECIDER = "decider"  # a win is enough, and nothing else is
    WIN_ALL = "win-all"  # winning every match that is left is enough
    MUST_WIN = "must-win"  # anything but a win in the next match is the end


class Outlook(NamedTuple):
    verdict: Verdict
    need: Need | None = None


class Ending(NamedTuple):
    """One way in which a match can end, as either of its sides sees it."""

    result: int
    own: Exact
    other: Exact


class Contender(NamedTuple):
    """The limits of its score, apart from the matches that are drawn and not yet played."""

    least: Exact
    most: Exact


class Race:
    """One group. The first `places` go through, and `spare` more may by some other comparison."""

    def __init__(
        self,
        contenders: Sequence[Contender],
        matches: Sequence[Sides],
        endings: Sequence[Ending],
        places: int,
        spare: int = 0,
        most_searched: int = MOST_SEARCHED,
    ) -> None:
        self.contenders, self.matches, self.endings = contenders, matches, endings
        self.places, self.spare = places, spare
        self.left = [0] * len(contenders)
        for first, second in matches:
            for one in first + second:
                self.left[one] += 1
        gains = [ending.own for ending in endings]
        self.worst, self.best = min(gains, default=0), max(gains, default=0)
        pairs = list(zip(contenders, self.left, strict=True))
        self._lows = [one.least + left * self.worst for one, left in pairs]
        self._highs = [one.most + left * self.best for one, left in pairs]
        self._sorted_lows, self._sorted_highs = sorted(self._lows), sorted(self._highs)
        self._searches = 0 < len(matches) <= most_searched

    def outlooks(self) -> list[Outlook]:
        known: dict[object, Outlook] = {}
        outlooks = []
        for me, (contender, left) in enumerate(zip(self.contenders, self.left, strict=True)):
            # Whom it plays matters only to a search, and a large field has few different scores.
            alike = me if left and self._searches else (contender, left)
            if alike not in known:
                known[alike] = self._outlook(me)
            outlooks.append(known[alike])
        return outlooks

    def _outlook(self, me: int) -> Outlook:
        if self._is_through(me):
            return Outlook(Verdict.THROUGH)
        if self._is_out(me):
            return Outlook(Verdict.OUT)
        return Outlook(Verdict.OPEN, self._need(me) if self.left[me] else None)

    def _need(self, me: int) -> Need | None:
        def whichever_is_next(holds: Callable[[int, Assumed], bool], *results: int) -> bool:
            # Matches are not always played in their order, as when tables are short.
            turns = range(self.left[me] if self._searches else 1)
            return all(holds(me, [*[ANY] * turn, results]) for turn in turns)

        must_win = whichever_is_next(self._is_out, LOSS, DRAW)
        if not self._is_through(me, [(WIN,)] * self.left[me]):
            return Need.MUST_WIN if must_win else None
        if self.left[me] > 1 and not whichever_is_next(self._is_through, WIN):
            return Need.WIN_ALL
        if must_win:
            return Need.DECIDER
        can_draw = any(ending.result == DRAW for ending in self.endings)
        a_draw_will_do = can_draw and whichever_is_next(self._is_through, DRAW, WIN)
        return Need.DRAW if a_draw_will_do else Need.WIN

    def _is_through(self, me: int, assumed: Assumed = ()) -> bool:
        sure = sum(min(e.own for e in self._ending_in(one)) - self.worst for one in assumed)
        low = self._lows[me] + sure
        may_catch_up = len(self.contenders) - bisect_left(self._sorted_highs, low) - 1
        if may_catch_up < self.places:
            return True
        return self._searches and not _Search(self, me, assumed, 1).can_reach(self.places)

    def _is_out(self, me: int, assumed: Assumed = ()) -> bool:
        missed = sum(self.best - max(e.own for e in self._ending_in(one)) for one in assumed)
        high = self._highs[me] - missed
        to_beat = len(self.contenders) - self.places - self.spare
        if bisect_right(self._sorted_lows, high) - 1 < to_beat:
            return True
        return self._searches and not _Search(self, me, assumed, -1).can_reach(to_beat)

    def _ending_in(self, results: Collection[int]) -> list[Ending]:
        return [ending for ending in self.endings if ending.result in results]


class _Search:
    """Looks for an ending that leaves enough rivals level with one contender, or above it.

    With a `sign` of -1 all scores are negated, so it looks for rivals level with it or below.
    """

    def __init__(self, race: Race, me: int, assumed: Assumed, sign: int) -> None:
        self.race, self.me, self.assumed, self.sign = race, me, assumed, sign
        # Its own matches come first: once its score is known, most rivals are settled.
        own = [m if me in m[0] else m[::-1] for m in race.matches if me in m[0] or me in m[1]]
        self.matches = own + [m for m in race.matches if me not in m[0] and me not in m[1]]
        self.left = race.left.copy()
        self.fall, self.rise = sorted((sign * race.worst, sign * race.best))
        self.failed: set[tuple[int, int, Margins]] = set()

    def can_reach(self, wanted: int) -> bool:
        contenders, mine = self.race.contenders, self.race.contenders[self.me]
        margins = tuple(
            (rival, one.most - mine.least if self.sign > 0 else mine.most - one.least)
            for rival, one in enumerate(contenders)
            if rival != self.me
        )
        return self._from(0, wanted, margins)

    def _from(self, played: int, wanted: int, margins: Margins) -> bool:
        mine, undecided = self.left[self.me], []
        for rival, margin in margins:
            theirs = self.left[rival]
            if margin + theirs * self.fall >= mine * self.rise:
                wanted -= 1
            elif margin + theirs * self.rise >= mine * self.fall:
                undecided.append((rival, margin))
        state = (played, wanted, tuple(undecided))
        if not 0 < wanted <= len(undecided) or state in self.failed:
            return wanted <= 0
        first, second = self.matches[played]
        for one in first + second:
            self.left[one] -= 1
        for ending in self.race.endings:
            if played >= len(self.assumed) or ending.result in self.assumed[played]:
                gains = dict.fromkeys(first, ending.own) | dict.fromkeys(second, ending.other)
                gains = {e: self.sign * gain for e, gain in gains.items()}
                own = gains.get(self.me, 0)
                moved = tuple((e, margin + gains.get(e, 0) - own) for e, margin in undecided)
                if self._from(played + 1, wanted, moved):
                    return True
        for one in first + second:
            self.left[one] += 1
        self.failed.add(state)
        return False


def by_rank(ranks: Sequence[int], places: int, spare: int = 0) -> list[Outlook]:
    """For a group that has nothing left to play."""
    return Race([Contender(-rank, -rank) for rank in ranks], [], [], places, spare).outlooks()
