"""Which of some words in a row are certainly a person's name."""

from collections.abc import Sequence
from itertools import pairwise

from tournaments.names.first_names import FIRST_NAMES
from tournaments.names.matching import letters_of, words_of
from tournaments.names.short import PARTICLES
from tournaments.names.vocabulary import ALSO_SURNAMES, EVENTS, LINKS, REMARKS, VENUES

MOST_SURNAMES = 4  # counting the first names that are not known as such
SUFFIXES = {"jr", "sr"}
UNTELLING = PARTICLES | LINKS | SUFFIXES
LOWER, UPPER, TITLE = "lower", "upper", "title"


def name_among(words: Sequence[str]) -> slice:
    """
    >>> [(w := text.split())[name_among(w)] for text in ("forse ugo de luca", "Ada Neri boh")]
    [['ugo', 'de', 'luca'], ['Ada', 'Neri']]
    """
    folded = [letters_of(word) for word in words]
    start = _start(words, folded)
    telling: list[tuple[str, bool]] = []  # each one's case, and whether it is a first name
    end = start
    for index in range(start, len(words)):
        word, key = words[index], folded[index]
        if key in EVENTS or (key in VENUES and not _is_surname(folded[start:], index - start)):
            return slice(start, end if len(telling) > 1 else start)  # as in "Gran torneo"
        if (key in REMARKS and not word.endswith(".")) or not _is_spelt(word):
            break
        if is_telling(word):
            particle = words[index - 1] if index > start and folded[index - 1] in PARTICLES else ""
            telling.append((_case(word), key in FIRST_NAMES and not particle))
            if not _go_together(telling) or (particle.istitle() and _case(word) != TITLE):
                break
        elif word.islower() and len(telling) > 1 and key not in SUFFIXES:
            # A "di" needs a word after it, and a "p." is no initial among capitals.
            end = index + 1 if len(key) == 1 and telling[-1][0] == LOWER else end
            continue
        end = index + 1
    return slice(start, end)


def _start(words: Sequence[str], folded: Sequence[str]) -> int:
    """Past any remarks, and past small letters before a whole name, as in "poi con Ada Neri"."""
    small = next((n for n, word in enumerate(words) if not word.islower()), 0)
    lead = set(folded[:small])
    if len(words) - small > 1 and lead - UNTELLING and not lead & (FIRST_NAMES | EVENTS):
        return small
    if words[:1] == ["I"] and len(words) > 2 and folded[1] in FIRST_NAMES:  # a Roman numeral
        return 1
    start = next((n for n, word in enumerate(folded) if word not in REMARKS), len(words))
    is_chat = start > 1 and words[-1].islower() and FIRST_NAMES.isdisjoint(folded)
    return len(words) if is_chat else start


def _is_surname(folded: Sequence[str], at: int) -> bool:
    """As in "Franco Piazza" and "Piazza Anna Maria", but not in "Piazza Garibaldi"."""
    others = {*folded[:at], *folded[at + 1 :]}
    return folded[at] in ALSO_SURNAMES and (others <= FIRST_NAMES or at == len(folded) - 1 == 1)


def is_telling(word: str) -> bool:
    """Not an initial, nor the "de" or "van" of a surname."""
    return not (letters_of(word) in UNTELLING or len(word.rstrip(".")) == 1)


def has_first_name(text: str) -> bool:
    return not FIRST_NAMES.isdisjoint(words_of(text))


def _is_spelt(word: str) -> bool:
    """A file read in the wrong encoding has accents such as "MosŠ" and "NiccolÃ²"."""
    inner_capital = any(a.islower() and b.isupper() and not b.isascii() for a, b in pairwise(word))
    return not inner_capital and not any(char.isnumeric() or char in "ªºˆƒ" for char in word)


def _go_together(telling: Sequence[tuple[str, bool]]) -> bool:
    """A name changes its case at most once, between the first names and the surnames."""
    cases, given = zip(*telling, strict=True)
    if given.count(False) > MOST_SURNAMES or given[:4] == (True, False, True, False):
        return False
    turn = next((n for n, case in enumerate(cases) if case != cases[0]), len(cases))
    if turn == len(cases):
        return True
    if len(set(cases[turn:])) > 1:
        return False
    if cases[turn] == LOWER:  # a phone gives only the first word its capital
        return turn == len(cases) - 1 and (all(given[:turn]) or (given[turn] and turn == 1))
    return all(given[:turn]) or all(given[turn:]) or (len(cases) == 2 and UPPER in cases)


def _case(word: str) -> str:
    return LOWER if word.islower() else UPPER if word.isupper() else TITLE
