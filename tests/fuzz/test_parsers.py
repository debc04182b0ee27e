"""Whatever it is given, a parser answers or refuses. It raises nothing else."""

import json
import re
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from random import Random

from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from scoring import VARIANTS, check_game, parse_card, read_tricks, replay_game, write_tricks
from tests.fuzz.damage import JSON, altered, spliced
from tests.fuzz.depth import seeded
from tests.helpers import workbooks as samples
from tests.scoring.dealer import play_game
from tournaments.archives.services import export_tournament, import_tournament
from tournaments.lists.layouts import read_layout
from tournaments.lists.records import read_records, set_apart, unlike_the_rest
from tournaments.reading.grids import file_tabs
from tournaments.web.refusals import Refusal

PACKS = st.sampled_from(["italian", "french"])
GAMES = {name: play_game(name, Random(1)) for name in VARIANTS}
SHORT_RECORDS = [
    {"winner": 0},
    {"points": [74, 46]},
    {"awarded": 1},
    {"caller": 1, "partner": 0, "bid": 61, "caller_points": 38, "sitting_out": 5},
]
MARKS = st.text('\t\n\r ,;|:/-"=.0129²٣€ßİ\u0301\ufe0f♥\x00\x1a', max_size=4) | st.text(max_size=4)

ROWS = [["Squadra", "Giocatore 1", "Giocatore 2", "Pagato", "Tavolo"], ["Assi", "Ada", "Ugo", 5, 2]]
LISTS = [
    "Torneo di briscola\n1. Assi: Rossi / Bianchi\n2) Verdi e Neri\nTotale 2",
    'sep=;\nNome;Cognome;Telefono\nAda;"Dell\'Acqua";555 0100\n',
    "Assi,Rossi,Bianchi\nRe,Verdi,Neri\n",
    "\n".join("\t".join(map(str, row)) for row in ROWS),
]
WORKBOOKS = [samples.xlsx(ROWS), samples.ods(*(samples.ods_row(*map(str, row)) for row in ROWS))]
XML_VALUES = ["", "0", "-1", "1e999", "9" * 30, "4294967295", "A0", "XFD1048576", "B2:A1", "s", "d"]
ARCHIVE = json.loads((Path(__file__).parents[1] / "fixtures" / "tournament-1.json").read_text())


@seeded(200)
@given(spliced(st.sampled_from(["asso di denari", "Queen of hearts", "10♦", "Cb"]), MARKS), PACKS)
def test_any_text_is_a_card_or_is_not(text, pack):
    card = parse_card(text, pack)
    assert card is None or re.fullmatch("[A2-7FCR][dcsb]", card)


@seeded(150)
@given(st.sampled_from(list(VARIANTS)), PACKS, st.data())
def test_typed_tricks_hold_only_cards_unless_a_problem_is_named(name, pack, data):
    typed = st.just(write_tricks(GAMES[name]["tricks"], pack))
    tricks, problems = read_tricks(
        data.draw(spliced(typed, MARKS) | st.text()), VARIANTS[name], pack
    )
    assert problems or all(parse_card(card) == card for trick in tricks for card in trick)


@seeded(300)
@given(st.sampled_from(list(VARIANTS)), st.data())
def test_a_game_record_is_refused_or_is_stored_in_a_form_that_passes_again(name, data):
    variant = VARIANTS[name]
    record = data.draw(altered(st.just(GAMES[name]) | st.sampled_from(SHORT_RECORDS)) | JSON)
    replay_game(record, variant)
    game = check_game(record, variant)
    assert game.problems or check_game(game.record, variant).record == game.record


def read_list(content, team_size):
    with suppress(Refusal):
        layout = read_layout(file_tabs(BytesIO(content))[0].text, team_size)
        records = read_records(layout, layout.columns, team_size)
        assert 0 < len(records) <= len(layout.rows)
        assert unlike_the_rest(records, set_apart(records), headed=False) <= set(
            range(len(records))
        )


@seeded(300)
@given(
    spliced(st.sampled_from(LISTS), MARKS) | st.text(),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
    st.integers(1, 3),
)
def test_a_list_is_read_or_refused(text, encoding, team_size):
    read_list(text.encode(encoding, "replace"), team_size)


@seeded(200)
@given(
    spliced(st.sampled_from([*WORKBOOKS, samples.xls(ROWS)]), st.binary(max_size=4)) | st.binary()
)
def test_a_damaged_file_is_read_or_refused(content):
    read_list(content, 2)


@seeded(300)
@given(st.sampled_from(WORKBOOKS), st.data())
def test_a_workbook_with_odd_xml_is_read_or_refused(workbook, data):
    parts = samples.parts_of(workbook)
    name = data.draw(st.sampled_from([n for n in parts if re.search("sheet2|content|book|sty", n)]))
    xml = parts[name].decode()
    for _ in range(data.draw(st.integers(1, 3))):
        # An attribute's value, an element's text, or a whole tag.
        spans = [m.span() for m in re.finditer(r'(?<==")[^"]*|(?<=>)[^<]+|<[^<>]*/>', xml)]
        start, end = data.draw(st.sampled_from(spans))
        xml = xml[:start] + data.draw(st.sampled_from(XML_VALUES)) + xml[end:]
    read_list(samples.zipped(parts | {name: xml}), 2)


def test_a_tournaments_file_is_imported_whole_or_leaves_nothing(club):
    @seeded(60)
    @given(altered(st.just(ARCHIVE)) | JSON)
    def attempt(archive):
        with transaction.atomic():
            try:
                tournament = import_tournament(club, json.dumps(archive).encode(), actor=None)
            except Refusal:
                assert not club.tournaments.exists()
                assert not club.players.exists()
            else:
                exported = json.loads(export_tournament(tournament)[1])
                assert len(exported["entrants"]) == len(archive["entrants"])
            transaction.set_rollback(True)

    attempt()
