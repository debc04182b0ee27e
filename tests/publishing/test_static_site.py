import pytest

from tests.factories import drawn, finish, make_club, make_tournament, playable, step, win
from tests.helpers.api_client import Api
from tests.helpers.sites import exported, faults_in, unzipped
from tests.helpers.years import build_history
from tests.routes import OTHER_FORMATS, Showcase
from tournaments.accounts.clubs import update_club
from tournaments.bin.services import delete_tournament
from tournaments.models import Season, Tournament
from tournaments.publishing import site as static_site
from tournaments.results import rounds
from tournaments.seasons.services import set_season


def text_of(site):
    return "\n".join(
        f"{name}\n{content.decode(errors='replace')}" for name, content in site.items()
    )


def test_every_link_stays_inside_and_nothing_needs_a_script(club, organiser):
    showcase = Showcase(club, organiser)
    others = [showcase.in_format(event) for event in OTHER_FORMATS]
    site, own = exported(club), showcase.values
    assert list(faults_in(site)) == []
    assert site.keys() >= {
        *("index.html", "rules.html", f"c/{club.pk}/honours.html", f"c/{club.pk}/ratings.html"),
        *(f"{kind}/{own[kind]}.html" for kind in ("t", "m", "d", "season", "player")),
        *(f"t/{own['t']}/{page}.html" for page in ("bracket", "standings", "regulation", "embed")),
    }
    pages = text_of({name: site[name] for name in site if name.endswith(".html")})
    assert "&lt;b&gt;Assi" in pages
    assert "<b>Assi" not in pages
    for secret in (
        "555 0100",
        showcase.entrant.link_key,
        showcase.sign_up.key,
        own["bin"],
    ):
        assert secret not in text_of(site)

    alone = exported(others[0])
    assert list(faults_in(alone)) == []
    assert "Torneo di prova" in alone["index.html"].decode()
    assert {name.split("/")[0] for name in alone} == {"index.html", "rules.html", "static", *"tmd"}


def test_long_lists_and_large_tournaments_keep_all_their_pages(club, monkeypatch):
    monkeypatch.setattr(rounds, "MATCHES_ON_A_PAGE", 0)
    build_history(club, 26, pairs=3, players=7)
    site = exported(club)
    assert list(faults_in(site)) == []
    assert {f"c/{club.pk}-2.html", f"c/{club.pk}/honours-2.html"} <= site.keys()
    assert 'rel="prev" href="../index.html"' in site[f"c/{club.pk}-2.html"].decode()
    assert sum(name.startswith("r/") for name in site) == 2 * 26


def test_a_club_site_holds_only_what_is_listed(club):
    season = Season.objects.create(club=club, name="Inverno")
    hidden = [
        finish(drawn([f"Nascosto {word}", f"Celato {word}"], club=club, details=details))
        for word, details in [
            ("Uno", {"name": "Segreto", "visibility": "unlisted"}),
            ("Due", {"name": "Segreto", "visibility": "private"}),
            ("Tre", {"name": "Segreto"}),
        ]
    ]
    delete_tournament(hidden[2], actor=None)
    set_season(hidden[1], season.pk, actor=None)
    hidden.append(drawn(2, club=make_club("Segreto")))
    in_review = step(make_tournament(4, club=club, format="swiss", details={"pace": "review"}))
    unpublished = in_review.stages.get().matches.values_list("pk", flat=True)
    text = text_of(exported(club))
    assert in_review.pk in text
    for secret in ("Segreto", "Nascosto", *(one.pk for one in hidden), *unpublished):
        assert secret not in text


def test_names_are_short_if_the_club_asks(club, desk):
    tournament = finish(drawn(["Mario Rossi", "Anna Verdi"], club=club))
    update_club(club, name=club.name, time_zone=club.time_zone, short_names=True, actor=None)
    for path in (f"club/{club.pk}", f"t/{tournament.pk}"):
        text = text_of(unzipped(desk.get(f"/desk/{path}/site.zip").getvalue()))
        assert "Mario R." in text
        assert "Rossi" not in text


def test_exporting_leaves_the_live_pages_as_they_are(club, client):
    tournament = drawn(4, club=club)
    win(playable(tournament)[0])
    exported(club, "en")
    assert "live.js" in client.get(f"/t/{tournament.pk}/standings/").text
    assert "live.js" not in text_of(exported(club, "en"))


@pytest.mark.parametrize(("visibility", "status"), [("unlisted", 200), ("private", 409)])
def test_a_private_tournament_has_no_site(club, organiser, visibility, status):
    tournament = drawn(2, club=club, details={"visibility": visibility})
    assert Api(organiser).send("GET", f"tournaments/{tournament.pk}/site.zip").status_code == status


def test_only_the_standings_may_be_framed(club, desk):
    tournament = drawn(4, club=club, details={"registration": True})
    for page, framed in [("embed/", True), ("standings/", True), ("", False), ("sign-up/", False)]:
        for _ in ("rendered", "from the cache"):
            headers = desk.get(f"/t/{tournament.pk}/{page}").headers
            assert ("X-Frame-Options" not in headers) == framed
            assert ("frame-ancestors" not in headers["Content-Security-Policy"]) == framed
    embedded = desk.get(f"/t/{tournament.pk}/embed/").text
    assert "E1" in embedded
    assert "<form" not in embedded


def test_the_organiser_is_given_the_snippet(club, desk, settings):
    tournament = drawn(2, club=club, details={"name": 'Il "grande" torneo'})
    page = f"/desk/t/{tournament.pk}/afterwards/"
    assert f"&lt;iframe src=&quot;t/{tournament.pk}/embed.html" in desk.get(page).text
    settings.PUBLIC_URL = "https://briscola.example.org"
    snippet = (
        f"src=&quot;{settings.PUBLIC_URL}/t/{tournament.pk}/embed/&quot; title=&quot;Il &amp;quot;"
    )
    assert snippet in desk.get(page).text


def test_a_download_says_how_far_it_has_got(club, desk, monkeypatch):
    monkeypatch.setattr(static_site, "PIECE", 0)
    url = f"/desk/t/{drawn(4, club=club).pk}/site.zip"
    *under_way, after = (desk.get(f"{url}?progress").json()["percent"] for _ in desk.get(url))
    assert (under_way[0], after) == (0, None)
    assert under_way == sorted(under_way)
    assert 90 < under_way[-1] < 100


def test_players_pages_leave_out_a_tournament_that_is_hidden_meanwhile(club):
    finish(drawn(8, club=club, details={"name": "Coppa segreta"}))
    finish(drawn(8, club=club))
    site = static_site.Site.of_club(club)
    (own,) = (section for section in site.sections if section.name == "club")
    pages = [page for page in own.pages() if page.address.startswith("/player/")]
    assert all("Coppa segreta" in text_of(site.files_of(page)) for page in pages[:3])
    Tournament.objects.filter(name="Coppa segreta").update(visibility="private")
    assert "Coppa segreta" not in text_of(site.files_of(pages[3]))
