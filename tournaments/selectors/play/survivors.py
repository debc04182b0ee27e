"""Who is still in a knockout, for its next draw or for the stage that follows it."""

from collections.abc import Collection, Sequence

from tournaments.formats.forward_pass import Fixture
from tournaments.formats.matches import Bracket
from tournaments.formats.seeding import bracket_order
from tournaments.selectors.play.stored_matches import StoredMatch
from tournaments.standings.qualifying import Cut, Qualifier


def last_bracket_round(matches: Sequence[StoredMatch]) -> list[Fixture]:
    """The latest round of the main bracket, from the top down."""
    main = [match for match in matches if match.fixture.bracket == Bracket.MAIN]
    last = max((match.round for match in main), default=0)
    return [match.fixture for match in main if match.round == last]


def knockout_cut(matches: Sequence[StoredMatch], passed_over: Collection[str]) -> Cut:
    """The winners of the last round. Each has the position of the top seed in their branch."""
    last = last_bracket_round(matches)
    winners = zip(bracket_order(len(last), len(last)), last, strict=False)
    qualifiers = [
        Qualifier(winner, None, position)
        for position, fixture in sorted(winners, key=lambda pair: pair[0])
        if isinstance(winner := fixture.finisher(1), str) and winner not in passed_over
    ]
    return Cut(qualifiers, [])
