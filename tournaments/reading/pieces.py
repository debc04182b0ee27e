"""A line that somebody wrote, cut into pieces that are each recognised, or known to be unknown."""

import re
from enum import StrEnum, auto
from typing import NamedTuple

from tournaments.names.printable import printable
from tournaments.reading import dates


class Kind(StrEnum):
    DECORATION = auto()
    STRUCK = auto()  # ~crossed out~
    QUOTED = auto()
    ROUND = auto()
    DAY = auto()
    TIME = auto()
    CONTACT = auto()
    UNPAID = auto()
    PAID = auto()
    SCORE = auto()
    PLACE = auto()
    NOBODY = auto()  # stands for a partner who is not known yet
    VENUE = auto()  # the mark before one
    SEPARATOR = auto()
    NUMBER = auto()
    WORD = auto()
    UNKNOWN = auto()


class Piece(NamedTuple):
    kind: Kind
    text: str
    gap: str  # the space before it, if any


MEDALS, ALARMS = "🥇🥈🥉", "❌❎✖✗✘🚫⛔❓❔❗⚠"
EMOJI = r"[\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0dff])"
AMOUNT = r"(?:€ ?\d[\d.,]*|\d[\d.,]* ?(?:€|eur(?:os?)?\b))"
MARK = r"(?: ?[°ºª^=]|(?:st|nd|rd|th)\b)"
RANKED = (
    r"(?:(?:post[oi]|premio|(?:coppia )?classificat[aeio]|place|prize|(?:a )?pari merito"
    r"|ex aequo)\b|class\.)"
)
ORDINAL = f"(?:{'|'.join(dates.ORDINALS)})"
FINISHES = ("vincitor[ei]|vincitric[ei]|winners?", "finalist[aeis]?", "semi-?finalist[aeis]?")
MEANS = r"(?: (?:(?:con|in|via|by) )?(?:contanti|bonifico|satispay|paypal|cash)\b)?"
# The first that fits is taken.
PATTERNS = {
    Kind.DECORATION: r"^\[\d[\d/.,: apm-]{9,24}\] [^:]{1,40}:|^[•·>»]+"  # a copied message's head
    r"|<(?:questo messaggio|this message|media) [^<>]{1,30}>|^[a-z]\)|sig(?:\.r?a|\.na)\b|sig\."
    rf"|(?![{MEDALS}{ALARMS}🔟📍🆚]){EMOJI}[\ufe0f\u200d]*",
    Kind.STRUCK: r"~[^~]+~",
    Kind.QUOTED: r'"[^"]+"|“[^“”]+”|«[^«»]+»',
    Kind.ROUND: dates.ROUND.pattern,
    Kind.DAY: f"{dates.DAY_IN_FIGURES.pattern}|{dates.DAY_IN_WORDS.pattern}",
    Kind.TIME: dates.TIME.pattern,
    Kind.CONTACT: r"(?:(?:tel(?:efono)?|cell?(?:ulare)?|phone|whatsapp|e?-?mail)\b[.: ]*)?"
    r"(?:[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|(?:\(\+?\d{2,4}\)|\+\d|00|39)(?:[ ./-]?\d){6,13}"
    r"|\d\d(?:[ ./-]?\d){6,9}(?![./-]?\d| \d{3}))",
    Kind.UNPAID: r"(?:non (?:ha |hanno )?(?:ancora )?(?:pagat|saldat)[aeio]|unpaid|not paid|to pay"
    r"|(?:pagat[aeio]|paid)[:?]? no"
    rf"|(?:da|deve|devono) (?:ancora )?(?:pagare|saldare))\b(?: {AMOUNT})?",
    Kind.PAID: rf"(?:{AMOUNT} )?(?:(?:ha|hanno|quota|gi[àa]'?) )*(?:(?:pagat|saldat)[aeio]|paid)\b"
    rf"(?: {AMOUNT})?{MEANS}!*",
    Kind.SCORE: r"(?:con |with )?[+-]?\d[\d.,]* ?(?:punti|pti?|p|points|pts|vittorie|wins)\b\.?"
    r"|(?:punti|pt|points)[.:]? ?\d[\d.,]*",
    Kind.PLACE: rf"(?:(?:dal(?:l['’])?|from) ?)?\d{{1,4}}"
    rf"(?:{MARK}? ?(?:[-–/]|e|and|to|al(?:l['’])?) ?\d{{1,4}})?{MARK}(?: ?{RANKED})*"
    rf"|[{MEDALS}🔟①-⑳](?: ?{RANKED})*|(?:\d\ufe0f?\u20e3)+|(?:n[.°º]+|#) ?\d{{1,4}}\b"
    r"|^(?:coppia|pair|team) ?(?:\d{1,4}(?= ?[:.)-])|n[.°º]+ ?\d{1,4}\b)"
    rf"|^{ORDINAL}(?: e {ORDINAL})?(?:°(?: {RANKED})*|(?: {RANKED})+|(?=:))"
    rf"|^(?-i:II|III|IV|VII|VIII|IX)\b|^(?:{'|'.join(FINISHES)})(?=:)",
    Kind.NOBODY: r"\?+|(?:x{2,}|n\.[dn]|tb[acd]|nessuno|no partner|unknown|da sol[oa]"
    r"|da (?:definire|trovare|decidere|confermare|abbinare|sorteggiare)|cercasi(?! \w)"
    r"|(?:cercasi|cerc[ao]|manca|senza) (?:il |un )?(?:compagn[oa]|socio|partner))\b\.?",
    Kind.VENUE: r"[@📍]|(?:presso|c/o)\b",
    Kind.SEPARATOR: r"[-=]*>|-+|[–/\\;,&+|:.=()\[\]→🆚\t]|(?<!\w)[—•·]|—(?=\w)"
    r"|(?<=\s)(?:e|ed|and|(?:in coppia |insieme )?con|insieme a)(?=\s)",
    Kind.NUMBER: r"\d+(?:[.,]\d+)?(?:[a-z]\b)?",
    Kind.WORD: rf"['’]?{LETTER}+(?:['’`´‘]{LETTER}*|\d{{1,3}}(?!\d){LETTER}*)*"
    rf"(?:(?<!{LETTER}{{2}})(?<!['’])\.|(?<=\b[js]r)\.|\.(?= \w))?",
    Kind.UNKNOWN: rf"{AMOUNT}|#[A-Z/0]+[!?]?|\S\ufe0f?",
}
_UNNAMED = {kind: re.sub(r"\(\?P<\w+>", "(?:", pattern) for kind, pattern in PATTERNS.items()}
PIECE = re.compile("|".join(f"(?P<{k}>{pattern})" for k, pattern in _UNNAMED.items()), re.I)
EMPHASIS = re.compile(r"\*|```|(?<![^\W_])_|_(?![^\W_])")


