import re
import unicodedata

from django.db.models import QuerySet

from tournaments.models import Club, Player


def fold(name: str) -> str:
    """The form in which names are compared: no case, accents, punctuation or word order.

    >>> fold("Niccolò  D'Amico") == fold("d'amico NICCOLO'")
    True
    """
    letters = unicodedata.normalize("NFKD", re.sub("['’‘`´]", "", name).casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(sorted(re.findall(r"\w+", plain))) or name


def search_players(club: Club, text: str) -> QuerySet[Player]:
    players = club.players.all()
    for word in fold(text).split():
        players = players.filter(folded_name__contains=word)
    return players
