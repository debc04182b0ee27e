"""Brackets as trees, built from the wiring of their slots and so alike for every format."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tournaments.formats.matches import Bracket
from tournaments.models import Match
from tournaments.selectors.matches import MatchCard


@dataclass(frozen=True)
class Branch:
    """A match, and the matches of the same bracket whose winners meet in it."""

    card: MatchCard
    feeders: tuple["Branch", ...]


@dataclass(frozen=True)
class Tree:
    final: Branch

    @property
    def column_heads(self) -> list[MatchCard]:
        """The top match of each column, from the first round to the last."""
        heads, column = [], [self.final]
        while column:
            heads.append(column[0].card)
            column = [feeder for branch in column for feeder in branch.feeders]
        return heads[::-1]


def bracket_trees(cards: Iterable[MatchCard]) -> list[Tree]:
    """A tree for each bracket of each stage. A second final grows out of the first."""
    brackets: dict[tuple[int, int], dict[str, MatchCard]] = defaultdict(dict)
    for card in cards:
        match = card.match
        if match.bracket and match.outcome != Match.Outcome.NOT_NEEDED:
            name = Bracket.FINAL if match.bracket == Bracket.SECOND_FINAL else match.bracket
            brackets[match.stage.number, list(Bracket).index(Bracket(name))][match.pk] = card
    trees = []
    for _, bracket in sorted(brackets.items()):
        feeding = {pk for card in bracket.values() for pk in _feeder_ids(card, bracket)}
        trees += [Tree(_branch(card, bracket)) for pk, card in bracket.items() if pk not in feeding]
    return trees


def _branch(card: MatchCard, bracket: Mapping[str, MatchCard]) -> Branch:
    return Branch(card, tuple(_branch(bracket[pk], bracket) for pk in _feeder_ids(card, bracket)))


def _feeder_ids(card: MatchCard, bracket: Mapping[str, MatchCard]) -> list[str]:
    sources = [slot.source_match_id for slot in card.slots if slot.source_place == 1]
    return [pk for pk in sources if pk and pk in bracket]
