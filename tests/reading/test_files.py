import io
import tracemalloc
from datetime import date

import pytest

from tests.helpers.workbooks import ods, ods_row, parts_of, xls, xlsx, zipped
from tournaments.lists.layouts import read_layout
from tournaments.lists.records import accept_figures, read_records
from tournaments.reading.grids import file_tabs
from tournaments.reading.limits import LARGEST_FILE, LARGEST_UNPACKED, MEGABYTE
from tournaments.web.files import decode
from tournaments.web.refusals import Refusal

PAIRS = [("Niccolò Rossi", "Ada D'Amico"), ("Ugo De Luca", "Gian-Maria Neri")]
HEADER = ("Giocatore 1", "Giocatore 2")


def records(data, size=2):
    text = file_tabs(io.BytesIO(data.encode() if isinstance(data, str) else data))[0].text
    layout = read_layout(text, size)
    assert layout.certain
    accept_figures(found := read_records(layout, layout.columns, size))
    return found


def is_doubted(record):
    return record.doubt or any(person.leftover for person in record.people)


def players(data, size=2):
    found = records(data, size)
    assert not any(map(is_doubted, found))
    return [record.players for record in found]


def written(top, row, end="\n"):
    return end.join([*top, *(row.format(*pair, n=n) for n, pair in enumerate(PAIRS, 1))])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("mark", ";,\t")
def test_names_survive_any_encoding_line_end_and_delimiter(encoding, end, mark):
    assert players(written([mark.join(HEADER)], f"{{}}{mark}{{}}", end).encode(encoding)) == PAIRS


@pytest.mark.parametrize(
    ("top", "row"),
    [
        (["sep=;", "PLAYER 1;player2"], "{};{}"),
        (["Iscritti;;", ";;", "N.;Primo giocatore;Secondo giocatore"], "{n}; {} ;{}\n;;"),
        (["Coppia;Giocatore A;Giocatore B;Note"], '{n};{};{};"tardi;\nforse"'),
        (["Squadra"], "{} / {}"),
        (["N°,Coppia,Telefono"], '{n},"{}, {}",333 1234567'),
        (["Torneo di Natale", ""], "{n}. {} e {}"),
        (["Giocatore 2;Giocatore 1"], "{1};{0}\n-----"),
        (["Bar Sport;", "giovedì sera;", ";"], "{};{}"),
        ([], "{n};{};{};sì"),
        ([], '"{}","{}"'),
        ([], "{n}) {} - {}"),
        ([], "{n}. {}; {}"),
    ],
)
def test_a_list_as_people_save_it_gives_the_same_pairs(top, row):
    assert players(written(top, row)) == PAIRS


def test_workbooks_give_the_same_pairs_and_keep_their_row_numbers():
    rows = [["Torneo"], [], HEADER, *PAIRS]
    old, new = (saved([["Regolamento"]], rows) for saved in (xls, xlsx))
    for data in (old, new, ods(*(ods_row(*row) for row in rows))):
        assert [(record.row, record.players) for record in records(data)] == [
            (4, PAIRS[0]),
            (5, PAIRS[1]),
        ]


@pytest.mark.parametrize(
    ("text", "size", "expected"),
    [
        ("Cognome;Nome\nRossi;Ada", 1, [("Ada Rossi",)]),
        ("Nome 1;Cognome 1;Nome 2;Cognome 2\nAda;Rossi;Ugo;Neri", 2, [("Ada Rossi", "Ugo Neri")]),
        ("Rossi, Ada\nNeri, Ugo", 1, [("Rossi, Ada",), ("Neri, Ugo",)]),
        ("Player 1\nPlayer 2", 1, [("Player 1",), ("Player 2",)]),
        ("Nome\nAda\nTotale: 1", 1, [("Ada",)]),
        ("\r\nAda\r\n \r\n3.\r\nBice", 1, [("Ada",), ("Bice",)]),
        ("Ada\tUgo\nBice\tLeo\nEva / Pio", 2, [("Ada", "Ugo"), ("Bice", "Leo"), ("Eva", "Pio")]),
    ],
)
def test_names_are_put_together_and_taken_apart(text, size, expected):
    assert players(text, size) == expected


