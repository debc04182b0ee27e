"""What a column holds, going by its heading in Italian or English."""

import re
from collections.abc import Sequence
from enum import StrEnum

from tournaments.names.matching import words_of


class Column(StrEnum):
    IGNORED = "ignored"
    PLAYER = "player"
    PLAYERS = "players"  # a whole team in one cell
    FIRST_NAME = "first-name"
    SURNAME = "surname"
    TEAM = "team"
    AFFILIATION = "affiliation"
    PAID = "paid"
    AMOUNT_PAID = "amount-paid"
    ALONE = "alone"
    FIXED_TABLE = "fixed-table"
    NUMBER = "number"
    CONTACT = "contact"
    NOTE = "note"


PEOPLE = {Column.PLAYER, Column.PLAYERS, Column.FIRST_NAME, Column.SURNAME}
PERSON = (
    "(?:giocatore|giocatrice|gioc|player|partecipante|participant|iscritto|entrant|socio|member"
    "|componente|concorrente|atleta|compagno|compagna|partner|capitano|captain)"
)
TEAM = "(?:squadra|coppia|terna|team|pair|squadre|coppie|terne|teams|pairs)"
WHOSE = f"(?: (?:del )?{PERSON})?"
SEAT = re.compile(r"\b(?:n )?(?:[1-6abc]|prim[oa]|second[oa]?|terz[oa]|uno|due|tre|one|two)\b")
SURNAME_FIRST = re.compile(r"\b(?:cognome (?:e )?nome|surname (?:and )?(?:first )?name)\b")
# Headings of people are matched without their seat: "Cognome 2", "Primo giocatore".
HEADINGS = {
    Column.PLAYER: f"{PERSON}(?: name)?|(?:nominativo|nome (?:e )?cognome|cognome (?:e )?nome"
    f"|nome completo|full name|name (?:and )?surname|surname (?:and )?(?:first )?name){WHOSE}",
    Column.PLAYERS: "giocatori|players|componenti|partecipanti|participants|iscritti|entrants"
    "|nomi|names|nominativi|soci|members",
    Column.FIRST_NAME: f"(?:{PERSON} )?(?:nome|name|first ?name|given name){WHOSE}",
    Column.SURNAME: f"(?:{PERSON} )?(?:cognome|surname|last ?name|family name){WHOSE}",
    Column.TEAM: f"(?:nome (?:della |del )?)?{TEAM}(?: ?name)?",
    Column.AFFILIATION: "circolo|club|societa|associazione|paese|citta|comune|provenienza|town|city"
    "|rione|contrada|quartiere|borgata|frazione|district"
    "|affiliation|own club or town|circolo o paese.*",
    Column.PAID: "(?:ha |quota )?(?:pagat|versat|saldat)[oaie]|pagamento|paid",
    Column.AMOUNT_PAID: "(?:euro|importo) (?:pagat|versat)[oi]|acconto|(?:euros|amount) paid",
    Column.ALONE: "came alone|alone|da sol[oa]|senza compagno",
    Column.FIXED_TABLE: "tavolo fisso|fixed table",
    # A bare "N." only counts the rows.
    Column.NUMBER: "entrant(?: ?s)? number|(?:numero|n) (?:di |d ?)?(?:iscrizione|coppia|squadra)",
    Column.CONTACT: "(?:numero di |indirizzo )?(?:contatt[oi]|recapito|telefono|tel|cellulare|cell"
    "|e ?mail|mail|contact|phone|telephone|mobile)(?: number| address)?(?: [1-6])?",
    Column.NOTE: "not[ae]|notes|soprannome|nickname",
}
PLACE_HEADINGS = "pos|posizione|posto|piazzamento|classifica|cl|place|position|rank"
WORD_BREAK = re.compile(r"[º_']|(?<=[a-z])(?=[A-Z])|(?<=\d)(?=\D)|(?<=\D)(?=\d)")


def plain(text: str) -> str:
    """Its folded words, also of "Giocatore1" and "TeamName"."""
    return " ".join(words_of(WORD_BREAK.sub(" ", text)))


def has_seat(heading: str) -> bool:
    return bool(SEAT.search(plain(heading)))


def seat_number(heading: str) -> int:
    found = re.search(r"\b[1-6]\b", plain(heading))
    return int(found[0]) if found else 1


def without_seat(heading: str) -> str:
    return " ".join(SEAT.sub("", plain(re.sub(r"\(\D*\)", "", heading))).split())


def puts_surname_first(heading: str) -> bool:
    return bool(SURNAME_FIRST.search(plain(heading)))


def heads_places(heading: str) -> bool:
    return bool(re.fullmatch(PLACE_HEADINGS, plain(heading)))


def meaning(heading: str) -> Column:
    if len(heading) > 60:
        return Column.IGNORED
    words, seatless = plain(re.sub(r"\(\D*\)", "", heading)), without_seat(heading)
    for column, pattern in HEADINGS.items():
        if re.fullmatch(pattern, seatless if column in PEOPLE else words):
            return column
    return Column.IGNORED


def strength(cells: Sequence[str]) -> int:
    """How many headings a row has, or 0 if it is no header."""
    found = [column for cell in cells if cell and (column := meaning(cell)) != Column.IGNORED]
    return len(found) if len(found) > 1 or {*PEOPLE, Column.TEAM}.intersection(found) else 0
