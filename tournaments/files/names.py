"""What a person's name looks like in a list, and what only stands where a name would."""

import re

from tournaments.files.headings import plain

LONGEST_LINE = 600  # longer text is refused as a name, so it is not searched
MOST_WORDS = 7
UNIT = r"(?:punti|pti?|p|points|pts|€|euro)"
EMOJI = "[\u2600-\u27bf\u2b50\ufe0f\u200d\U0001f000-\U0001faff]"
EXTRAS = re.compile(
    rf"""(?<=[^\W\d_]|[.')’])(?:
        \ ?(?:\([^()]*\)|\[[^][]*\])                                     # a note in brackets
      | (?:\ ?[,;:=–—]\ ?|\ -\ ?|-\ )[+-]?\d[\d.,]*(?:\ ?{UNIT})?[.,;]?$  # a score
      | \ \d[\d.,]*\ ?{UNIT}[.,;]?$
      | (?:\ ?[,;:–—-])?\ \+?\d[\d\ ./-]{{7,}}$                          # a phone number
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# A full stop stays after an initial, as in "Mario R.".
CLOSING_MARKS = re.compile(rf"(?:[ ,;]|{EMOJI}|(?<=\w{{3}})\.)+$")
PLACEHOLDER = re.compile(
    r"x{2,}|n d|n n|tb[acd]|da (?:definire|trovare|decidere|confermare|abbinare|sorteggiare)"
    r"|(?:cercasi|cerca|cerco|manca|senza)(?: (?:il |un )?(?:compagn[oa]|socio|partner))?"
    r"|nessuno|da sol[oa]|none|no partner|unknown"
)
# Words that are in nobody's name, and words that start none.
NOTICE = re.compile(
    r"\b(?:torneo|tournament|briscol\w+|iscrizion[ei]|iscritti|elenco|classifica|ore \d+|\d+ euro"
    r"|(?:lune|marte|mercole|giove|vener)di|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
    r"|^(?:lista|list|inizio|starts?|quota|riserve|reserves|girone|gruppo|group|aggiornato)\b"
)
# What is left of an accent read in the wrong encoding, and of a formula that failed.
GARBLED = re.compile(
    r"[\ufffd\u2017\u2500-\u259f]|Ã[\x80-\xbf]|â€|[^\W\d_][•˜ˆ‚ƒ†‡‰¤¨³]|ƒ|[a-z][À-ÖØ-ÞŠŽ]|[A-Z]Õ[A-Z][a-z]"
    r"|[a-z][“…—](?: |$)|^#(?:[A-Z/0]+[!?]|N/[AD])|^Err:\d"
)


def hiding_extras(text: str) -> str:
    """The same length, with notes and scores blanked so that their marks separate nothing."""
    if len(text) > LONGEST_LINE:
        return text
    return EXTRAS.sub(lambda extra: "_" * len(extra[0]), text)


def bare(written: str) -> str:
    """The name without what was written beside it. A stand-in such as "?" gives nothing.

    >>> bare("Bice Galli (Circolo Aurora),"), bare("Aldo Neri - 289"), bare("da definire")
    ('Bice Galli', 'Aldo Neri', '')
    """
    if len(written) > LONGEST_LINE:
        return written
    name = CLOSING_MARKS.sub("", EXTRAS.sub("", CLOSING_MARKS.sub("", written)))
    return name if re.search(r"[^\W_]", name) and not PLACEHOLDER.fullmatch(plain(name)) else ""


def is_notice(text: str) -> bool:
    return bool(NOTICE.search(plain(text[:LONGEST_LINE])))


def is_odd(name: str) -> bool:
    """Whether it is a sentence, a query, or two things with a dash between."""
    return len(name.split()) > MOST_WORDS or bool(re.search(r"[?!]|\w [-–—] \w|\w@\w", name))


def is_plain_name(text: str) -> bool:
    """Whether it could hardly be anything else: a few words, with capitals."""
    words = text.replace(",", " ").split()
    if not 0 < len(words) <= 4 or is_notice(text) or re.search(r"[^\w ,.'’-]|\d", text):
        return False
    return all(not word.islower() or len(word) <= 3 for word in words) and not text.islower()
