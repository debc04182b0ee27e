"""A double click, and all that a volunteer then does without a terminal."""

import http.client
import shutil
import signal
import socket
from contextlib import closing, suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import evening
from tests.servers.client import Api
from tests.servers.opening import Opened, sent_to_the_browser
from tests.servers.processes import is_listening, open_url, wait_until
from tournaments.addresses import networks
from tournaments.laptop.backups.leftovers import BACKING_UP
from tournaments.laptop.locks import file_lock


@pytest.fixture
def laptop(new_site, tmp_path):
    new_site(tmp_path)  # for its empty database
    return Opened(tmp_path)


@pytest.fixture
def italian(browser):
    with browser.new_context(locale="it-IT") as context:
        yield context.new_page()


def set_up(page, site):
    page.goto(site.entrance)
    evening.create_club(page)


def is_backing_up(site):
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has just ended
            if f"PPid:\t{site.process.pid}\n" in (process / "status").read_text():
                return b"backups.process\0privacy" in (process / "cmdline").read_bytes()
    return False


def test_it_opens_at_the_set_up_then_signed_in_and_a_second_click_starts_nothing(
    running, laptop, italian
):
    set_up(italian, running(laptop))
    italian.context.clear_cookies()
    second = laptop.run("open")
    italian.goto(sent_to_the_browser(second.stdout))
    expect(italian.get_by_role("link", name="Nuovo torneo")).to_be_visible()

    italian.get_by_role("link", name="Questo computer").first.click()
    italian.get_by_role("button", name="Una nuova password per oste").click()
    for box in italian.locator("[type=password]").all():
        box.fill("asso di bastoni")
    italian.keyboard.press("Enter")
    expect(italian.get_by_role("link", name="Nuovo torneo")).to_be_visible()

    laptop.signal_group(signal.SIGINT)
    assert laptop.process.wait(90) == 0
    assert "Traceback" not in laptop.output
    assert [path.name for path in laptop.data_dir.glob("briscola.sqlite3*")] == ["briscola.sqlite3"]
    assert len(list(laptop.data_dir.glob("backups/quitting-*.zip"))) == 1


def test_ctrl_c_lets_a_backup_that_is_being_made_finish(running, laptop):
    api = Api(running(laptop), laptop.token())
    (club,) = api.ok("GET", "clubs/")["results"]
    with file_lock(laptop.data_dir / BACKING_UP):  # which the backup waits for
        api.ok("PATCH", f"clubs/{club['id']}/", {"short_names": True})
        wait_until(lambda: is_backing_up(laptop), "the backup to begin")
        laptop.signal_group(signal.SIGINT)
    assert laptop.process.wait(90) == 0
    assert "Traceback" not in laptop.output
    assert list(laptop.data_dir.glob("backups/privacy-*.zip"))


def test_what_goes_wrong_while_it_runs_is_in_the_log_file(running, laptop):
    with closing(http.client.HTTPConnection("127.0.0.1", running(laptop).port)) as visitor:
        visitor.request("GET", "/", headers={"Host": "mistyped.invalid"})
        assert visitor.getresponse().status == 400
    assert "mistyped.invalid" in (laptop.data_dir / "briscola.log").read_text()


def test_it_opens_a_site_that_serve_is_running(start_site, tmp_path):
    site = start_site()
    site.token()
    entrance = sent_to_the_browser(Opened(tmp_path).run("open").stdout)
    assert entrance.startswith(f"{site.url}/computer/enter/")


def test_a_busy_port_is_a_sentence_in_the_computers_language(tmp_path):
    laptop = Opened(tmp_path, LANGUAGE="it")
    with socket.create_server(("127.0.0.1", laptop.port)):
        refusal = laptop.run("open", "--port", str(laptop.port), check=False)
    assert refusal.returncode == 3
    assert f"La porta {laptop.port} è occupata" in refusal.stderr
    assert "Traceback" not in refusal.stderr


def test_a_new_computer_restores_a_downloaded_backup_from_its_first_screen(
    running, laptop, italian, new_site, tmp_path
):
    set_up(italian, running(laptop))
    Api(laptop, laptop.token("oste", "Bar di prova")).tournament(3)
    italian.goto(f"{laptop.url}/computer/")
    with italian.expect_download() as download:
        italian.get_by_role("button", name="Scarica una copia").click()
    shutil.copy(download.value.path(), file := tmp_path / download.value.suggested_filename)

    (folder := tmp_path / "new").mkdir()
    new_site(folder)
    italian.goto(running(Opened(folder)).entrance)
    italian.set_viewport_size({"width": 380, "height": 700})
    expect(italian.get_by_role("link", name="Ripristina una copia")).to_be_in_viewport(ratio=1)
    italian.get_by_role("link", name="Ripristina una copia").click()
    italian.locator("[type=file]").set_input_files(file)
    italian.get_by_role("button", name="Guarda che cosa contiene").click()
    expect(italian.locator(".facts dd")).to_have_text(["Bar di prova", "3", "1", "Torneo", "0"])
    italian.get_by_role("button", name="Ripristina questa copia").click(timeout=120_000)
    expect(italian.get_by_role("link", name="Torneo", exact=True)).to_be_visible()


def test_phones_are_let_in_tried_and_shut_out_while_it_runs(running, laptop, italian):
    if not (found := [one for one in networks.networks() if not one.is_virtual]):
        pytest.skip("this machine has no address but loopback")
    own = found[0].address  # this machine's, on which the site under test listens
    set_up(italian, running(laptop))
    with pytest.raises(OSError, match="refused"):
        open_url(f"http://{own}:{laptop.port}/healthz")
    italian.goto(f"{laptop.entrance}?phones")
    italian.get_by_role("button", name="Fai entrare i telefoni").click()
    expect(italian.locator("figcaption")).to_have_text(f"http://{own}:{laptop.port}/")

    with closing(http.client.HTTPConnection(own, laptop.port, timeout=30)) as phone:
        for path, status in [("/healthz", 200), ("/computer/", 404)]:
            phone.request("GET", path)
            with phone.getresponse() as answer:
                assert (answer.status, bool(answer.read())) == (status, True)
        italian.get_by_role("button", name="Chiudi fuori i telefoni").click()
        expect(italian.get_by_role("button", name="Fai entrare i telefoni")).to_be_visible()
        assert phone.sock.recv(1) == b""

    italian.get_by_role("button", name="Fai entrare i telefoni").click()
    assert laptop.stop() == 0
    laptop.start()
    wait_until(lambda: is_listening(laptop.port, own), "phones to be let in again")
