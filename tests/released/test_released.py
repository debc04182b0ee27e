"""Today's code keeps what each release promised. If a test fails, mend the code, not the data.

Only commands and the HTTP API are used, so no change to the code's insides needs a change here.
"""

import json
from contextlib import ExitStack
from functools import cache

import pytest

from tests.released.client import Client
from tests.released.comparing import (
    assert_answers_as_the_release_did,
    differences,
    ids_in,
    promises,
    without_bracket_scores,
)
from tests.released.releases import FIRST, RELEASES, SECOND
from tests.selection import sample
from tests.servers.processes import Site

each_release = pytest.mark.parametrize("release", RELEASES.values(), ids=RELEASES)
some_events = pytest.mark.parametrize(
    "event",
    [
        *sample(FIRST.events, "groups and knockout", "chiamata"),
        *sample(SECOND.events, "calendar", "other games", "heat"),
    ],
)


@pytest.fixture(scope="module")
def api_on(tmp_path_factory):
    """Today's code on a release's database, for tests that may write to it."""
    with ExitStack() as sites:

        @cache
        def start(version):
            site = RELEASES[version].lay_database(Site(tmp_path_factory.mktemp("released")))
            return Client(sites.enter_context(site), RELEASES[version].record["token"])

        yield lambda release: start(release.version)


@pytest.fixture
def release(event):
    return FIRST if event in FIRST.events else SECOND


@pytest.fixture
def api(api_on, release):
    return api_on(release)


def recorded(release, event, state):
    """For a test that has it ranked again. A finished one keeps every figure."""
    old = release.tournament(event, state)
    in_play = state != "finished" and event in ("knockout", "double knockout")
    return without_bracket_scores(old) if in_play else old


@each_release
def test_the_released_database_gives_the_same_answers_and_replays_every_draw(
    running, tmp_path, release
):
    assert_answers_as_the_release_did(running(release.lay_database(Site(tmp_path))), release)


@each_release
def test_the_released_backup_gives_the_same_answers_and_plays_on(
    running, tmp_path, site_database, release
):
    site = Site(tmp_path, **site_database())
    site.run("restore", str(release.backup))
    assert_answers_as_the_release_did(running(site), release)
    event = "swiss and knockout" if release is FIRST else "other games"
    api, old = Client(site, release.record["token"]), release.tournament(event, "half played")
    api.play_to_the_end(old["id"])
    assert list(differences(old["outcome"], api.outcome(old["id"]))) == []


@some_events
def test_a_half_played_tournament_ends_as_it_did_in_the_release(api, release, event):
    old = recorded(release, event, "half played")
    api.play_to_the_end(old["id"])
    assert list(differences(old["outcome"], api.outcome(old["id"]))) == []


@some_events
def test_options_that_a_format_ignores_are_accepted_and_leave_its_draw_alone(api, release, event):
    old = recorded(release, event, "draft")
    created = api.ok("POST", "tournaments/", old["creation"]["request"])
    in_the_changelog = {
        "tables of six": ["/0/games_at_six was None and is 6"],
        "three-hand": ["/1/games was 3 and is 2"],  # a later stage's length is the first one's
    }
    found = list(differences(old["creation"]["stages"], created["stages"]))
    assert found == in_the_changelog.get(event, [])
    api.advance(old["id"])
    assert list(differences(old["outcome"], api.outcome(old["id"]))) == []


@pytest.mark.parametrize("state", ["half played", "finished"])
@some_events
def test_a_released_export_keeps_its_settings_results_and_draws_and_plays_on(
    api, release, event, state
):
    old = recorded(release, event, state)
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


@pytest.mark.parametrize("way", ["upgrade", "import"])
def test_a_table_that_counted_a_replayed_deal_stands_until_it_is_corrected(api_on, way):
    api, old = api_on(SECOND), SECOND.tournament("replayed deal", "finished")
    pk, path = old["id"], f"clubs/{old['answers']['']['club']}/tournaments/import/"
    if way == "import":
        pk = api.ok("POST", path, old["export"].encode())["id"]

    def scores():
        api.caught_up(pk)
        return [row["score"] for row in api.get(f"tournaments/{pk}/standings/")["rows"]]

    api.ok("PATCH", f"tournaments/{pk}/", {"venue": "Altrove"})
    assert scores() == [536, 528, 496]
    match = next(one for one in api.matches(pk) if len(one["games"]) == 4)
    first = match["games"][0]["points"][0]
    taken = [first + 1, first - 1, first, first]
    assert api.put(match, [{"points": [x, 120 - x]} for x in taken])[0] == 200
    assert scores() == [496, 476, 468]


@each_release
def test_every_route_parameter_field_and_value_of_the_released_schema_is_offered(api, release):
    old, new = promises(release.record["schema"]), promises(api.get("schema/?format=json"))
    # A body may ask for less than it did, and an answer may promise more.
    demands = {fact for fact in old | new if " takes " in fact and fact.endswith(": required")}
    assert sorted(old - demands - new) == []
    parents = {fact.rpartition(".")[0] for fact in demands - old}
    assert sorted(parents & {fact.partition(": ")[0] for fact in old}) == []


def test_the_comparisons_notice_a_lost_value_and_allow_a_new_field():
    narrowed = json.loads(json.dumps(FIRST.record["schema"]).replace('"baraonda", ', ""))
    lost = promises(FIRST.record["schema"]) - promises(narrowed)
    assert {fact.partition(": ")[2] for fact in lost} == {"may be 'baraonda'"}
    old = {"rows": [{"rank": 1, "name": "Assi"}]}
    assert list(differences(old, {"rows": [{"rank": 2, "new": 0}]})) == [
        "/rows/0/rank was 1 and is 2",
        "/rows/0/name is gone",
    ]
