import pytest

from tests.helpers.api_script import Event

WHEN = "2030-03-21T20:00:00Z"


@pytest.fixture
def event(api):
    return Event(api, 4, [{"format": "calendar"}], variant="pairs", team=2)


def put(event, status, *matches, **body):
    listed = [{"round": n, "sides": [event.ids[a], event.ids[b]]} for n, a, b in matches]
    return event.api.expect(status, "PUT", event.path + "calendar/", {"matches": listed, **body})


def test_it_is_sent_started_and_rescheduled(api, event):
    a, b, c, d = event.ids
    first = {"round": 1, "sides": [a, b], "starts_at": WHEN, "venue": "Bar Sport"}
    body = {"stage": 1, "matches": [{"round": 2, "sides": [[c], [a]]}, first]}
    assert api.codes(409, "POST", event.path + "advance/") == ["no-calendar"]
    saved = api.expect(200, "PUT", event.path + "calendar/", body)
    assert saved == api.get(event.path + "calendar/")
    assert saved["matches"] == [
        first | {"to_be_arranged": False},
        {"round": 2, "sides": [c, a], "starts_at": None, "to_be_arranged": False, "venue": ""},
    ]
    event.advance()
    match = event.list("matches/")[0]
    assert (match["sides"], match["starts_at"], match["venue"]) == ([[a], [b]], WHEN, "Bar Sport")
    moved = api.expect(200, "PATCH", f"matches/{match['id']}/", {"venue": "Circolo"})
    assert (moved["starts_at"], moved["venue"]) == (WHEN, "Circolo")
    assert api.codes(400, "PATCH", f"matches/{match['id']}/", {"venue": "x" * 201}) == ["invalid"]
    put_off = api.expect(200, "PATCH", f"matches/{match['id']}/", {"to_be_arranged": True})
    assert (put_off["starts_at"], put_off["to_be_arranged"]) == (None, True)
    assert (match["state"], put_off["state"]) == ("waiting", "waiting")
    early = api.expect(200, "PATCH", f"matches/{match['id']}/", {"starts_at": "2020-03-21T20:00Z"})
    assert not early["to_be_arranged"]
    event.play_out()
    assert event.rows(1)[0]["entrant"] == a
    assert d in {row["entrant"] for row in event.rows(1)}


@pytest.mark.parametrize(
    ("matches", "code"),
    [
        ([(1, 0, 1), (1, 1, 2)], "plays-twice"),
        ([(1, 0, 0)], "invalid"),
        ([(0, 0, 1)], "invalid"),
        ([(2, 0, 1)], "empty-round"),
        ([(1, 0, 4)], "unknown-entrant"),
    ],
)
def test_a_calendar_that_cannot_be_played_is_refused(event, matches, code):
    event.ids.append("nobody")
    assert [problem["code"] for problem in put(event, 400, *matches)["problems"]] == [code]


def test_only_a_calendar_stage_takes_one(api, event):
    put(event, 400, (1, 0, 1), stage=2)
    put(Event(api, 2, [{"format": "knockout"}]), 409, (1, 0, 1))


def test_who_plays_changes_the_team_and_who_played_only_the_match(api, event):
    put(event, 200, (1, 0, 1), (2, 0, 1))
    event.advance()
    first, second = event.list("matches/")
    paths = [f"matches/{match['id']}/players/" for match in (first, second)]
    teams = [["Ada", "Ugo"], ["Lia", "Leo"]]
    api.expect(200, "PUT", paths[0], {"sides": teams})
    event.win(first)
    api.expect(200, "PUT", paths[0], {"sides": [["Ada", "Eva"], teams[1]]})
    assert [api.get(path)["sides"] for path in paths] == [[["Ada", "Eva"], teams[1]], teams]
    assert api.get(f"matches/{first['id']}/")["winner"] == 0
    assert api.codes(400, "PUT", paths[0], {"sides": [teams[0]] * 2}) == ["duplicate-player"]
    assert api.codes(400, "PUT", paths[0], {"sides": [["Ada"], teams[1]]}) == ["team-size"]
