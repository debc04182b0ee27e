import gzip
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from tests.factories import beat, drawn, fresh, make_tournament, match_of
from tournaments.models import Tournament


@pytest.fixture
def tournament(club):
    return drawn(4, club=club)


@pytest.fixture(params=["club", "tournament", "match"])
def url(request, tournament):
    return {
        "club": f"/c/{tournament.club_id}/",
        "tournament": f"/t/{tournament.pk}/",
        "match": f"/m/{match_of(tournament, 'E1', 'E4').pk}/",
    }[request.param]


def test_an_unchanged_page_costs_one_query(client, url, django_assert_num_queries):
    first = client.get(url)
    with django_assert_num_queries(1):
        assert client.get(url).content == first.content


def test_a_poll_gets_304_until_a_result_comes_in(client, tournament, url):
    poll = {"If-None-Match": client.get(url)["ETag"]}
    unchanged = client.get(url, headers=poll)
    assert (unchanged.status_code, unchanged["ETag"]) == (304, poll["If-None-Match"])
    beat(tournament, "E1", "E4")
    assert client.get(url, headers=poll).status_code == 200


def test_a_new_tournament_shows_on_the_cached_club_page(client, club):
    client.get(f"/c/{club.pk}/")
    make_tournament(club=club, details={"name": "Easter"})
    assert "Easter" in client.get(f"/c/{club.pk}/").text


def test_a_new_release_outdates_the_page(client, url, settings):
    poll = {"If-None-Match": client.get(url)["ETag"]}
    settings.RELEASE = "another"
    assert client.get(url, headers=poll).status_code == 200


def test_each_language_has_its_own_page(client, url):
    assert '<html lang="en">' in client.get(url).text
    assert '<html lang="it">' in client.get(url, headers={"Accept-Language": "it"}).text
    client.post("/language/", {"language": "it", "next": url})
    assert '<html lang="it">' in client.get(url).text


def test_the_shared_page_holds_nothing_of_its_first_reader(desk, organiser, url):
    response = desk.get(url, {"from": "my-secret"})
    assert not response.cookies
    assert not response.wsgi_request.session.accessed
    shared = Client().get(url).text
    assert organiser.username not in shared
    assert "my-secret" not in shared


def test_a_proxy_is_told_how_it_may_share_the_page(client, url):
    response = client.get(url)
    assert response["Cache-Control"] == "public, max-age=0, s-maxage=1, must-revalidate"
    assert response["Vary"] == "Accept-Encoding, Accept-Language, Cookie"


def test_the_page_is_compressed_for_those_who_accept_it(client, url):
    packed = client.get(url, headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(packed.content) == client.get(url).content


def test_a_reader_sets_off_work_that_no_worker_picked_up(client, tournament):
    Tournament.objects.update(
        version=F("version") + 1, changed_at=timezone.now() - timedelta(minutes=1)
    )
    client.get(f"/t/{tournament.pk}/")
    assert not fresh(tournament).pending
