"""Today's code keeps what the release promised. If a test fails, mend the code, not the data.

Only commands and the HTTP API are used, so no change to the code's insides needs a change here.
"""

import json
import lzma

import pytest

from tests.released.client import Client
from tests.released.comparing import differences, ids_in, promises
from tests.released.events import EVENTS
from tests.released.make import BACKUP, DATABASE, RECORD
from tests.selection import sample
from tests.servers.processes import Site

RELEASED = json.loads(lzma.decompress(RECORD.read_bytes()))
TOURNAMENTS = RELEASED["tournaments"]
BEGUN = ["half played", "finished"]
SOME_EVENTS = sample(EVENTS, "groups and knockout", "chiamata")


def site_on_the_released_database(folder):
    site = Site(folder)
    site.data_dir.mkdir()
    (site.data_dir / "briscola.sqlite3").write_bytes(lzma.decompress(DATABASE.read_bytes()))
    return site


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    """Today's code on the release's database, for tests that may write to it."""
    with site_on_the_released_database(tmp_path_factory.mktemp("released")) as site:
        yield Client(site, RELEASED["token"])


def assert_answers_as_the_release_did(site):
    api = Client(site, RELEASED["token"])
    for name in (f"{event}, {state}" for event in EVENTS for state in BEGUN):
        old = TOURNAMENTS[name]
        answers = api.answers(old["id"])
        assert list(differences(old["answers"], answers, name)) == []
        assert all(replay["same"] for replay in answers["replays"])
    for path, old in RELEASED["site"].items():
        assert list(differences(old, api.get(path), path)) == []


def test_the_released_database_gives_the_same_answers_and_replays_every_draw(running, tmp_path):
    assert_answers_as_the_release_did(running(site_on_the_released_database(tmp_path)))


def test_the_released_backup_gives_the_same_answers_and_plays_on(running, tmp_path, site_database):
    site = Site(tmp_path, **site_database())
    site.run("restore", str(BACKUP))
    assert_answers_as_the_release_did(running(site))
    api, old = Client(site, RELEASED["token"]), TOURNAMENTS["swiss and knockout, half played"]
    api.play_to_the_end(old["id"])
    assert list(differences(old["outcome"], api.outcome(old["id"]))) == []


@pytest.mark.parametrize("event", SOME_EVENTS)
def test_a_half_played_tournament_ends_as_it_did_in_the_release(api, event):
    old = TOURNAMENTS[f"{event}, half played"]
    api.play_to_the_end(old["id"])
    assert list(differences(old["outcome"], api.outcome(old["id"]))) == []


@pytest.mark.parametrize("event", SOME_EVENTS)
def test_options_that_a_format_ignores_are_accepted_and_leave_its_draw_alone(api, event):
    old = TOURNAMENTS[f"{event}, draft"]
    created = api.ok("POST", "tournaments/", old["creation"]["request"])
    assert list(differences(old["creation"]["stages"], created["stages"])) == []
    api.advance(old["id"])
    assert list(differences(old["outcome"], api.outcome(old["id"]))) == []


@pytest.mark.parametrize("state", BEGUN)
@pytest.mark.parametrize("event", SOME_EVENTS)
def test_a_released_export_keeps_its_settings_results_and_draws_and_plays_on(api, event, state):
    old = TOURNAMENTS[f"{event}, {state}"]
    path = f"clubs/{old['answers']['']['club']}/tournaments/import/"
    pk = api.ok("POST", path, old["export"].encode())["id"]
    renamed = dict.fromkeys(ids_in(old["answers"]))
    assert list(differences(old["answers"], api.answers(pk), renamed=renamed)) == []
    assert len(set(renamed.values())) == len(renamed)

    before, after = json.loads(old["export"]), api.get(f"tournaments/{pk}/archive.json")
    assert list(differences(before["settings"], after["settings"])) == []
    options = [[stage["options"] for stage in export["stages"]] for export in (before, after)]
    assert list(differences(*options)) == []

    api.play_to_the_end(pk)
    assert {match["state"] for match in api.matches(pk)} == {"done"}


def test_every_route_parameter_field_and_value_of_the_released_schema_is_offered(api):
    old, new = promises(RELEASED["schema"]), promises(api.get("schema/?format=json"))
    # A body may ask for less than it did, and an answer may promise more.
    demands = {fact for fact in old | new if " takes " in fact and fact.endswith(": required")}
    assert sorted(old - demands - new) == []
    parents = {fact.rpartition(".")[0] for fact in demands - old}
    assert sorted(parents & {fact.partition(": ")[0] for fact in old}) == []


def test_the_comparisons_notice_a_lost_value_and_allow_a_new_field():
    narrowed = json.loads(json.dumps(RELEASED["schema"]).replace('"baraonda", ', ""))
    lost = promises(RELEASED["schema"]) - promises(narrowed)
    assert {fact.partition(": ")[2] for fact in lost} == {"may be 'baraonda'"}
    old = {"rows": [{"rank": 1, "name": "Assi"}]}
    assert list(differences(old, {"rows": [{"rank": 2, "new": 0}]})) == [
        "/rows/0/rank was 1 and is 2",
        "/rows/0/name is gone",
    ]