@pytest.mark.parametrize(
    "data",
    [
        b"Player 1,Player 2\nRossi, Ada,Neri",
        "Player 1;Player 2\nNiccolÃ²;Neri",
        xlsx([HEADER, ["#N/A", "Neri"]]),
        xlsx([["Giocatore"], ["#DIV/0!"]]),
        "Coppia;;\nNeri / Galli;;Sala / Conti",
        b"Player 1;Player 2\n#REF!;Neri",
        b"Player 1;Player 2;Pagato\nRossi;Neri;forse",
    ],
)
def test_a_row_that_could_be_misread_is_doubted(data):
    assert [record.row for record in records(data) if is_doubted(record)] == [2]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("rows", [1, 30])
def test_a_column_of_euros_does_not_mislead_about_the_encoding(encoding, rows):
    text = "Giocatore 1;Giocatore 2;Pagato\n" + "Niccolò Calò;Mosè Macrì;10,00 €\n" * rows
    assert set(players(text.encode(encoding))) == {("Niccolò Calò", "Mosè Macrì")}


@pytest.mark.parametrize("encoding", ["cp850", "mac-roman"])
@pytest.mark.parametrize("name", ["Niccolò", "Mosè", "Laganà", "Macrì", "Cantù", "Renée", "Élodie"])
@pytest.mark.parametrize("top", ["", "Giocatore 1;Giocatore 2\n"])
def test_a_dos_or_macintosh_list_is_read_rightly_or_doubted(encoding, name, top):
    text = decode(f"{top}{name} Neri;Ada Rossi".encode(encoding))
    if text is None:  # which is refused as a file that cannot be read
        return
    layout = read_layout(text, 2)
    (record,) = read_records(layout, layout.columns, 2)
    assert is_doubted(record) or record.players == (f"{name} Neri", "Ada Rossi")


def test_a_cell_that_makes_calamine_panic_is_a_refusal():
    parts = parts_of(xlsx([HEADER, ["Ada", date(2026, 1, 1)]]))
    sheet = "xl/worksheets/sheet2.xml"
    parts[sheet] = parts[sheet].replace(b"<v>46023</v>", b"<v>-1e300</v>")
    with pytest.raises(Refusal, match="damaged"):
        records(zipped(parts))


def test_an_unclosed_quote_is_refused_with_its_row():
    with pytest.raises(Refusal, match="Row 2"):
        records('Player 1;Player 2\n"Rossi;Neri\nVerdi;Gialli')


def test_formatting_far_below_the_list_is_no_reason_to_refuse_it():
    parts = parts_of(xlsx([HEADER, *PAIRS]))
    sheet, empty = "xl/worksheets/sheet2.xml", b'<row r="90000"><c r="A90000" s="0"/></row>'
    parts[sheet] = parts[sheet].replace(b"</sheetData>", empty + b"</sheetData>")
    assert players(zipped(parts | {"xl/charts/chart1.xml": "<chart><v>1</v></chart>"})) == PAIRS


def with_part(name, content):
    return zipped(parts_of(xlsx([HEADER])) | {name: content})


TOO_LARGE = {
    "file": lambda: b"a" * (LARGEST_FILE + 1),
    "rows": lambda: b"Rossi / Neri\n" * 5001,
    "columns": lambda: b"Player 1;Player 2" + b";x" * 100,
    "zip bomb": lambda: with_part("xl/styles.xml", b" " * (LARGEST_UNPACKED + 1)),
    "far cell": lambda: xlsx([HEADER], XFD1048576="x"),
    "far cell of an old workbook": lambda: xls([[""] * 200 + ["x"]]),
    "stated strings": lambda: with_part("xl/sharedStrings.xml", '<sst uniqueCount="9999999999"/>'),
    "repeated rows": lambda: ods(ods_row("x", rows=10**9)),
    "repeated columns": lambda: ods(ods_row("x", columns=10**9)),
    "repeated gap": lambda: ods(ods_row(rows=10**9), ods_row("x")),
    "repeated text": lambda: ods(ods_row("x" * 10_000, rows=5000, columns=100)),
}


@pytest.mark.parametrize("kind", TOO_LARGE)
def test_too_much_is_refused_without_being_unpacked(kind):
    data = TOO_LARGE[kind]()
    tracemalloc.start()
    with pytest.raises(Refusal) as refusal:
        records(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert refusal.value.codes == ["too-large"]
    assert peak < 10 * MEGABYTE


@pytest.mark.parametrize(
    "data",
    [b"%PDF-1.7", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", b"PK\x03\x04", zipped({"a.txt": "a"})],
)
def test_other_kinds_of_file_are_refused(data):
    with pytest.raises(Refusal) as refusal:
        records(data)
    assert refusal.value.codes == ["unreadable-file"]
