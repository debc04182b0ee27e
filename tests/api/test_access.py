"""Every operation in the schema is tried, so that a new one is covered without being named."""

import pytest

from tests.api.client import Api, operations
from tests.factories import drawn, make_club, make_organiser, match_of
from tournaments.models import AuditEntry

PUBLIC = {
    "list_club_tournaments",
    "get_tournament",
    "list_entrants",
    "get_entrant",
    "list_draws",
    "replay_draw",
    "list_rounds",
    "list_matches",
    "get_match",
    "get_standings",
    "download_standings",
}
# These belong to no club and store nothing, so anyone gets as far as the missing body.
OPEN = {"replay_game", "score_friendly"}


@pytest.fixture
def calls(club):
    tournament = drawn(2, club=club)
    match = match_of(tournament, "E1")
    ids = {
        "clubs": club.pk,
        "players": club.players.first().pk,
        "tournaments": tournament.pk,
        "entrants": tournament.entrants.first().pk,
        "draws": match.stage.draws.get().pk,
        "registrations": tournament.registrations.create(key="k", names=["Anna"]).pk,
        "rounds": match.round_id,
        "matches": match.pk,
        "games": None,
    }
    return {
        operation["operationId"]: (method, route.format(id=ids[route.split("/")[0]]))
        for method, route, operation in operations()
        if not route.startswith("play/")  # these take an entrant's key: see test_play.py
    }


def test_without_a_token_only_public_things_can_be_read(visitor, calls):
    statuses = {name: visitor.send(*call).status_code for name, call in calls.items()}
    assert statuses == {n: 200 if n in PUBLIC else 400 if n in OPEN else 401 for n in calls}


def test_a_wrong_token_is_refused_everywhere(calls):
    impostor = Api(Authorization="Token wrong")
    assert {impostor.send(*call).status_code for call in calls.values()} == {401}


def test_another_club_reads_what_is_public_and_changes_nothing(calls, club):
    rival = Api(make_organiser(make_club("Altro")))
    changes = AuditEntry.objects.count()
    assert rival.list(calls.pop("list_tournaments")[1]) == []
    assert [c["name"] for c in rival.list(calls.pop("list_clubs")[1])] == ["Altro"]
    body = {"name": "X", "club": club.pk, "stages": [{"format": "knockout"}]}
    rival.expect(403, *calls.pop("create_tournament"), body)
    assert "paid" not in rival.get(calls["get_entrant"][1])
    for name, (method, path) in calls.items():
        expected = 200 if name in PUBLIC else 404 if path.startswith("players/") else 403
        assert rival.send(method, path).status_code == (400 if name in OPEN else expected), name
    assert AuditEntry.objects.count() == changes


def test_an_unknown_id_is_not_found(api):
    for method, route, _ in operations():
        if "{id}" in route:
            assert api.codes(404, method, route.format(id="nothing")) == ["not-found"]


def test_every_write_takes_only_json_with_known_fields(api, calls):
    for method, path in calls.values():
        if method in ("POST", "PUT", "PATCH"):
            assert api.send(method, path, b"a=1", "text/plain").status_code == 415
            assert "unknown-field" in api.codes(400, method, path, {"colour": "red"})
