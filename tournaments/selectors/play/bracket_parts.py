"""Brackets cut into parts that fit a sheet of paper or a TV."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tournaments.models import Match
from tournaments.selectors.play.bracket import Branch, Tree
from tournaments.selectors.play.matches import MatchCard

# How many rounds fit side by side. The first of them then has at most 8 matches, or 4.
ROUNDS_ON_PAPER = 4
ROUNDS_ON_SCREEN = 3


@dataclass(frozen=True)
class BracketSheet:
    part: Tree
    # Each branch, and the sheet on which its last match's winner plays next, if any.
    branches: list[tuple[Branch, int | None]]


def bracket_sheets(trees: Sequence[Tree]) -> list[BracketSheet]:
    parts = [part for tree in trees for part in _parts(tree.columns, ROUNDS_ON_PAPER)]
    onward: dict[str | None, int] = {}
    for number, part in enumerate(parts, 1):
        for slot in (slot for card in part.cards for slot in card.slots):
            if slot.source_place == 1:
                onward.setdefault(slot.source_match_id, number)
    return [
        BracketSheet(part, [(branch, onward.get(branch.card.match.pk)) for branch in part.branches])
        for part in parts
    ]


def live_parts(trees: Sequence[Tree]) -> list[Tree]:
    """The parts in which someone has yet to play; when nobody has, each bracket's last rounds."""
    live: list[Tree] = []
    endings: list[Tree] = []
    for tree in trees:
        columns = tree.columns
        endings += _parts(columns[-ROUNDS_ON_SCREEN:], ROUNDS_ON_SCREEN)
        while len(columns) > ROUNDS_ON_SCREEN and not any(_is_live(b.card) for b in columns[0]):
            del columns[0]
        shown: set[str] = set()
        for part in _parts(columns, ROUNDS_ON_SCREEN):
            if news := {card.match.pk for card in part.cards if _is_live(card)} - shown:
                live.append(part)
                shown |= news
    return live or endings


def _parts(columns: Sequence[Sequence[Branch]], rounds: int) -> Iterator[Tree]:
    """Later parts begin with the round in which earlier ones end, so that the eye can follow."""
    most_rows = 2 ** (rounds - 1)
    for first in range(0, max(len(columns) - 1, 1), rounds - 1):
        band = columns[first : first + rounds]
        branches: list[Branch] = []
        for branch in (_pruned(last, len(band)) for last in band[-1]):
            if sum(map(_rows, [*branches, branch])) > most_rows:
                yield Tree(branches)
                branches = []
            branches.append(branch)
        yield Tree(branches)


def _pruned(branch: Branch, rounds: int) -> Branch:
    feeders = branch.feeders if rounds > 1 else ()
    return Branch(branch.card, tuple(_pruned(feeder, rounds - 1) for feeder in feeders))


def _rows(branch: Branch) -> int:
    return sum(map(_rows, branch.feeders)) or 1


def _is_live(card: MatchCard) -> bool:
    return card.match.state != Match.State.DONE and any(side.entrants for side in card.sides)
