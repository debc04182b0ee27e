"""Many writers on several web processes, and a server that dies among them."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPException
from threading import Barrier, Semaphore

import pytest

from tests.servers.client import Api
from tests.servers.swiss import Swiss

WRITERS = 20


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def api(request, new_site, tmp_path_factory):
    url = request.getfixturevalue("postgres_url") if request.param == "postgresql" else ""
    with new_site(tmp_path_factory.mktemp("writers"), "--workers", "3", DATABASE_URL=url) as site:
        yield Api(site)


def at_once(write, items):
    start = Barrier(len(items))

    def writer(item):
        start.wait()
        return write(item)

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(writer, items))


def test_twenty_writers_on_one_tournament_are_all_saved_and_the_next_round_is_drawn_once(api):
    swiss = Swiss(api, 2 * WRITERS).start()
    matches = swiss.matches(1)
    assert [status for status, _ in at_once(api.put, matches)] == [200] * WRITERS
    swiss.assert_catches_up([match["id"] for match in matches], rounds=2)


def test_of_twenty_different_sheets_for_one_match_one_is_saved_and_the_rest_are_shown_it(api):
    swiss = Swiss(api, 8).start()
    match = swiss.matches(1)[0]
    sheets = [[{"points": [61 + lead, 59 - lead]}] * 2 for lead in range(WRITERS)]

    answers = at_once(lambda games: api.put(match, games), sheets)

    statuses = [status for status, _ in answers]
    assert Counter(statuses) == {200: 1, 409: WRITERS - 1}
    points = [2 * side for side in sheets[statuses.index(200)][0]["points"]]
    assert api.ok("GET", f"matches/{match['id']}/")["points"] == points
    for refusal in (answer for status, answer in answers if status == 409):
        assert (refusal["problems"][0]["code"], refusal["match"]["points"]) == ("stale", points)
    swiss.assert_catches_up([match["id"]], rounds=1)


def test_twenty_copies_of_one_sheet_are_all_acknowledged_and_saved_once(api):
    swiss = Swiss(api, 8).start()
    match = swiss.matches(1)[0]
    assert [status for status, _ in at_once(api.put, [match] * WRITERS)] == [200] * WRITERS
    swiss.assert_catches_up([match["id"]], rounds=1)


def test_a_server_killed_amid_writes_keeps_every_result_that_it_acknowledged(api):
    swiss = Swiss(api, 64).start()
    *matches, last = swiss.matches(1)
    answered = Semaphore(0)

    def write(match):
        try:
            return api.put(match)[0]
        except (OSError, HTTPException, ValueError):  # no answer, or half of one
            return None
        finally:
            answered.release()

    with ThreadPoolExecutor(6) as pool:
        writes = {match["id"]: pool.submit(write, match) for match in matches}
        for _ in range(8):
            answered.acquire()
        api.site.kill()
    api.site.start()

    assert {write.result() for write in writes.values()} == {200, None}
    acknowledged = {pk for pk, write in writes.items() if write.result()}
    assert acknowledged <= set(swiss.saved())
    swiss.assert_catches_up(swiss.saved(), rounds=1)

    # Nobody knows which of the unanswered sheets arrived, so all are sent again.
    swiss.assert_catches_up(swiss.play([*matches, last]), rounds=2)


ROUNDS = 15  # of a race, which either side may win


def together(api, *calls):
    return [status for status, _ in at_once(lambda call: api.call(*call), calls)]


def entering(tournament, name):
    return "POST", f"tournaments/{tournament}/entrants/", {"players": [name]}


def test_a_new_name_entered_in_several_tournaments_at_once_is_one_player(api):
    tournaments, club = [api.tournament(0) for _ in range(4)], api.ok("GET", "clubs/")["results"][0]
    for number in range(ROUNDS):
        assert together(api, *(entering(pk, f"Nuovo{number}") for pk in tournaments)) == [201] * 4
    assert len(api.ok("GET", f"clubs/{club['id']}/players/?search=nuovo")["results"]) == ROUNDS


def test_a_merge_and_an_entry_of_the_duplicate_can_happen_at_once(api):
    tournament, club = api.tournament(0), api.ok("GET", "clubs/")["results"][0]
    for number in range(ROUNDS):
        kept, gone = (
            api.ok("POST", f"clubs/{club['id']}/players/", {"name": f"{name}{number}"})["id"]
            for name in ("Resta", "Doppio")
        )
        merge = "POST", f"players/{kept}/merge/", {"duplicate": gone}
        assert together(api, merge, entering(tournament, f"Doppio{number}")) == [200, 201]


def test_a_write_to_a_tournament_that_is_being_purged_is_stored_or_not_found(api):
    for number in range(ROUNDS):
        pk = api.tournament(0)

        def purge(pk=pk):
            api.ok("POST", f"tournaments/{pk}/delete/", {})
            return api.call("POST", f"bin/{pk}/purge/", {"confirm": True})

        writes = [partial(api.call, *entering(pk, f"Tardi{number}x{n}")) for n in range(6)]
        purged, *others = [status for status, _ in at_once(lambda call: call(), [purge, *writes])]
        assert purged == 204
        assert set(others) <= {201, 404}
    assert "Traceback" not in api.site.output
