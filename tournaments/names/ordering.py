"""Alphabetical order, which SQLite and PostgreSQL would each work out differently."""

from tournaments.names.matching import words_of

# Letters whose stroke is no accent to Unicode.
STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def alphabetical(named: object) -> tuple[list[str], str]:
    """A key for sorting names, or things that print as their name.

    >>> sorted(["Zeno", "élodie", "Annalisa", "Anna Z"], key=alphabetical)
    ['Anna Z', 'Annalisa', 'élodie', 'Zeno']
    """
    words = words_of(name := str(named))
    return [word.translate(STROKED) for word in words], name
