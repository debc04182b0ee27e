import pytest

from tests.factories import drawn, make_club, make_tournament
from tests.helpers.api_script import Event
from tournaments.models import Membership, Stage, Tournament
from tournaments.play.steps import advance

KNOCKOUT = {"name": "Coppa", "variant": "pairs", "stages": [{"format": "knockout"}]}


@pytest.mark.parametrize(("format_", "played"), [("knockout", 4), ("round-robin", 10)])
def test_a_whole_tournament_runs_through_the_api(api, visitor, format_, played):
    made = api.expect(201, "POST", "tournaments/", {**KNOCKOUT, "stages": [{"format": format_}]})
    here = f"tournaments/{made['id']}/"
    assert made["next_step"]["blockers"][0]["code"] == "too-few-entrants"
    ids = [
        api.expect(201, "POST", here + "entrants/", {"players": [f"A{n}", f"B{n}"]})["id"]
        for n in range(5)
    ]
    api.expect(202, "POST", here + "advance/")
    while ready := [m for m in api.list(here + "matches/") if m["state"] == "ready"]:
        match = ready[0]
        winner = min((0, 1), key=lambda side: ids.index(match["sides"][side][0]))
        sheet = {"version": match["version"], "games": [{"winner": winner}] * 2}
        assert api.expect(200, "PUT", f"matches/{match['id']}/result/", sheet)["winner"] == winner
    api.expect(202, "POST", here + "advance/", {"step": 1})

    seen = visitor.get(here)
    assert (seen["state"], seen["step"], seen["pending"]) == ("finished", 2, False)
    assert [m["outcome"] for m in visitor.list(here + "matches/")].count("played") == played
    for query in ("", "?stage=1"):
        best = visitor.get(here + "standings/" + query)["rows"][0]
        assert (best["entrant"], best["rank"], best["losses"]) == (ids[0], 1, 0)
    assert visitor.codes(404, "GET", here + "standings/?stage=2") == ["not-found"]
    assert api.codes(409, "POST", here + "advance/") == ["finished"]
    assert api.list(here + "history/")[-1]["action"] == "tournament-created"


def test_links_are_absolute_and_follow_the_public_url(api, club, settings):
    pk = make_tournament(club=club).pk
    assert api.get(f"tournaments/{pk}/")["links"]["public"] == f"http://testserver/t/{pk}/"
    settings.PUBLIC_URL = "https://briscola.example.org"
    link = api.get(f"tournaments/{pk}/")["links"]["standings"]
    assert link == f"https://briscola.example.org/t/{pk}/standings/"


def test_someone_with_several_clubs_says_which(api, organiser):
    other = Membership.objects.create(user=organiser, club=make_club("Altro")).club
    assert len(api.list("clubs/")) == 2
    assert api.codes(400, "POST", "tournaments/", KNOCKOUT) == ["required"]
    assert (
        api.expect(201, "POST", "tournaments/", {**KNOCKOUT, "club": other.pk})["club"] == other.pk
    )


def test_a_patch_changes_only_what_it_names(api, club):
    here = f"tournaments/{drawn(4, club=club).pk}/"
    before = api.get(here)
    stages = [{**before["stages"][0], "best_of": 5}]
    after = api.expect(200, "PATCH", here, {"venue": "Bar Sport", "stages": stages})
    assert after == {**before, "venue": "Bar Sport", "stages": stages}
    assert api.codes(409, "PATCH", here, {"stages": [{"format": "round-robin"}]}) == ["drawn"]


def test_dates_of_rounds_and_matches_keep_their_offset(api, club):
    here = f"tournaments/{drawn(4, club=club).pk}/"
    round_ = f"rounds/{api.list(here + 'rounds/')[0]['id']}/"
    match = f"matches/{api.list(here + 'matches/')[0]['id']}/"
    api.expect(200, "PATCH", round_, {"starts_at": "2030-06-21T21:00+02:00"})
    api.expect(200, "PATCH", match, {"starts_at": "2030-12-21T21:00+01:00"})
    dates = [m["starts_at"] for m in api.list(here + "matches/")]
    assert dates == ["2030-12-21T20:00:00Z", "2030-06-21T19:00:00Z", None]
    for bad in ("2030-06-21T21:00", "9999-12-31T23:59Z", 5):
        assert api.codes(400, "PATCH", match, {"starts_at": bad}) == ["invalid"]


def test_asking_twice_for_a_step_takes_it_once(api, club):
    here = f"tournaments/{make_tournament(4, club=club).pk}/"
    steps = [api.expect(202, "POST", here + "advance/", {"step": 0})["step"] for _ in range(2)]
    assert steps == [1, 1]
    assert len(api.list(here + "matches/")) == 3


def test_closing_with_a_table_in_play_names_it(api, club):
    refusal = api.expect(409, "POST", f"tournaments/{drawn(2, club=club).pk}/advance/")
    assert refusal["problems"][0]["message"] == "Table 1 is still in play."


def test_a_member_who_reads_gets_the_draw_that_was_asked_for(api, club):
    pk = make_tournament(4, club=club).pk
    Tournament.objects.update(requested_step=1, version=50, ranking_version=50)
    assert len(api.list(f"tournaments/{pk}/matches/")) == 3


def test_a_failed_job_is_shown_to_members_and_can_be_retried(api, visitor, club):
    tournament = make_tournament(4, club=club, format="round-robin")
    here = f"tournaments/{tournament.pk}/"
    Stage.objects.update(options={"best_of": 3, "tiebreaks": 5})  # makes the standings fail
    advance(tournament, actor=None)
    Stage.objects.update(options={"best_of": 3})
    assert api.get(here)["job_problems"][0]["code"] == "job-failed"
    assert api.get(here)["job_problems"][0].keys() == {"code", "message", "error"}
    assert not visitor.get(here).keys() & {"job_problems", "next_step"}
    retried = api.expect(202, "POST", here + "retry/")
    assert (retried["job_problems"], retried["pending"]) == ([], False)


def test_the_csv_keeps_names_as_text(visitor):
    tournament = drawn(["=1+1", "Niccolò; D'Amico"])
    response = visitor.send("GET", f"tournaments/{tournament.pk}/standings.csv")
    assert response.content.startswith("\ufeffRank;Name;".encode())
    assert ";'=1+1;'=1+1;" in response.text
    assert ';"Niccolò; D\'Amico";' in response.text


def test_a_multiplier_that_changes_who_played_the_final_needs_confirming(api):
    stage = {"format": "tables", "rounds": 1, "tiebreaks": ["lot"]}
    event = Event(api, 10, [stage | {"games": 1}, stage | {"games": 5}], variant="chiamata")
    event.advance()
    for match, stake in zip(event.ready(), [{"bid": 90}, {"multiplier": 2}], strict=True):
        event.send(match, [{"caller": 0, "partner": 1, "made": False, **stake}])
    event.advance()
    final, change = event.win(event.ready()[0]), {"bid_multipliers": [[81, 3]]}
    assert api.expect(409, "PATCH", event.path, change)["affected"] == [final["id"]]
    api.expect(200, "PATCH", event.path, change | {"confirm": True})
    assert [match["id"] for match in event.ready()] == [final["id"]]
