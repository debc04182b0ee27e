"""People's names as those outside a club see them."""

import re
from collections.abc import Collection, Iterable

from tournaments.models import Club, MergedPlayer, Player
from tournaments.selectors.club.players import fold

# Words that begin a surname, and are nobody's first name.
PARTICLES = frozenset(
    "d da dal dall dalla de degli dei del dell della delle di du la le li lo van von".split()  # noqa: SIM905
)
WORD = re.compile(r"[^\W_]+")


def public_name(name: str, club: Club) -> str:
    """In a club that asks for it, "Mario Rossi" becomes "Mario R." and otherwise stays."""
    return short_name(name) if club.short_names else name


def player_names(ids: Collection[str]) -> dict[str, str]:
    """Today's full name for each id that history holds, also for a record since merged."""
    merged = MergedPlayer.objects.filter(pk__in=ids).values_list("pk", "player__name")
    return dict(
        Player.objects.filter(pk__in=ids).order_by().values_list("pk", "name").union(merged)
    )


def short_name(name: str) -> str:
    """The first name and initials. One word stays whole, and so does a number, as in "Anon. 7"."""
    first, rest = _split(name)
    return " ".join(filter(None, [first, *map(_initial, rest)])) or name


def short_team_name(team_name: str, names: Iterable[str]) -> str:
    """A team called after its players must not give away what their short names hide."""
    hidden = {word for name in names for part in _split(name)[1] for word in telling_words(part)}
    return WORD.sub(
        lambda word: _initial(word[0]) if fold(word[0]) in hidden else word[0], team_name
    )


def telling_words(name: str) -> set[str]:
    """The words of a name by which someone could be known, folded."""
    words = {fold(word) for word in WORD.findall(name)}
    return {word for word in words if len(word) > 1 and word.isalpha()} - PARTICLES


def _split(name: str) -> tuple[str, list[str]]:
    """The first name and the other words, also from "Rossi, Mario" and "De Luca Mario"."""
    surname, _comma, given = name.partition(",")
    words = re.sub(r"\.(?=\w)", ". ", f"{given} {surname}").split() or [""]
    if not given and len(words) > 1:
        opening = WORD.match(words[0])
        in_capitals = len(words[0]) > 2 and words[0].isupper() and words[-1].istitle()
        if in_capitals or (opening and fold(opening[0]) in PARTICLES and "." not in words[0]):
            surname_only = len(words) == 2 and fold(words[0]) in PARTICLES
            return (" ".join(words), []) if surname_only else (words[-1], words[:-1])
    return words[0], words[1:]


def _initial(word: str) -> str:
    if word.isdigit() and len(word) <= 4:
        return word
    return next((f"{letter.upper()}." for letter in word if letter.isalpha()), "")
