import shutil
from io import BytesIO
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.factories import drawn, favourite_wins, finish, playable, win
from tournaments.publishing.site import percent_done


def test_the_text_is_copied_and_the_picture_saved_without_a_clipboard_api(live_server, open_page):
    tournament, page = finish(drawn(4), favourite_wins), open_page(360, 740, locale="it-IT")
    page.add_init_script("delete Navigator.prototype.clipboard; delete Navigator.prototype.share")
    page.goto(f"{live_server.url}/t/{tournament.pk}/")
    page.get_by_role("link", name="Condividi").click()
    expect(page.locator("main img")).to_have_js_property("naturalWidth", 1080)
    with page.expect_download() as saving:
        page.get_by_role("link", name="Salva l").click()
    assert saving.value.suggested_filename == "torneo-di-prova-podio.png"
    page.get_by_role("button", name="Copia il testo").click()
    page.goto(f"{live_server.url}/t/{tournament.pk}/")
    page.locator("#find-name").press("Control+V")
    assert "🥇 E1" in page.locator("#find-name").input_value()


def test_a_long_download_shows_its_progress(club, open_desk, live_server):
    page = open_desk(drawn(4, club=club), 380)
    page.goto(f"{live_server.url}/desk/club/{club.pk}/web-site/")
    with page.expect_download() as saving:
        page.get_by_role("link", name="Scarica il sito").click()
    assert saving.value.failure() is None
    percent_done[club.pk] = 40  # as if it were still being made
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "40")
    del percent_done[club.pk]
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_the_exported_site_opens_from_a_folder_without_scripts(club, desk, open_page, tmp_path):
    finish(drawn(4, club=club), favourite_wins)
    with ZipFile(BytesIO(desk.get(f"/desk/club/{club.pk}/site.zip").getvalue())) as archive:
        archive.extractall(tmp_path / "first")
    folder = shutil.move(tmp_path / "first", tmp_path / "il mio sito")
    page, failed = open_page(360, 740, java_script_enabled=False), []
    page.on("requestfailed", lambda request: failed.append(request.url))
    page.goto((folder / "index.html").as_uri())
    for link in ("Torneo di prova", "Standings", "E1", "Circolo di prova", "Roll of honour"):
        page.get_by_role("link", name=link, exact=True).first.click()
    expect(page.locator(".figure-name")).to_have_text("E1")
    assert page.locator(".suits use").first.bounding_box()["width"] > 10
    assert failed == []


def test_the_standings_stay_live_inside_another_sites_page(live_server, open_page, tmp_path):
    tournament, page = drawn(2, format="round-robin"), open_page()
    own = tmp_path / "circolo.html"
    own.write_text(f'<iframe src="{live_server.url}/t/{tournament.pk}/embed/"></iframe>')
    page.goto(own.as_uri())
    framed = page.frame_locator("iframe").locator("tbody")
    expect(framed).to_contain_text("E1")
    win(playable(tournament)[0])
    expect(framed).to_contain_text("2\N{EN DASH}0", timeout=30_000)
