from datetime import UTC, datetime
from io import BytesIO

import pytest
from django.test import Client
from icalendar import Calendar
from PIL import Image

from tests.factories import (
    beat,
    drawn,
    favourite_wins,
    finish,
    make_tournament,
    playable,
    send,
    step,
)
from tests.helpers.api_client import Api
from tests.routes import OTHER_FORMATS, Showcase
from tournaments.accounts.clubs import update_club
from tournaments.models import Publication, Season
from tournaments.seasons.services import set_season
from tournaments.sharing.selectors import TOPICS
from tournaments.sharing.strips import STRONG, fitted

pytestmark = pytest.mark.usefixtures("db")
EVENING = datetime(2030, 6, 21, 19, tzinfo=UTC)


def text(subject, query="", user=None):
    return (
        Api(user).send("GET", f"{subject._meta.model_name}s/{subject.pk}/summary.txt{query}").text
    )


def check_picture(response):
    picture = Image.open(BytesIO(response.content))
    assert (response["Content-Type"], picture.format, picture.width) == ("image/png", "PNG", 1080)
    assert picture.height < 4500
    assert len(response.content) < 600_000


def test_the_text_follows_the_evening(club):
    details = {"place_prizes": ["Prosciutto", "Salame"], "starts_at": EVENING, "venue": "Bar Sport"}
    tournament = make_tournament(3, club=club, format="round-robin", details=details)
    assert "• Friday 21 June 2030, 21:00\n• Bar Sport\n" in text(tournament)
    first = playable(step(tournament))[0]
    send(first, 70)
    assert text(tournament).splitlines()[3].startswith("• Table 1: E")
    assert "1\N{EN DASH}0" not in text(tournament)  # the match is not over
    favourite_wins(first)
    assert "*Round 2*" in text(tournament)
    assert "*Standings*\n\n#1 E" in text(tournament, "?topic=standings")
    assert "2\N{EN DASH}0" in text(first.round) or "0\N{EN DASH}2" in text(first.round)
    finish(tournament, favourite_wins)
    assert text(tournament) == (
        "Torneo di prova · Circolo di prova\n*Podium*\n\n"
        "🥇 E1 (Prize: Prosciutto)\n🥈 E2 (Prize: Salame)\n🥉 E3\n"
    )
    season = Season.objects.create(club=club, name="Inverno")
    set_season(tournament, season.pk, actor=None)
    assert "*After 1 evening*\n\n#1 E1: 11\n" in text(season)


def test_a_correction_changes_the_text_and_the_picture(client):
    tournament = finish(drawn(2), favourite_wins)
    before = client.get(f"/t/{tournament.pk}/summary.png").content
    beat(tournament, "E2", "E1", confirm=True)
    finish(tournament)
    assert "🥇 E2" in text(tournament)
    assert client.get(f"/t/{tournament.pk}/summary.png").content != before


@pytest.mark.parametrize("event", OTHER_FORMATS)
def test_every_format_has_its_pictures(client, club, organiser, event):
    tournament = Showcase(club, organiser).in_format(event)
    for topic in TOPICS:
        check_picture(client.get(f"/t/{tournament.pk}/summary.png?topic={topic}"))


@pytest.mark.parametrize("format_", ["swiss", "knockout"])
def test_a_large_field_of_long_names_is_whole(client, format_):
    names = [f"Massimiliano Dell'Acqua Buonincontri {number}" for number in range(70)]
    tournament = drawn(names, format=format_)
    assert all(name in text(tournament) for name in names)
    for topic in ("", "standings"):
        check_picture(client.get(f"/t/{tournament.pk}/summary.png?topic={topic}"))
    assert all(name in text(tournament, "?topic=standings") for name in names)


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Niccolo\N{COMBINING GRAVE ACCENT} 🔥", ["Niccolò"]),
        ("Ada Bo / Massimiliano Rossi", ["Ada Bo\N{NO-BREAK SPACE}/", "Massimiliano Rossi"]),
        ("W" * 100, ["W" * 13 + "…"]),
        ("🔥", []),
    ],
)
def test_a_name_is_made_to_fit(name, lines):
    assert fitted(name, STRONG, 40, 380).lines == lines


def test_it_names_nobody_more_fully_than_the_public_pages(club, organiser, desk):
    tournament = drawn(["Mario Rossi", "Anna Verdi"], club=club)
    update_club(club, name=club.name, time_zone=club.time_zone, short_names=True, actor=None)
    for shared in (text(tournament, user=organiser), desk.get(f"/t/{tournament.pk}/share/").text):
        assert "Mario R." in shared
        assert "Rossi" not in shared


def test_a_draw_under_review_is_not_news(club, organiser):
    tournament = step(make_tournament(4, club=club, format="swiss", details={"pace": "review"}))
    assert "E1" not in text(tournament, user=organiser)
    assert "E1" not in text(tournament.stages.get().drawn_rounds.get(), user=organiser)


