"""A club with years of evenings behind it is as quick as a new one."""

import re
from functools import partial

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests import factories as f
from tests.helpers.api_client import Api
from tests.helpers.years import REGULAR, build_history
from tournaments.accounts.clubs import update_club
from tournaments.bin.services import delete_tournament, restore_tournament
from tournaments.entrants.services import update_entrant
from tournaments.models import RatingRun
from tournaments.play import job
from tournaments.players.services import merge_players, save_player
from tournaments.ratings import views as rating_views
from tournaments.ratings.selectors import ratings_pending
from tournaments.seasons import views
from tournaments.seasons.services import set_season
from tournaments.web import jobs

pytestmark = pytest.mark.postgres

EVENINGS = 30
TOURNAMENT_LINK = r'href="(?:/desk)?/t/(\w+)/'


@pytest.fixture
def last(club):
    return build_history(club, EVENINGS, pairs=2, players=40)


def ratings_made(queries):
    return sum('INSERT INTO "tournaments_rating" ' in query["sql"] for query in queries)


def every_page(client, url):
    texts = [client.get(url).text]
    while following := re.search(r'rel="next" href="(.*?)"', texts[-1]):
        texts.append(client.get(url + following[1]).text)
    return texts


def test_long_lists_show_each_tournament_once_over_their_pages(desk, club, last):
    regular = club.players.get(name=REGULAR)
    newest_first = list(club.tournaments.values_list("pk", flat=True))
    for url in [
        reverse("public:club", args=[club.pk]),
        reverse("public:honours", args=[club.pk]),
        reverse("public:player", args=[regular.pk]),
        reverse("organiser:home"),
        reverse("organiser:player", args=[regular.pk]),
    ]:
        pages = [re.findall(TOURNAMENT_LINK, text) for text in every_page(desk, url)]
        assert pages == [newest_first[:24], newest_first[24:]], url
        assert re.findall(TOURNAMENT_LINK, desk.get(url, {"page": "x"}).text) == pages[0]
        assert re.findall(TOURNAMENT_LINK, desk.get(url, {"page": 99}).text) == pages[1]


def test_a_players_titles_and_opponents_are_those_of_all_their_years(client, club, last):
    regular = club.players.get(name=REGULAR)
    pages = every_page(client, reverse("public:player", args=[regular.pk]))
    profile = Api().get(f"players/{regular.pk}/profile/")
    assert f'Tournaments won</dt><dd class="figure">{EVENINGS}<' in pages[0]
    assert (len(profile["results"]), len(profile["history"])) == (EVENINGS, EVENINGS)
    assert len(profile["opponents"]) > 24
    shown = sum(text.count('<th scope="row">') for text in pages)
    assert shown == len(profile["opponents"]) + len(profile["partners"])


def test_a_large_season_lists_everyone_and_pages_its_evenings(client, last, monkeypatch):
    pk = last.evening.season_id
    rows = Api().get(f"seasons/{pk}/standings/")["rows"]
    monkeypatch.setattr(views, "SCORES_ON_A_PAGE", 12 * len(rows))
    pages = every_page(client, reverse("public:season", args=[pk]))
    assert [re.search(r"shown: (\S+?)<", text)[1] for text in pages] == ["19–30", "7–18", "1–6"]
    points = [[] for _ in rows]
    for text in reversed(pages):
        lines = re.findall(r'<ol class="evenings">(.*?)</ol>', text, re.DOTALL)
        for own, line in zip(points, lines, strict=True):
            own += map(float, re.findall(r"<b>(.*?)</b>", line))
    assert points == [[score["points"] for score in row["scores"]] for row in rows]


def test_a_seasons_page_changes_only_with_what_it_shows(client, club):
    season, evening = club.seasons.create(name="2030"), f.finish(f.drawn(2, club=club))
    set_season(evening, season.pk, actor=None)

    def is_rendered_again():
        return bool(client.get(reverse("public:season", args=[season.pk])).templates)

    assert is_rendered_again()
    tonight = f.drawn(2, club=club)
    set_season(tonight, season.pk, actor=None)
    f.play_out(tonight)
    f.finish(f.drawn(2, club=club))
    update_entrant(evening.entrants.first(), paid=True, actor=None)
    assert not is_rendered_again()
    f.step(tonight)
    assert is_rendered_again()


