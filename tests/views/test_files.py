import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.factories import drawn, make_tournament
from tests.files.samples import xlsx
from tournaments.selectors.setup.entrants import entrant_cards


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
