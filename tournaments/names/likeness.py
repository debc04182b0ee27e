"""Which known names a new one may be: by a slip of the pen, in part, or in a familiar form."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, combinations

from rapidfuzz import fuzz, process

from tournaments.names.first_names import initials_of, may_be_one
from tournaments.names.short import PARTICLES

LEAST_LIKENESS = 85
MOST_COMPARED = 100  # what more names share says little about which is meant
MOST_WORDS = 6
NUMBER = re.compile(r"\d+")


class Likeness:
    """It works on folded names. A search costs about the same however many are known."""

    def __init__(self) -> None:
        self.words: dict[str, set[str]] = defaultdict(set)
        self.by_end: dict[str, list[str]] = defaultdict(list)
        self.by_word: dict[tuple[str, str], list[str]] = defaultdict(list)

    def add(self, form: str, other_words: Iterable[str] = ()) -> None:
        """`other_words` are those of a nickname, or of a former name."""
        (words := self.words[form]).update(form.split(), other_words)
        for end in _ends(form):
            self.by_end[end].append(form)
        for initial in set(chain.from_iterable(map(initials_of, words))):
            for word in words - PARTICLES:
                self.by_word[word, initial].append(form)

    def resembling(self, form: str) -> list[str]:
        """The likeliest first."""
        near = dict.fromkeys(chain(*(self.by_end[end][:MOST_COMPARED] for end in _ends(form))))
        close = process.extract(form, list(near), scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS)
        found = [one for one, *_ in close]
        words = form.split()[:MOST_WORDS]
        for word in words:
            other = next((one for one in words if one != word), word)
            sharing = self.by_word.get((word, other[0]), [])[:MOST_COMPARED]
            found += [one for one in sharing if self._holds(one, words)]
        parts = (part for size in range(1, len(words)) for part in combinations(words, size))
        found += [
            part for part in map(" ".join, parts) if part in self.words and part not in PARTICLES
        ]
        numbers = NUMBER.findall(form)  # "Rossi 1" is no slip for "Rossi 10"
        return [
            one
            for one in dict.fromkeys(found)
            if not numbers or NUMBER.findall(one) in (numbers, [])
        ]

    def _holds(self, form: str, words: list[str]) -> bool:
        own = self.words[form]
        return all(word in own or any(may_be_one(word, one) for one in own) for word in words)


def _ends(form: str) -> list[str]:
    """A slip spoils one end of one word at most."""
    return [end for word in form.split() for end in (f"{word[:3]}-", f"-{word[-3:]}")]
