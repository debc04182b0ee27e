"""Cards and tricks as people type them, for an Italian or a French pack."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from scoring.problems import Problem, shown
from scoring.variants import CARDS, Variant

PACKS = ("italian", "french")
# Sueca's pack is the French one, but its jack outranks its queen.
_COURTS_REVERSED = str.maketrans("FC", "CF")


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in table.items() for word in words.split()}


_RANKS = _spellings(
    {
        "A": "a 1 asso ace uno one",
        "2": "2 due two deuce",
        "3": "3 tre three",
        "4": "4 quattro four",
        "5": "5 cinque five",
        "6": "6 sei six",
        "7": "7 sette seven",
        "F": "f j fante jack knave",
        "C": "c q d cavallo cavaliere donna regina knight horse queen",
        "R": "r k re king",
    }
)
_NUMBERED_COURTS = _spellings({"F": "8 otto eight", "C": "9 nove nine", "R": "10 dieci ten"})
_LATIN_SUITS = _spellings(
    {
        "d": "d denari denaro danari ori oro coins",
        "c": "c coppe coppa cups",
        "s": "s spade spada swords",
        "b": "b bastoni bastone mazze batons",
    }
)
_FRENCH_SUITS = _spellings(
    {
        "d": "q quadri diamonds diamond ♦ ♢",
        "c": "h cuori hearts heart ♥ ♡",
        "s": "p picche spades ♠ ♤",
        "b": "f fiori clubs club ♣ ♧",
    }
)
_CARD = re.compile(
    f"({'|'.join(_RANKS | _NUMBERED_COURTS)})(?: di | of | d (?=or)| )?"
    f"({'|'.join(_LATIN_SUITS | _FRENCH_SUITS)})"
)
_LONGEST_NAME = 3  # words, as in "asso di denari"
_LINE_NUMBER = re.compile(r"^\s*\d{1,2}\s*[.):]")
_FRENCH_RANK_SIGNS = {"F": "J", "C": "Q", "R": "K"}
_FRENCH_SUIT_SIGNS = {"d": "♦", "c": "♥", "s": "♠", "b": "♣"}


def parse_card(text: str, pack: str = "italian") -> str | None:
    """The stored form of a typed card, or None if the pack has no such card.

    >>> [parse_card(text, "italian") for text in ("asso di denari", "10 coppe", "AC")]
    ['Ad', 'Rc', 'Ac']
    >>> [parse_card(text, "french") for text in ("Queen of hearts", "8♥", "AC")]
    ['Cc', None, 'Ab']
    """
    if pack == "portuguese":
        card = parse_card(text, "french")
        return card and card.translate(_COURTS_REVERSED)
    found = _CARD.fullmatch(_plain(text))
    if not found:
        return None
    rank, suit = found.groups()
    if rank in _NUMBERED_COURTS and (pack == "french" or suit in _FRENCH_SUITS):
        return None
    if suit == "c" and pack == "french":
        suit = "clubs"
    return (_RANKS | _NUMBERED_COURTS)[rank] + (_LATIN_SUITS | _FRENCH_SUITS)[suit]


def parse_suit(text: str, pack: str = "italian") -> str | None:
    """The stored form of a typed suit, or of a typed card's.

    >>> parse_suit("Coppe"), parse_suit("hearts", "french"), parse_suit("7 di spade")
    ('c', 'c', 's')
    """
    card = parse_card(f"asso {text}", pack) or parse_card(text, pack)
    return card and card[1]


def as_french(card: str, pack: str) -> str:
    """The card that has the same picture in the French pack."""
    return card.translate(_COURTS_REVERSED) if pack == "portuguese" else card


def card_problem(typed: object, pack: str | None, trick: int | None = None) -> Problem:
    """Why something is not a card. With no pack, only the stored form is one."""
    if typed is None or (isinstance(typed, str) and not typed.strip()):
        return Problem("blank-card", trick=trick)
    params = {"value": shown(typed)}
    if isinstance(typed, str) and _CARD.fullmatch(_plain(typed)):
        if pack is None:
            return Problem("pack-needed", params, trick=trick)
        return Problem("not-in-french-pack", params, trick=trick)
    return Problem("unknown-card", params, trick=trick)


def read_tricks(text: str, variant: Variant, pack: str) -> tuple[list[list[str]], list[Problem]]:
    """Read a line for each trick. What is not a card stays as typed; the last trick may be short.

    >>> from scoring.variants import VARIANTS
    >>> read_tricks("asso di denari 3c\\n10 spade; 2 b", VARIANTS["singles"], "italian")
    ([['Ad', '3c'], ['Rs', '2b']], [])
    """
    lines = [line for line in text.splitlines() if line.strip()]
    tricks, problems = [], []
    for number, line in enumerate(lines, 1):
        names = [
            name for cell in re.split(r"[,;]", _LINE_NUMBER.sub("", line)) for name in _names(cell)
        ]
        while names and not names[-1] and len(names) != variant.players:
            names.pop()  # a separator that only ends the line
        cards = [parse_card(name, pack) for name in names]
        unread = [name for name, card in zip(names, cards, strict=True) if card is None]
        problems += [card_problem(name, pack, number) for name in unread]
        still_open = number == len(lines) and len(names) < variant.players
        if len(names) != variant.players and not still_open and not unread:
            params = {"count": len(names), "expected": variant.players}
            problems.append(Problem("trick-size", params, trick=number))
        tricks.append([card or name for name, card in zip(names, cards, strict=True)])
    return tricks, problems


def write_tricks(tricks: Sequence[Sequence[str]], pack: str) -> str:
    """Text that ``read_tricks`` reads back as the same tricks.

    >>> write_tricks([["Ad", "Cc"]], "french")
    'A♦, Q♥'
    """
    return "\n".join(", ".join(_written(card, pack) for card in trick) for trick in tricks)


def _written(card: str, pack: str) -> str:
    if pack == "italian" or card not in CARDS:
        return card
    card = as_french(card, pack)
    return _FRENCH_RANK_SIGNS.get(card[0], card[0]) + _FRENCH_SUIT_SIGNS[card[1]]


def _plain(text: str) -> str:
    """Lower case and single spaces, without accents, punctuation or the marks that emoji carry."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))
    return " ".join(re.sub(r"['’._-]", " ", bare).split())


def _names(cell: str) -> Iterator[str]:
    """Split on spaces, keeping together the words of one name and any run of unknown words."""
    words = [word for word in cell.split() if _plain(word)]
    if not words:
        yield ""
    unknown: list[str] = []
    start = 0
    while start < len(words):
        for length in range(_LONGEST_NAME, 0, -1):
            name = " ".join(words[start : start + length])
            if _CARD.fullmatch(_plain(name)):
                if unknown:
                    yield " ".join(unknown)
                    unknown = []
                yield name
                break
        else:
            unknown.append(words[start])
        start += length
    if unknown:
        yield " ".join(unknown)
