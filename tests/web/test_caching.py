import gzip
import re
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection
from django.test import Client
from django.test.signals import template_rendered

from tests.factories import drawn, finish, make_tournament, match_of, playable, send, win
from tournaments.setup.services import update_tournament
from tournaments.web.live.kept import addresses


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


def test_a_browser_that_asks_again_gets_304_until_the_page_changes(client, tournament, url):
    poll = {"If-None-Match": client.get(url)["ETag"]}
    unchanged = client.get(url, headers=poll)
    assert (unchanged.status_code, unchanged["ETag"]) == (304, poll["If-None-Match"])
    finish(tournament)
    assert client.get(url, headers=poll).status_code == 200


def test_a_new_tournament_shows_on_the_cached_club_page(client, club):
    client.get(f"/c/{club.pk}/")
    make_tournament(club=club, details={"name": "Easter"})
    assert "Easter" in client.get(f"/c/{club.pk}/").text


def test_a_new_release_outdates_the_page(client, url, settings, monkeypatch):
    poll = {"If-None-Match": client.get(url)["ETag"]}
    settings.STATIC_URL = "/static/another/"
    settings.TEMPLATES = [*settings.TEMPLATES]  # it runs in a new process, which has read none
    monkeypatch.setattr(addresses, "_entries", OrderedDict())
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


def test_a_repeated_answer_has_the_headers_of_the_first(client, tournament):
    url = f"/t/{tournament.pk}/standings/"
    first, again = client.get(url), client.get(url)
    assert (first.templates != [], again.templates) == (True, [])
    assert not hasattr(again.wsgi_request, "session")
    assert (again.content, dict(again.headers)) == (first.content, dict(first.headers))


def test_after_a_result_a_crowd_causes_one_render_for_each_language(tournament, url):
    def visit(language):
        with closing(connection):
            return Client().get(url, headers={"Accept-Language": language}).status_code

    def count(template, **kwargs):
        renders.append(template.name)

    for language in ("en", "it"):
        visit(language)
    finish(tournament)
    renders = []
    template_rendered.connect(count)
    with ThreadPoolExecutor(8) as crowd:
        assert set(crowd.map(visit, ["en", "it"] * 20)) == {200}
    assert renders.count("web/public/base.html") == 2


def digest(response):
    return {"has": re.search(r'data-digest="(\w+)"', response.text)[1]}


def rendered(response, name):
    return [template.name for template in response.templates].count(name)


@pytest.mark.parametrize("tab", ["", "bracket/", "matches/"])
def test_a_poll_gets_only_the_card_that_changed(db, client, tab):
    tournament = drawn(16)
    url, match = f"/t/{tournament.pk}/{tab}", playable(tournament)[3]
    has = digest(client.get(url))
    assert client.get(url, has).status_code == 204
    send(match, 70)
    changes = client.get(url, has)
    assert re.findall(r'id="match-(\w+)"', changes.text) == [match.pk]
    assert rendered(changes, "results/parts/match.html") == 1
    assert client.get(url, digest(changes)).status_code == 204


def test_a_poll_that_names_an_unknown_page_gets_the_whole_one(client, url):
    assert client.get(url, {"has": "f" * 20}).content == client.get(url).content


def test_the_standings_are_rendered_again_only_for_a_match_that_ends(db, client):
    tournament = drawn(32, format="swiss")
    url, (first, second, *_) = f"/t/{tournament.pk}/standings/", playable(tournament)
    win(first)
    has = digest(client.get(url))
    send(second, 70)
    unchanged = client.get(url, has)
    assert (unchanged.status_code, unchanged.templates) == (204, [])
    send(second, 70, 70)
    # Those who played, and at most the rows above their old and new places, whose ties change.
    assert 2 <= client.get(url, has).text.count('<th scope="row">') <= 6


def test_a_page_that_members_have_read_in_private_never_reaches_a_visitor(desk, tournament):
    url, visitor = f"/t/{tournament.pk}/", Client()
    has = digest(visitor.get(url))
    update_tournament(tournament, {"visibility": "private"}, actor=None)
    assert [desk.get(url).status_code for _ in range(2)] == [200, 200]
    assert [visitor.get(url, query).status_code for query in ({}, has)] == [404, 404]
