"""Which of a club's players a name from a list is, or may be."""

from collections import defaultdict

from rapidfuzz import fuzz, process

from tournaments.models import Club, Player
from tournaments.selectors.club.players import fold

LEAST_LIKENESS = 85
MOST_OFFERS = 3


class Directory:
    def __init__(self, club: Club) -> None:
        self.by_name: dict[str, list[Player]] = {}
        self.by_word: dict[str, set[str]] = defaultdict(set)
        for player in club.players.filter(anonymous=False):
            self.by_name.setdefault(player.folded_name, []).append(player)
            for word in player.folded_name.split():
                self.by_word[word].add(player.folded_name)
        self.names = list(self.by_name)

    def called(self, name: str) -> list[Player]:
        return self.by_name.get(fold(name), [])

    def resembling(self, name: str) -> list[Player]:
        """Those a slip of the pen away, then those with a fuller name: Mario Rossi for "Rossi"."""
        folded = fold(name)
        close = process.extract(
            folded, self.names, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS, limit=MOST_OFFERS
        )
        words = [word for word in folded.split() if len(word) > 1] or [folded]
        fuller = set.intersection(*(self.by_word[word] for word in words))
        names = dict.fromkeys([*(found[0] for found in close), *sorted(fuller)[:MOST_OFFERS]])
        return [player for each in names for player in self.by_name[each]][:MOST_OFFERS]