def test_cached_pages_of_the_club_follow_a_rename_the_bin_and_a_reopening(client, club):
    tournament = f.finish(f.drawn(4, club=club))
    urls = [reverse(f"public:{name}", args=[club.pk]) for name in ("honours", "ratings")]

    def shown(name):
        return [name in client.get(url).text for url in urls]

    assert shown("E1") == [True, True]
    winner = club.players.get(name="E1")
    winner.name = "Ada"
    save_player(winner, actor=None)
    assert shown("Ada") == [True, True]
    delete_tournament(tournament, actor=None)
    assert shown("Ada") == [False, False]
    restore_tournament(tournament, actor=None)
    assert shown("Ada") == [True, True]
    f.beat(tournament, "E4", "Ada", confirm=True)
    assert (f.fresh(tournament).state, shown("E2")) == ("running", [False, False])


def test_a_merge_costs_one_rating_and_no_query_for_each_tournament(db):
    counts = []
    for evenings in (2, 12):
        club = f.make_club()
        build_history(club, evenings, pairs=2, players=4)
        f.finish(f.drawn(["Doppione", "Ospite"], club=club))
        regular, duplicate = (club.players.get(name=name) for name in (REGULAR, "Doppione"))
        with CaptureQueriesContext(connection) as everything, transaction.atomic():
            merge_players(regular, duplicate, actor=None)
            counts.append(len(everything))  # the rating follows the commit
            assert ratings_pending(club.pk)
        assert ratings_made(everything) == 1
        assert Api().get(f"players/{regular.pk}/profile/")["record"]["won"] == evenings + 1
    assert counts[0] == counts[1]


def test_ticking_paid_or_choosing_the_season_of_a_finished_evening_rates_nothing(club):
    evening, season = f.finish(f.drawn(2, club=club)), club.seasons.create(name="2030")
    wanted = RatingRun.objects.get().wanted
    update_entrant(evening.entrants.first(), paid=True, actor=None)
    set_season(evening, season.pk, actor=None)
    assert RatingRun.objects.values_list("wanted", "stamp").get() == (wanted, wanted)


def test_ratings_that_stay_behind_are_marked_as_pending_and_no_reader_rates(client, club):
    f.finish(f.drawn(2, club=club))
    paths = [f"clubs/{club.pk}/ratings/", f"players/{club.players.first().pk}/profile/"]
    assert [Api().get(path)["pending"] for path in paths] == [False, False]
    RatingRun.objects.update(wanted="newer", failed_stamp="newer")
    assert [Api().get(path)["pending"] for path in paths] == [True, True]
    RatingRun.objects.update(failed_stamp="")
    assert "not counted yet" in client.get(reverse("public:ratings", args=[club.pk])).text
    assert ratings_pending(club.pk)


def test_no_reader_of_the_ratings_waits_for_a_job_that_has_failed(club, monkeypatch):
    tournament = f.finish(f.drawn(2, club=club))
    monkeypatch.setattr(job, "rank_tournament", lambda tournament: 1 / 0)
    job.retry(tournament)
    assert f.fresh(tournament).job_problems
    monkeypatch.setattr(jobs.time, "sleep", lambda seconds: pytest.fail("It waited."))
    assert len(Api().get(f"clubs/{club.pk}/ratings/")["results"]) == 2


def read_twice_while(write, client, url, monkeypatch, module, before):
    """The write lands inside the first request, just `before` the named function is called."""
    original = getattr(module, before)
    with monkeypatch.context() as patch:
        patch.setattr(module, before, lambda subject: write() or original(subject))
        client.get(url)
    return client.get(url).text


def test_a_players_page_does_not_keep_a_name_that_changed_as_it_was_read(client, club, monkeypatch):
    f.finish(f.drawn(2, club=club))
    player = club.players.first()
    player.name = "Nome Nuovo"
    rename, url = partial(save_player, player, actor=None), f"/player/{player.pk}/"
    assert "Nome Nuovo" in read_twice_while(
        rename, client, url, monkeypatch, rating_views, "find_club"
    )


def test_a_season_does_not_keep_names_that_were_shortened_as_it_was_read(client, club, monkeypatch):
    tournament, season = f.finish(f.drawn(2, club=club)), club.seasons.create(name="Inverno")
    set_season(tournament, season.pk, actor=None)
    club.players.update(name="Mario Rossi", short_name="Mario R.")
    settings = {"name": club.name, "time_zone": club.time_zone, "short_names": True}
    shorten, url = partial(update_club, club, **settings, actor=None), f"/season/{season.pk}/"
    page = read_twice_while(shorten, client, url, monkeypatch, views, "counted_evenings")
    assert "Mario" in page
    assert "Rossi" not in page
