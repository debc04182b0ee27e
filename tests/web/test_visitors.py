"""On every route that needs no account, a crowd costs one answer and none of the desk's threads."""

import asyncio
import gzip
import threading
import time
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.db import connection
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext

from tests import factories
from tests.permissions import Who, entries, name_of
from tests.routes import Showcase, all_routes
from tournaments.accounts.clubs import update_club
from tournaments.management.gateway import Gateway
from tournaments.management.lanes import Lane, lane_of
from tournaments.models import Publication, Season
from tournaments.players.anonymising import anonymise_player
from tournaments.seasons.services import play_joker, set_season
from tournaments.setup.services import update_tournament
from tournaments.web.live import answers
from tournaments.web.live.kept import ARRIVED, Address, Page, address_key, addresses

# Made for each reader. None of them grows with the size of a tournament or the age of a club.
FOR_EACH_READER = """
    / /healthz /language/ /login/ /logout/ /rules/ /rules/NAME/ /friendly/ /friendly/TOKEN/
    /api/v1/docs/
    /setup/KEY/ /login/KEY/ /password/KEY/ /join/KEY/ /computer/enter/KEY/ /computer/proof/KEY/
    /sign-up/KEY/ /sign-up/KEY/change/ /t/ID/sign-up/ /t/ID/hello/ /t/ID/print/poster/ /api/v1/
"""
MOST_QUERIES_FOR_A_STAMP = 3


def routes_for(method, *callers):
    names = {
        name
        for name, methods, who in entries()
        if who in callers and method in (methods or [method])
    }
    return [
        route
        for route in all_routes()
        if name_of(route) in names
        if not hasattr(route.view, "cls") or hasattr(route.view.cls, method.lower())
    ]


@pytest.fixture
def showcase(club, organiser):
    return Showcase(club, organiser)


@pytest.fixture
def shared(showcase):
    routes = routes_for("GET", Who.ANYONE)
    return [showcase.address(one) for one in routes if name_of(one) not in FOR_EACH_READER.split()]


def test_a_second_visitor_gets_what_was_made_for_the_first(shared):
    assert len(shared) > 70
    for address in (*shared, *(f"{one}?page=1" for one in shared if one.startswith("/c/"))):
        first = Client().get(address, headers={"Accept-Encoding": "gzip"})
        with CaptureQueriesContext(connection) as queries:
            second = Client().get(address + ("&" if "?" in address else "?") + "fbclid=1")
        assert (first.status_code, second.status_code) == (200, 200), address
        assert len(queries) <= MOST_QUERIES_FOR_A_STAMP, address
        assert not second.templates, address
        assert not hasattr(second, "data"), address
        is_compressed = first.has_header("Content-Encoding")
        assert second.content == (gzip.decompress if is_compressed else bytes)(first.content)


def test_a_shared_answer_follows_every_kind_of_change(showcase, shared, club):
    tournament, season = showcase.running, Season.objects.get()
    player = showcase.entrant.members.first().player
    changes = [
        lambda: factories.finish(tournament),
        lambda: set_season(tournament, season.pk, actor=None),
        lambda: play_joker(season, player.pk, tournament.pk, actor=None),
        lambda: Publication.objects.update(address="https://example.org/"),
        lambda: update_club(club, name="Altro", time_zone="UTC", short_names=True, actor=None),
        lambda: anonymise_player(player, actor=None),
        lambda: update_tournament(tournament, {"visibility": "private"}, actor=None),
    ]
    # A workbook holds the time at which it was made, and each has a twin in plain text.
    plain = [one for one in shared if not one.endswith((".xlsx", ".png", "/schema/"))]
    plain = [one for one in plain if one.startswith("/api/") or one.endswith(("share/", ".csv"))]

    def read():
        return {one: ((got := Client().get(one)).status_code, got.content) for one in plain}

    before = read()
    for change in changes:
        change()
        kept = read()
        for cache in (answers._questions, addresses):
            cache._entries.clear()
        assert kept == read() != before
        before = kept


