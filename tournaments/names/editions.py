"""The count and the year in the name of a yearly event, such as "27° Memorial Rossi 2026"."""

import re

from tournaments.names.matching import fold

_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = [hundred + ten + unit for hundred in ("", "C") for ten in _TENS for unit in _UNITS]
_STEMS = ("prim", "second", "terz", "quart", "quint", "sest", "settim", "ottav", "non", "decim")

_EVENT = (
    r"(?:memorial[e]?|trofeo|torneo|coppa|edizione|ed\.|sagra|festa|palio|gara|campionato|gran"
    r"|anniversario|raduno|maratona|briscolata|edition|annual|tournament|cup|trophy)(?![a-z])"
)
# These count something else: "1° Maggio", "2ª serata".
_OTHER = (
    r"(?:gennaio|febbraio|marzo|aprile|maggio|giugno|luglio|agosto|settembre|ottobre|novembre"
    r"|dicembre|serata|giornata|tappa|prova|turno|eliminatoria|categoria|premio|of)\b"
)
_MARK = r"(?:\s?[°ºª^]|esim[oa]\b|(?:[oa]|st|nd|rd|th)\b)"
_COUNT = re.compile(
    rf"""
    ^\W*(?P<first>\d{{1,3}})(?:{_MARK}(?!\s*{_OTHER})|\.?(?=\s+{_EVENT}))
    | \b(?P<before>\d{{1,3}}){_MARK}(?=\s*{_EVENT})
    | \b(?:edizione|edition|ed\.)\s*(?:n[.°]\s*)?(?P<after>\d{{1,3}})\b
    | \b(?P<roman>(?-i:{"|".join(_ROMAN[1:-1])})){_MARK}?(?=\s+{_EVENT})
    | \b(?P<word>{"|".join(_STEMS)})[oa](?=\s+{_EVENT})
    """,
    re.IGNORECASE | re.VERBOSE,
)
_YEARS = re.compile(r"\b(\d{4})(?:([/-])(\d{4}|\d{2}))?\b")
_EDITION = re.compile(r"\b(?:edizione|edition|ed\.)(?:\s+(?:del(?:la)?|of the|of)\b)?", re.I)


def next_edition(name: str, year: int) -> str:
    """The name a year on. `year` is when it was played, so that "Classe 1960" stays."""
    name = _YEARS.sub(lambda found: _year_on(found) if _is_near(found, year) else found[0], name)
    return _COUNT.sub(_counted_on, name, count=1)


def trophy(name: str, year: int) -> str:
    """The name that its editions share."""
    bare = _YEARS.sub(lambda found: "" if _is_near(found, year) else found[0], name)
    bare = _EDITION.sub("", _COUNT.sub("", bare, count=1))
    return " ".join(bare.replace("()", "").split()).strip(" -–—,:·") or name


def trophy_key(name: str, year: int) -> str:
    return fold(trophy(name, year))


def _is_near(found: re.Match[str], year: int) -> bool:
    return abs(int(found[1]) - year) <= 1


def _year_on(found: re.Match[str]) -> str:
    first, between, second = found.groups()
    rest = between + str(int(second) + 1).zfill(2)[-len(second) :] if second else ""
    return f"{int(first) + 1}{rest}"


def _counted_on(found: re.Match[str]) -> str:
    kind = str(found.lastgroup)
    count = found[kind]
    head = found.string[found.start() : found.start(kind)]
    tail = found.string[found.end(kind) : found.end()]
    if kind == "roman":
        return _ROMAN[_ROMAN.index(count) + 1] + tail
    if kind == "word":
        stem = (*_STEMS, "undicesim")[_STEMS.index(count.lower()) + 1]
        cased = stem.upper() if count.isupper() else stem.title() if count.istitle() else stem
        return cased + tail
    number = int(count) + 1
    if tail.lower() in ("st", "nd", "rd", "th"):
        last = 0 if number // 10 % 10 == 1 else number % 10
        tail = {1: "st", 2: "nd", 3: "rd"}.get(last, "th")
    return f"{head}{number}{tail}"
