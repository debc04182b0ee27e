"""Every sheet as Chromium prints it, read back with poppler."""

import subprocess

import pytest
from django.urls import reverse

from tests.factories import drawn, finish
from tests.servers.processes import find_program

LONG = "Pierfrancesco Maria Degli Esposti Castelbarco Visconti di Montefeltro"


def long_names(count):
    return [f"N{number:03}x {LONG}" for number in range(1, count + 1)]


@pytest.fixture
def printed(open_page, live_server, tmp_path, desk):
    """The words on each page of a sheet's PDF."""
    pdftotext = find_program("pdftotext")
    page = open_page(locale="it-IT")
    page.context.add_cookies(
        [{"name": c.key, "value": c.value, "url": live_server.url} for c in desk.cookies.values()]
    )

    def printed(route, tournament):
        pdf = tmp_path / f"{route.partition(':')[2]}.pdf"
        assert page.goto(live_server.url + reverse(route, args=[tournament.pk])).ok
        page.pdf(path=pdf, prefer_css_page_size=True)
        text = subprocess.check_output([pdftotext, "-raw", pdf, "-"], text=True)
        pages = [" ".join(words.split()) for words in text.split("\f")[:-1]]
        assert all(pages), "a page is blank"
        assert "Indietro" not in text
        return pages

    return printed


def test_thirteen_slips_with_long_names_are_whole_and_leave_no_blank_page(printed):
    pages = printed("public:print_slips", drawn(long_names(26), variant="pairs", format="swiss"))
    slips = [page.count("Firme") for page in pages]
    assert sum(slips) == 13
    assert min(slips[:-1]) >= 3
    for page, count in zip(pages, slips, strict=True):
        assert page.startswith("Torneo di prova")
        assert page.count("Torneo di prova") == count
        assert page.count("Montefeltro") == count * 6  # two teams, each with two players


@pytest.mark.parametrize(
    ("variant", "stage"),
    [
        ("pairs", {"best_of": 7}),
        ("three-hand", {"format": "tables"}),
        ("chiamata", {"format": "tables", "tables_of_six": True}),
    ],
)
def test_blank_slips_fill_one_page(printed, variant, stage):
    assert len(printed("public:print_blank_slips", drawn(6, variant=variant, **stage))) == 1


@pytest.mark.parametrize(("format_", "entrants"), [("knockout", 64), ("double-knockout", 23)])
def test_a_large_bracket_takes_a_page_for_each_sheet(printed, format_, entrants):
    pages = printed("public:print_bracket", drawn(long_names(entrants), format=format_))
    for number, page in enumerate(pages, 1):
        assert f"Foglio {number} di {len(pages)}" in page
    assert "Continua sul foglio" in pages[0]
    assert all(name[:5] in " ".join(pages) for name in long_names(entrants))


def test_the_lists_and_cards_hold_everyone_and_the_poster_is_one_page(printed, club):
    details = {"prizes": "Un prosciutto\n" * 6, "other_rules": "Chi perde paga il caffè. " * 20}
    names = long_names(17)
    tournament = drawn(names, club=club, details=details, format="swiss", rounds=1)
    for route in ("public:print_tables", "organiser:room_cards"):
        words = " ".join(printed(route, tournament))
        assert all(name[:5] in words for name in names)
    words = " ".join(printed("public:print_standings", finish(tournament)))
    assert all(name[:5] in words for name in names)
    (poster,) = printed("public:print_poster", tournament)
    assert "Un prosciutto" in poster
    assert "Come si gioca" not in poster
    assert "11 10 4 3 2 0" in poster
