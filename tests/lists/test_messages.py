"""The messages that a tournament offers, filled in and copied out of WhatsApp."""

import pytest
from django.utils import translation

from tests.factories import make_tournament
from tournaments.lists.plans import plan_entrants
from tournaments.lists.rows import Source
from tournaments.lists.services import import_entrants
from tournaments.play.entrant_cards import entrant_cards, team_size
from tournaments.setup.whatsapp import entry_message
from tournaments.web.refusals import Refusal

PEOPLE = [
    *("Ugo Bassi", "Anna Maria Conti", "Ciro De Luca", "Niccolò D'Amico", "Zoë Müller"),
    *("João da Silva", "Gian-Maria Neri", "Rita Amico", "Ida Di Bari"),
]
PHONE = "+39 333 555 0100"
HEADS = {
    "": "",
    f"[12/01, 18:02] {PHONE}: ": PHONE,
    f"[18:02, 12/1/2027] {PHONE}: ": PHONE,
    "\u200e[1/12/27, 6:02:11\u202fPM] \u202a+39\xa0333\xa0555\xa00100\u202c: ": PHONE,
    f"12/01/27, 18:02 - {PHONE}: ": PHONE,
    "[12/01/27, 18:02:11] ~ Gino Verdi: ": "",
}


def filled(tournament, *names):
    title, *labels = entry_message(tournament).split("\n")
    return "\n".join([title, *map("".join, zip(labels, [*names, "", "", ""], strict=False))])


def imported(tournament, text):
    added = import_entrants(tournament, Source(text), actor=None)
    cards = entrant_cards(tournament)
    return [([one.name for one in cards[new.pk].players], new.phone) for new in added]


@pytest.fixture
def pairs(club):
    return make_tournament(club=club, variant="pairs", details={"name": "27° «Aldo Riva», 2027"})


def test_an_italian_is_asked_for_the_names_in_italian(pairs):
    with translation.override("it"):
        labels = entry_message(pairs).split("\n")[1:]
    assert labels == ["Nome e cognome 1: ", "Nome e cognome 2: "]


@pytest.mark.parametrize("language", ["it", "en"])
@pytest.mark.parametrize("variant", ["singles", "pairs", "triples"])
def test_each_message_is_one_entrant_however_it_is_copied(club, variant, language):
    for head, phone in HEADS.items():
        tournament = make_tournament(club=club, variant=variant, details={"name": "Aldo Riva: 2"})
        size = team_size(tournament)
        teams = [PEOPLE[start : start + size] for start in (0, 3, 6)]
        with translation.override(language):
            messages = [filled(tournament, *team) for team in ([], *teams, teams[0])]
        messages.insert(2, "Grazie mille, a sabato!")
        text = "\r\n".join(head + message for message in messages)
        assert imported(tournament, text) == [(team, phone) for team in teams], head
        assert imported(tournament, text) == []


@pytest.mark.parametrize(
    ("typed", "names", "phone"),
    [
        ("Nome e cognome 1:Ugo Bassi\nNome e cognome 2: ...", ["Ugo Bassi"], ""),
        ("Nome e cognome 1: Ugo Bassi\nNome e cognome 2:\nGrazie mille", ["Ugo Bassi"], ""),
        ("Nome e cognome 1:\nUgo Bassi\nNome e cognome 2:\nLia Mori", None, ""),
        ("Nome e cognome 1: Ugo Bassi e Lia Mori\nNome e cognome 2:", None, ""),
        ("Nome e cognome 1: Ugo Bassi Nome e cognome 2: Lia Mori", None, ""),
        ("Nome e cognome 1:\nNome e cognome 2: Ugo Bassi e Lia Mori 👍", None, ""),
        ("Full name 1: Ugo Bassi\nFull name 2: Lia Mori\nCiao, Ugo", None, ""),
        ("Full name 1: Ugo Bassi\nFull name 2: Lia Mori\ntel. 333 5550100", None, "333 5550100"),
        ("Full name 1: Ugo Bassi 333 5550100\nFull name 2: Lia Mori", None, "333 5550100"),
        ("Ugo Bassi e Lia Mori\nFull name 1:\nFull name 2:", None, ""),
    ],
)
def test_a_message_as_people_fill_it_in(pairs, typed, names, phone):
    text = f"Iscrizione a «Coppa»\n{typed}"
    assert imported(pairs, text) == [(names or ["Ugo Bassi", "Lia Mori"], phone)]


def test_a_doubt_is_asked_about_and_the_chat_around_it_is_listed(pairs):
    text = filled(pairs, "Ugo Bassi", "forse mio cugino") + "\n[12/01, 18:05] Io: Va bene Ugo"
    plan = plan_entrants(pairs, Source(text))
    assert [reason.code for reason in plan.reasons] == ["unlike-a-name"]
    assert [(row.number, row.cells) for row in plan.skipped] == [(4, ("Va bene Ugo",))]


def test_a_blank_message_enters_nobody(pairs):
    with pytest.raises(Refusal, match=r"no names|nomi"):
        imported(pairs, f"[12/01, 18:02] Gino Verdi: {filled(pairs)}")


def test_any_list_gives_an_entrant_its_phone_but_no_email_address(pairs):
    text = "Ugo Bassi / Lia Mori tel. 333 5550100\nAda Neri ada@example.org / Pio Riva"
    assert [phone for _names, phone in imported(pairs, text)] == ["333 5550100", ""]
