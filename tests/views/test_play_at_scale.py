from tests.factories import drawn, entrant, playable, win
from tournaments.selectors import own_stamp
from tournaments.services.reports import Sending, report_game
from tournaments.views.play.access import COOKIE


def test_in_a_large_field_a_phone_is_redrawn_for_its_own_match_alone(db, client, monkeypatch):
    monkeypatch.setattr(own_stamp, "LAG_SECONDS", 10**12)
    tournament = drawn(66, format="swiss")
    own, other = playable(tournament)[:2]
    me = entrant(tournament, "E1")
    client.cookies[COOKIE] = me.link_key
    seen = {"seen": client.get(f"/play/{me.pk}/").context["stamp"]}

    win(other)
    assert client.get(f"/play/{me.pk}/", seen).status_code == 204
    report_game(Sending(own.slots.last().entrant, own.pk, own.version, 1), {"winner": 1})
    assert client.get(f"/play/{me.pk}/", seen).status_code == 200
