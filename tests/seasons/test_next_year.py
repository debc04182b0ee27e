from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests import factories as f
from tournaments.models import Tournament
from tournaments.names.editions import next_edition, trophy
from tournaments.players.anonymising import anonymise_player

ROME = ZoneInfo("Europe/Rome")
NAMES = [
    ("27° Memorial Rossi", "28° Memorial Rossi", "Memorial Rossi"),
    ("9º Trofeo del Borgo", "10º Trofeo del Borgo", "Trofeo del Borgo"),
    ("3^ Briscolata", "4^ Briscolata", "Briscolata"),
    ("27a Sagra", "28a Sagra", "Sagra"),
    ("27esima edizione del Memorial", "28esima edizione del Memorial", "Memorial"),
    ("Coppa Bar, 5ª edizione", "Coppa Bar, 6ª edizione", "Coppa Bar"),
    ("Coppa Bar (edizione 5)", "Coppa Bar (edizione 6)", "Coppa Bar"),
    ("XXXIX Palio", "XL Palio", "Palio"),
    ("IL TORNEO", "IL TORNEO", "IL TORNEO"),
    ("Seconda Coppa d'Autunno", "Terza Coppa d'Autunno", "Coppa d'Autunno"),
    ("DECIMO TROFEO", "UNDICESIMO TROFEO", "TROFEO"),
    ("21st Annual Cup", "22nd Annual Cup", "Annual Cup"),
    ("10th Cup", "11th Cup", "Cup"),
    ("4° Memorial Rossi 2026", "5° Memorial Rossi 2027", "Memorial Rossi"),
    ("Campionato 2025/26", "Campionato 2026/27", "Campionato"),
    ("3° Torneo del 1° Maggio", "4° Torneo del 1° Maggio", "Torneo del 1° Maggio"),
    ("27° Memorial - 2ª serata", "28° Memorial - 2ª serata", "Memorial - 2ª serata"),
    *(
        (name, name, name)
        for name in (
            *("1° Maggio in piazza", "Torneo Classe 1960", "Trofeo Giovanni XXIII", "Bar 2000"),
            *("Sabato 12 torneo di briscola", "24 ore di briscola", "Primo Maggio", "I Lupi"),
        )
    ),
]


@pytest.mark.parametrize(("name", "following", "shared"), NAMES)
def test_an_edition_is_counted_on_and_keeps_its_trophy(name, following, shared):
    assert next_edition(name, 2026) == following
    assert trophy(name, 2026) == shared


@pytest.mark.parametrize("first", ["1° Trofeo", "I Trofeo", "1st Cup"])
def test_a_century_of_editions_are_one_trophy_and_all_differ(first):
    names = [first]
    for _year in range(100):
        names.append(next_edition(names[-1], 2026))
    assert len(set(names)) == len(names)
    assert len({trophy(name, 2026) for name in names}) == 1


def edition(club, name, year, month=3, **details):
    details |= {"name": name, "starts_at": datetime(year, month, 28, 21, tzinfo=ROME)}
    return f.finish(f.drawn(4, club=club, details=details), f.favourite_wins)


@pytest.fixture
def memorial(club):
    closes_at = datetime(2026, 3, 26, 12, tzinfo=ROME)
    played = edition(club, "27° Memorial", 2026, fee=10, closes_at=closes_at, description="Venite")
    played.entrants.filter(number=1).update(phone="333 000 0001")
    return played


def test_next_year_is_the_same_event_on_the_same_weekday(api, memorial):
    path = f"tournaments/{memorial.pk}/next-year/"
    made = Tournament.objects.get(pk=api.expect(201, "POST", path, {})["id"])
    assert (made.name, made.fee, made.description) == ("28° Memorial", 10, "Venite")
    assert made.starts_at == datetime(2027, 3, 27, 21, tzinfo=ROME)
    assert made.closes_at == datetime(2027, 3, 25, 12, tzinfo=ROME)
    assert not made.entrants.exists()
    assert api.codes(409, "POST", path, {}) == ["edition-exists"]


def test_last_years_players_are_called_and_entered_once(api, desk, club, memorial):
    edition(club, "Serata", 2026, 6)
    anonymise_player(f.entrant(memorial, "E4").members.first().player, actor=None)
    form = {"name": "28° Memorial", "starts_at": "", "description": "Tornate"}
    calling = desk.post(f"/desk/t/{memorial.pk}/next-year/", form).url
    made = club.tournaments.get(name="28° Memorial")
    assert (made.starts_at, made.closes_at, made.description) == (None, None, "Tornate")
    assert "tel:3330000001" in desk.get(f"/desk/t/{made.pk}/to-call/").text
    for _tap in range(2):
        desk.post(calling, {"entrant": f.entrant(memorial, "E1").pk})
    assert [one.phone for one in made.entrants.all()] == ["333 000 0001"]
    lines = api.list(f"tournaments/{made.pk}/to-call/")
    assert [bool(line["entered"]) for line in lines] == [False, False, True]
    assert lines[-1]["phone"] == "333 000 0001"


def test_another_clubs_phones_are_not_listed(api, desk, memorial):
    theirs = edition(f.make_club("Altro"), "Coppa", 2026)
    assert desk.get(f"/desk/t/{memorial.pk}/to-call/?from={theirs.pk}").status_code == 404
    path = f"tournaments/{memorial.pk}/to-call/?played_in={theirs.pk}"
    assert api.codes(404, "GET", path) == ["not-found"]


def test_the_roll_of_honour_groups_editions_but_not_weekly_evenings(client, club, memorial):
    edition(club, "XXVI Memorial 2025", 2025)
    for month in (1, 2):
        edition(club, "Giovedì", 2026, month)
    page = client.get(f"/c/{club.pk}/honours/")
    assert [
        (name, [one.tournament.name for one in own]) for name, own in page.context["series"]
    ] == [
        ("Memorial", ["27° Memorial", "XXVI Memorial 2025"]),
        *[("", ["Giovedì"])] * 2,
    ]
    listed = client.get(f"/api/v1/clubs/{club.pk}/honours/").json()["results"]
    assert [one["trophy"] for one in listed] == ["Memorial", "", "", "Memorial"]