def split(line: str) -> list[Piece]:
    """
    >>> " ".join(piece.kind for piece in split("1️⃣ *Ugo Neri* e Ada ☎ 333 5550100 pagato %"))
    'place word word separator word decoration contact paid unknown'
    """
    text = "\t".join(map(printable, EMPHASIS.sub("", line).split("\t")))
    return [
        Piece(Kind(str(found.lastgroup)), found[0], " " * text.endswith(" ", 0, found.start()))
        for found in PIECE.finditer(text)
    ]


def has_words(text: str) -> bool:
    return any(found.lastgroup == Kind.WORD for found in PIECE.finditer(text))


def phone_in(text: str) -> str:
    """The first phone number, without a word such as "tel." before it."""
    contacts = (piece.text for piece in split(text) if piece.kind == Kind.CONTACT)
    return next((re.sub(r"^[^\d+(]+", "", one) for one in contacts if "@" not in one), "")


def joined(pieces: list[Piece]) -> str:
    return "".join(piece.gap + piece.text for piece in pieces).strip()


def places_in(piece: Piece) -> range:
    """Those of a `PLACE` or a `NUMBER`: more than one in "3°/4°" and "dal 5° all'8°"."""
    text = re.sub("[\ufe0f\u20e3]", "", piece.text)
    if numbers := [int(number[:9]) for number in re.findall(r"\d+", text)]:
        return range(numbers[0], numbers[-1 if piece.kind == Kind.PLACE else 0] + 1)
    symbols = {**{medal: n for n, medal in enumerate(MEDALS, 1)}, "🔟": 10}
    if not text[0].isalpha():
        numbers = [symbols.get(text[0]) or ord(text[0]) - ord("①") + 1]
    elif words := re.findall(rf"\b{ORDINAL}\b", text, re.I):
        numbers = [dates.position(word, dates.ORDINALS) for word in words]
    else:
        numbers = [dates.position(text, FINISHES)]
    return range(numbers[0], numbers[-1] + 1)
