import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.factories import drawn, make_tournament
from tests.files.samples import xlsx
from tournaments.selectors.setup.entrants import entrant_cards
from tournaments.services.club.players import PlayerChoice
from tournaments.services.setup.entrants import Entry, add_entrants


@pytest.fixture
def pairs(club):
    return make_tournament(club=club, variant="pairs")


def page_of(tournament):
    return reverse("organiser:entrant_paste", args=[tournament.pk])


def listed(tournament):
    return [card.name for card in entrant_cards(tournament).values()]


def save(desk, preview, **changes):
    """Send the preview's form back as a browser would."""
    form = preview.context["form"]
    data = {field.name: field.value() for field in form.column_fields}
    data |= {"text": "\r\n".join(form["text"].value().splitlines()), "save": form.fingerprint}
    return desk.post(preview.request["PATH_INFO"], data | changes)


def test_a_pasted_list_goes_in_whole_or_not_at_all(desk, pairs):
    text = "\n1. Rossi e Bianchi\n\n2. Verdi\n3. Assi: Neri - Gialli"
    refused = save(desk, desk.post(page_of(pairs), {"text": text}))
    assert "Row 4 (Verdi)" in refused.text
    assert "3. Assi: Neri - Gialli" in refused.text
    assert listed(pairs) == []
    save(desk, desk.post(page_of(pairs), {"text": text}), alone="on")
    assert listed(pairs) == ["Rossi / Bianchi", "Verdi", "Assi"]


def test_reassigned_columns_are_previewed_before_they_are_saved(desk, pairs):
    rows = [["Giocatore 1", "Giocatore 2", "Detti"], ["Ada", "Ugo", "<b>Assi</b>"]]
    preview = desk.post(page_of(pairs), {"file": SimpleUploadedFile("a.xlsx", xlsx(rows))})
    again = save(desk, preview, **{preview.context["form"].column_fields[2].name: "team"})
    assert "<strong>&lt;b&gt;Assi" in again.text
    assert "<b>" not in again.text
    assert listed(pairs) == []
    save(desk, again)
    assert listed(pairs) == ["<b>Assi</b>"]


def test_a_near_match_can_be_accepted(desk, club):
    make_tournament(["Mario Rossi"], club=club)
    tournament = make_tournament(club=club)
    preview = desk.post(page_of(tournament), {"text": "Rossi"})
    (question,) = preview.context["form"].questions
    save(desk, preview, **{question.name: club.players.get().pk})
    assert listed(tournament) == ["Mario Rossi"]


@pytest.mark.parametrize("typed", ["Rossi", "Beppe Rossi", "G. Rossi", "Ciccio", "Giusepe Rossi"])
def test_no_second_player_is_made_for_a_nickname_without_asking(desk, club, typed):
    make_tournament(["Giuseppe Rossi"], club=club)
    club.players.update(note="detto Ciccio")
    tournament = make_tournament(club=club)
    refused = save(desk, desk.post(page_of(tournament), {"text": typed}))
    assert "may be someone the club already knows" in refused.text
    assert listed(tournament) == []
    save(desk, refused, others_are_new="on")
    assert listed(tournament) == [typed]


def test_someone_listed_under_their_own_name_is_not_offered_for_another(desk, club):
    make_tournament(["Mario Rossi"], club=club)
    preview = desk.post(page_of(make_tournament(club=club)), {"text": "Maria Rossi\nMario Rossi"})
    assert preview.context["form"].questions == []


def test_an_answer_stays_with_its_name_when_the_list_is_edited(desk, club):
    make_tournament(["Mario Rossi", "Ugo Neri"], club=club)
    tournament, mario = make_tournament(club=club), club.players.get(name="Mario Rossi")
    first, second = (
        desk.post(page_of(tournament), {"text": "Rossi\nNeri"}).context["form"].questions
    )
    answers = {first.name: mario.pk, second.name: "new"}
    edited = desk.post(page_of(tournament), {"text": "Eva\nNeri\nRossi", **answers})
    save(desk, edited, **answers)
    assert listed(tournament) == ["Eva", "Neri", "Mario Rossi"]


def test_namesakes_on_offer_look_different(desk, club, pairs):
    earlier = make_tournament(club=club, variant="pairs")
    teams = ([PlayerChoice("Mario Rossi", new=True), PlayerChoice(one)] for one in ("Ada", "Eva"))
    add_entrants(earlier, list(map(Entry, teams)), actor=None)
    (question,) = desk.post(page_of(pairs), {"text": "Mario Rossi / Ugo"}).context["form"].questions
    labels = sorted(label for _value, label in question.field.choices)
    assert labels[:2] == [f"Mario Rossi · {earlier.name} · with {one}" for one in ("Ada", "Eva")]


def test_a_title_is_left_out_once_the_organiser_says_so(desk, pairs):
    preview = desk.post(page_of(pairs), {"text": "Gara di Natale - Bar Roma\nAda - Ugo"})
    (question,) = preview.context["form"].questions
    assert "does “Gara di Natale - Bar Roma” belong" in preview.text
    assert "Row 1 (Gara di Natale / Bar Roma)" in save(desk, preview).text
    save(desk, preview, **{question.name: "skip"})
    assert listed(pairs) == ["Ada / Ugo"]


def test_another_tab_can_be_chosen(desk, pairs):
    header = ["Giocatore 1", "Giocatore 2"]
    file = SimpleUploadedFile("a.xlsx", xlsx([header, ["Ada", "Ugo"]], [header, ["Eva", "Pio"]]))
    page = desk.post(page_of(pairs), {"file": file}).text
    assert "The one read below is “Sheet1”" in page
    (text,) = re.findall('<button name="text" value="([^"]*)">Read “Sheet2” instead', page)
    save(desk, desk.post(page_of(pairs), {"text": text}))
    assert listed(pairs) == ["Eva / Pio"]


def test_the_longest_list_of_players_fits_in_the_form(desk, club):
    text = "\n".join(f"Prova {number}" for number in range(5000))
    save(desk, desk.post(reverse("organiser:player_import", args=[club.pk]), {"text": text}))
    assert club.players.count() == 5000


def test_an_unreadable_file_keeps_what_was_typed(desk, pairs):
    data = {"file": SimpleUploadedFile("a.pdf", b"%PDF-1.7"), "text": "Ada / Ugo"}
    page = desk.post(page_of(pairs), data).text
    assert "Save the list as XLSX" in page
    assert "Ada / Ugo</textarea>" in page


def test_512_entrants_take_no_more_queries_than_16(desk, club):
    def queries(size):
        tournament = drawn(size, club=club)
        with CaptureQueriesContext(connection) as made:
            desk.post(page_of(tournament), {"text": "\n".join(f"N{n}" for n in range(size))})
            for name in ("entrants_csv", "matches_xlsx", "standings_csv"):
                address = reverse(f"organiser:{name}", args=[tournament.pk])
                assert "attachment" in desk.get(address)["Content-Disposition"]
        return len(made)

    assert queries(16) == queries(512)
