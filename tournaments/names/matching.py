"""When two ways of writing a name are one name, and which of two names comes first."""

import re
import unicodedata

MOST_WORDS = 8  # beyond this, spacing is taken as written
# Letters whose stroke is no accent to Unicode.
STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def words_of(name: str) -> list[str]:
    """In their order, with no case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", re.sub("['’‘`´]", "", name).casefold())
    return re.findall(r"\w+", "".join(one for one in letters if not unicodedata.combining(one)))


def letters_of(name: str) -> str:
    return "".join(words_of(name))


def fold(name: str) -> str:
    """The form in which names are stored for comparing: also without word order.

    >>> fold("Niccolò  D'Amico") == fold("d'amico NICCOLO'")
    True
    """
    return " ".join(sorted(words_of(name))) or name


def unspaced(name: str) -> list[str]:
    """The name run together, starting from each of its words in turn."""
    words = words_of(name)
    if len(words) > MOST_WORDS or any(map(str.isdecimal, words)):
        return []
    return ["".join(words[start:] + words[:start]) for start in range(len(words))]


def same_name(one: str, other: str) -> bool:
    """
    >>> same_name("Anna Maria De Santis", "Desantis Annamaria"), same_name("Nino", "Noni")
    (True, False)
    """
    return fold(one) == fold(other) or not set(unspaced(one)).isdisjoint(unspaced(other))


def alphabetical(named: object) -> tuple[list[str], str]:
    """A key for names, or things that print as one. SQLite and PostgreSQL would not sort alike.

    >>> sorted(["Zeno", "élodie", "Annalisa", "Anna Z"], key=alphabetical)
    ['Anna Z', 'Annalisa', 'élodie', 'Zeno']
    """
    words = words_of(name := str(named))
    return [word.translate(STROKED) for word in words], name
