"""Brackets as trees, alike for every format, and cut into parts for paper or a TV."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tournaments.formats.matches import Bracket
from tournaments.models import Match
from tournaments.play.matches.cards import MatchCard

# How many rounds fit side by side. The first of them then has at most 8 matches, or 4.
ROUNDS_ON_PAPER = 4
ROUNDS_ON_SCREEN = 3


@dataclass(frozen=True)
class Branch:
    """A match, and the matches of the same bracket whose winners meet in it."""

    card: MatchCard
    feeders: tuple["Branch", ...]


@dataclass(frozen=True)
class Tree:
    """Branches that end in the same round, one under another. A bracket with a final has one."""

    branches: Sequence[Branch]

    @property
    def columns(self) -> list[list[Branch]]:
        """From the first round to the last."""
        columns = [list(self.branches)]
        while feeders := [feeder for branch in columns[0] for feeder in branch.feeders]:
            columns.insert(0, feeders)
        return columns

    @property
    def cards(self) -> list[MatchCard]:
        return [branch.card for column in self.columns for branch in column]

    @property
    def column_heads(self) -> list[MatchCard]:
        return [column[0].card for column in self.columns]

    @cached_property
    def column_in_play(self) -> int:
        """The first with a match that is not over, or else the last."""
        over = [all(one.card.match.outcome for one in column) for column in self.columns]
        return over.index(False) if False in over else len(over) - 1


def bracket_trees(cards: Iterable[MatchCard]) -> list[Tree]:
    """A tree for each bracket of each stage. A second final grows out of the first."""
    brackets: dict[tuple[int, int], dict[str, MatchCard]] = defaultdict(dict)
    for card in cards:
        match = card.match
        if match.bracket and match.outcome != Match.Outcome.NOT_NEEDED:
            name = Bracket.FINAL if match.bracket == Bracket.SECOND_FINAL else match.bracket
            brackets[match.stage.number, list(Bracket).index(Bracket(name))][match.pk] = card
    trees: list[Tree] = []
    for _, bracket in sorted(brackets.items()):
        feeding = {pk for card in bracket.values() for pk in _feeder_ids(card, bracket)}
        endings = defaultdict(list)
        for card in (card for pk, card in bracket.items() if pk not in feeding):
            endings[card.match.round_id].append(_branch(card, bracket))
        trees += map(Tree, endings.values())
    return trees


def _branch(card: MatchCard, bracket: Mapping[str, MatchCard]) -> Branch:
    return Branch(card, tuple(_branch(bracket[pk], bracket) for pk in _feeder_ids(card, bracket)))


def _feeder_ids(card: MatchCard, bracket: Mapping[str, MatchCard]) -> list[str]:
    sources = [slot.source_match_id for slot in card.slots if slot.source_place == 1]
    return [pk for pk in sources if pk and pk in bracket]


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


def drawn_parts(trees: Sequence[Tree]) -> list[Tree]:
    """Every part that has anyone in it: those in play, and then the others from the last round."""
    parts = [
        part
        for tree in trees
        for part in _parts(tree.columns, ROUNDS_ON_SCREEN)
        if any(side.entrants for card in part.cards for side in card.sides)
    ]

    def order(part: Tree) -> tuple[bool, int]:
        if any(map(_is_live, part.cards)):
            return False, 0
        return True, -part.branches[0].card.match.round.number

    return sorted(parts, key=order)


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