def test_a_members_answer_is_never_a_visitors(desk, club):
    tournament = factories.drawn(2, club=club, details={"visibility": "private"})
    assert desk.get(address := f"/t/{tournament.pk}/share/").status_code == 200
    assert Client().get(address).status_code == 404


def test_those_who_queued_share_one_answer_though_results_keep_coming(club):
    tournament, arrived = factories.drawn(4, club=club), {ARRIVED: time.perf_counter()}
    first = Client().get(address := f"/api/v1/tournaments/{tournament.pk}/matches.csv", **arrived)
    factories.win(factories.playable(tournament)[0])
    assert Client().get(address, **arrived).content == first.content
    assert Client().get(address).content != first.content


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_the_desks_threads_answer_members_routes_and_no_visitor(showcase, method):
    def lanes(*callers, **headers):
        requests = (
            RequestFactory().generic(method, showcase.address(route), headers=headers)
            for route in routes_for(method, *callers)
        )
        return {request.path: lane_of(request.META) for request in requests}

    visitors = lanes(*Who)
    assert Lane.DESK not in visitors.values()
    files = {lane for path, lane in visitors.items() if path.endswith((".xlsx", ".csv", ".png"))}
    assert method == "POST" or files == {Lane.FILES}
    account = {"Authorization": "Token x", "Cookie": f"{settings.SESSION_COOKIE_NAME}=x"}
    assert set(lanes(Who.SCORERS, Who.ORGANISERS, Who.OWNERS, **account).values()) == {Lane.DESK}


def ask_gateway(gateway, answered, method, path, **headers):
    ends = {"server": "127.0.0.1:80", "client": "127.0.0.1:1", "scheme": "http"}
    facts = {"method": method, "path": path, "query_string": "", "http_version": "1.1"}
    protocol = SimpleNamespace(response_bytes=lambda *answer: answered.append(answer[2]))
    return asyncio.create_task(gateway(SimpleNamespace(**ends, **facts, headers=headers), protocol))


def test_a_crowd_shares_one_check_of_a_page_but_never_one_begun_before_it_came(rf):
    begun, hidden, checks, answered = threading.Event(), threading.Event(), [], []

    def holds():
        checks.append(not hidden.is_set())
        begun.set()
        assert hidden.wait(30)
        return checks[-1]

    def application(environ, start_response):
        start_response("404 Not Found", [])
        return (piece for piece in [b"gone"])

    async def evening():
        early = [ask_gateway(gateway, answered, "GET", "/t/crowd/") for _ in range(10)]
        assert await asyncio.to_thread(begun.wait, 30)
        late = [ask_gateway(gateway, answered, "GET", "/t/crowd/") for _ in range(10)]
        await asyncio.sleep(0)
        hidden.set()
        await asyncio.gather(*early, *late)

    page = Page(SimpleNamespace(holds=holds), "digest", gzip.compress(b"page"))
    addresses.put(address_key(rf.get("/t/crowd/")), Address(page, {"Vary": "Cookie"}))
    gateway = Gateway(application)
    asyncio.run(evening())
    gateway.lanes.close()
    assert (checks, answered) == ([True, False], [b"page"] * 10 + [b"gone"] * 10)


def test_a_save_a_score_and_a_page_are_answered_while_twenty_wait_for_a_file():
    file_is_made, answered = threading.Event(), []

    def application(environ, start_response):
        assert not environ["PATH_INFO"].endswith(".xlsx") or file_is_made.wait(30)
        start_response("200 OK", [])
        return (piece for piece in [environ["PATH_INFO"].encode()])

    def ask(method, path, **headers):
        return ask_gateway(gateway, answered, method, path, **headers)

    async def evening():
        crowd = [ask("GET", f"/season/{number}/table.xlsx") for number in range(20)]
        await ask("PUT", "/api/v1/matches/1/result/", authorization="Token x")
        await ask("POST", "/play/1/send/")
        await ask("GET", "/t/1/")
        file_is_made.set()
        await asyncio.gather(*crowd)

    gateway = Gateway(application)
    asyncio.run(evening())
    gateway.lanes.close()
    assert answered[:3] == [b"/api/v1/matches/1/result/", b"/play/1/send/", b"/t/1/"]
    assert len(answered) == 23