@pytest.mark.parametrize(
    ("public_url", "published", "visibility", "link"),
    [
        ("", "", "public", ""),
        ("http://192.168.1.20:8000", "", "public", ""),
        ("http://portatile.local", "", "public", ""),
        ("https://briscola.example.org", "", "unlisted", "https://briscola.example.org/t/ID/"),
        ("https://briscola.example.org", "", "private", ""),
        ("", "https://example.org/b/", "public", "https://example.org/b/t/ID.html"),
        ("", "https://example.org/b/", "unlisted", ""),
    ],
)
def test_a_link_is_given_only_if_it_works_outside(
    club, organiser, settings, public_url, published, visibility, link
):
    settings.PUBLIC_URL = public_url
    Publication.objects.create(club=club, address=published)
    tournament = drawn(2, club=club, details={"visibility": visibility})
    links = [word for word in text(tournament, user=organiser).split() if "://" in word]
    assert links == [link.replace("ID", tournament.pk)] * bool(link)


def test_a_links_preview_names_the_winner_and_shows_the_picture(client):
    tournament = finish(drawn(['Gli "Assi"', "Gli altri"]), favourite_wins)
    page = client.get(f"/t/{tournament.pk}/").text
    assert 'og:description" content="The tournament goes to: Gli &quot;Assi&quot; ·' in page
    check_picture(client.get(page.split('og:image" content="')[1].split('"')[0]))


def test_a_dated_match_or_round_goes_into_a_calendar(client, club, organiser):
    api, tournament = Api(organiser), drawn(["Rossi; Bianchi", "Verdi, Neri"], club=club)
    match = playable(tournament)[0]
    assert client.get(f"/m/{match.pk}/calendar.ics").status_code == 404
    assert api.codes(409, "GET", f"rounds/{match.round_id}/calendar.ics") == ["no-date"]

    def event(path):
        return Calendar.from_ical(client.get(f"{path}/calendar.ics").content).events[0]

    api.expect(200, "PATCH", f"rounds/{match.round_id}/", {"starts_at": EVENING.isoformat()})
    assert f"/m/{match.pk}/calendar.ics" in client.get(f"/m/{match.pk}/").text
    assert f"/r/{match.round_id}/calendar.ics" in client.get(f"/r/{match.round_id}/").text
    first = event(f"/m/{match.pk}")
    assert first.start == event(f"/r/{match.round_id}").start == EVENING
    assert first["summary"] == "Torneo di prova: Rossi; Bianchi \N{EN DASH} Verdi, Neri"

    moved = {"starts_at": "2030-06-22T21:00:00+02:00", "venue": "Da Pina"}
    api.expect(200, "PATCH", f"matches/{match.pk}/", moved)
    tournament.audit.all().delete()  # the count is the tournament's own
    second = event(f"/m/{match.pk}")
    assert (second["uid"], second.start.day, second["location"]) == (first["uid"], 22, "Da Pina")
    assert second["sequence"] > first["sequence"]


def test_each_winning_player_gets_a_certificate(club, desk):
    tournament = drawn(5, club=club, variant="pairs", format="round-robin")
    address = f"/desk/t/{tournament.pk}/room/certificates/"
    assert "when the tournament is finished" in desk.get(address).text
    finish(tournament, favourite_wins)
    page = desk.get(address).text
    assert page.count('class="certificate"') == 6
    assert page.index("<h2>E1a") < page.index("<h2>E1b") < page.index("<h2>E3b")


@pytest.mark.parametrize(
    ("games", "ending", "line"),
    [
        ([70], {"forfeit": [0]}, "• E2 wins by retirement: E1 – E2"),
        ([], {"forfeit": [1]}, "• E1 wins by forfeit: E1 – E2"),
        ([], {"forfeit": [0, 1]}, "• Both sides forfeited: E1 – E2"),
        ([70, 30], {"time_called": True}, "• Won by E2: E1 1–1 E2"),
        ([70, 30, 70], {}, "• E1 2–1 E2"),
    ],
)
def test_a_result_names_its_winner_wherever_the_score_does_not(games, ending, line):
    match = send(playable(drawn(2, best_of=3))[0], *games, **ending)
    assert line in Client().get(f"/api/v1/rounds/{match.round_id}/summary.txt").text.splitlines()


def test_it_is_said_when_the_lower_score_wins(club, desk):
    details = {"game": "tressette", "lowest_wins": True}
    tournament = make_tournament(4, club=club, variant="pairs", details=details)
    advert = desk.get(f"/t/{tournament.pk}/print/advert/").text
    assert all("Tressette (lower score wins)" in one for one in (advert, text(tournament)))


def test_people_read_a_minus_sign_and_spreadsheets_a_hyphen(client):
    options = {"format": "swiss", "rank_by": "card-points", "details": {"game": "burraco"}}
    tournament = drawn(2, variant="pairs", **options)
    send(playable(tournament)[0], {"score": [1250, -135]}, time_called=True)
    for shown in (
        client.get(f"/t/{tournament.pk}/standings/").text,
        text(tournament, "?topic=standings"),
    ):
        assert ("−135" in shown, "-135" in shown) == (True, False)
    assert "-135" in client.get(f"/api/v1/tournaments/{tournament.pk}/standings.csv").text
