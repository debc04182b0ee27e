"""Brackets as trees, built from the wiring of their slots and so alike for every format."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from tournaments.formats.matches import Bracket
from tournaments.models import Match
from tournaments.selectors.play.matches import MatchCard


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
