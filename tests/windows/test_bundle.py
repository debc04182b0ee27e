import shutil
import signal
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser import evening
from tests.released.comparing import assert_answers_as_the_release_did
from tests.released.releases import FIRST
from tests.servers.processes import wait_until
from tests.servers.web_spaces import Ftps, OpenSsh
from tests.windows.wine import DoubleClick, FailedStart, windows


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    with windows(tmp_path_factory.mktemp("windows")) as wine:
        yield wine


@pytest.fixture
def wine(installed):
    """With no data yet."""
    shutil.rmtree(installed.data_dir, ignore_errors=True)
    return installed


@pytest.fixture
def page(browser):
    with browser.new_context(locale="it-IT") as context:
        context.set_default_timeout(120_000)
        yield context.new_page()


def test_an_evening_from_set_up_to_champion_then_a_backup_and_a_restore(wine, running, page):
    site = running(DoubleClick(wine))
    page.goto(site.entrance)
    evening.create_club(page)
    (stick := wine.drive / "chiavetta").mkdir(exist_ok=True)
    page.goto(f"{site.url}/computer/")
    page.locator("[name=other]").fill("C:\\chiavetta")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Il tuo circolo").click()
    evening.start_tournament(page)
    evening.create(page)
    evening.paste(page, ["Niccolò / Ada", "Ugo / Eva", "Pio / Lia"])
    evening.take_step(page)
    evening.play_to_the_end(page, lambda page: evening.win_next_table(page, 70, 70))
    desk, champion = page.url, page.locator("#step h2").text_content()
    wait_until(lambda: list(stick.glob("*/briscola-*-closing-*.zip")), "a copy on the stick")

    page.goto(f"{site.url}/computer/")
    with page.expect_download() as download:
        page.get_by_role("button", name="Scarica una copia").click()
    assert f"{site.url}/computer/enter/" in wine.run("wine", wine.program)
    assert site.close_the_window() == 0
    assert [path.name for path in wine.data_dir.glob("briscola.sqlite3*")] == ["briscola.sqlite3"]
    assert "Traceback" not in site.output

    shutil.rmtree(wine.data_dir)
    page.goto(site.start().entrance)
    page.get_by_role("link", name="Ripristina una copia").click()
    page.locator("[type=file]").set_input_files(download.value.path())
    page.get_by_role("button", name="Guarda che cosa contiene").click()
    page.get_by_role("button", name="Ripristina questa copia").click()
    page.wait_for_url("**/desk/")
    page.goto(desk)
    expect(page.locator("#step h2")).to_have_text(champion)
    assert site.close_the_window() == 0


@pytest.mark.exhaustive
def test_it_upgrades_the_first_releases_data(wine, running):
    FIRST.lay_database(wine)
    assert_answers_as_the_release_did(site := running(DoubleClick(wine)), FIRST)
    assert list(wine.data_dir.glob("backups/before-upgrade-*.zip"))
    assert site.close_the_window() == 0


@pytest.mark.exhaustive
def test_it_draws_a_picture_and_publishes_to_every_kind_of_place(wine, running, page, tmp_path):
    site = running(DoubleClick(wine))
    page.goto(site.entrance)
    evening.create_club(page)
    evening.start_tournament(page)
    evening.create(page)
    page.get_by_role("link", name="Condividi").click()
    expect(page.locator("main img")).to_have_js_property("naturalWidth", 1080, timeout=120_000)

    places = {wine.drive / "sito": {"kind": "folder", "folder": "C:\\sito"}}
    for kind in (OpenSsh, Ftps):
        (tmp_path / kind.kind).mkdir()
        server = running(kind(tmp_path / kind.kind))
        places[server.home / "briscola"] = server.choices
    page.goto(f"{site.url}/desk/")
    page.get_by_role("link", name="Sito web").click()
    page.locator("#web-space summary").click()
    for folder, choices in places.items():
        page.check(f"[value={(kind := choices.pop('kind'))}]")
        for name, value in choices.items():
            page.fill(f"[name={name}]", str(value))
        page.get_by_role("button", name="Salva e prova").click()
        if kind == "ftps":
            page.get_by_role("button", name="Mi fido").click()
        wait_until((folder / "index.html").exists, f"the site, by {kind}")
    assert site.close_the_window() == 0
    assert "Traceback" not in site.output


@pytest.mark.exhaustive
def test_the_window_stays_to_say_that_the_web_site_is_behind(wine, running, page):
    site = running(DoubleClick(wine))
    page.goto(site.entrance)
    evening.create_club(page)
    page.goto(f"{site.url}/desk/")
    page.get_by_role("link", name="Sito web").click()
    page.locator("#web-space summary").click()
    page.check("[value=folder]")
    page.fill("[name=folder]", "C:\\non\\esiste")
    page.get_by_role("button", name="Salva e prova").click()
    wine.run("wine", "taskkill", "/im", "pythonw.exe")
    site.wait_for("Non è stato possibile aggiornare")
    with pytest.raises(subprocess.TimeoutExpired):
        site.process.wait(15)
    assert site.close_the_window() == 0


@pytest.mark.exhaustive
def test_ctrl_c_stops_serve_cleanly(wine, running):
    python = wine.bundle / "python" / "python.exe"
    site = running(DoubleClick(wine, python, "-m", "briscola_club", "serve"))
    site.process.send_signal(signal.SIGINT)
    assert site.process.wait(90) == 0
    assert "Traceback" not in site.output
    assert not list(wine.data_dir.glob("*-wal"))


@pytest.mark.parametrize(
    ("folder", "python", "advice"),
    [
        ("Temp1_BriscolaClub-windows.zip", None, "inside the zip"),
        ("Desktop", None, "must stay beside its folder"),
        ("Damaged", b"half a download", "Windows could not start"),
    ],
)
def test_the_launcher_says_why_it_cannot_start(wine, running, folder, python, advice):
    (wine.drive / folder / "python").mkdir(parents=True)
    if python:
        (wine.drive / folder / "python/pythonw.exe").write_bytes(python)
    program = shutil.copy(wine.program, wine.drive / folder)
    assert advice in running(FailedStart(wine, program)).output


def test_a_library_that_smart_app_control_stops_is_explained(wine):
    library = wine.bundle / "python/DLLs/_socket.pyd"
    content = library.read_bytes()
    policy = r"HKLM\SYSTEM\CurrentControlSet\Control\CI\Policy"
    setting = ["/v", "VerifiedAndReputablePolicyState", "/t", "REG_DWORD", "/f", "/d"]
    library.write_bytes(b"Wine has no such control, but will not load this either")
    try:
        for state, advice in [("1", "Smart App Control has blocked"), ("0", "unexpectedly")]:
            wine.run("wine", "reg", "add", policy, *setting, state)
            with FailedStart(wine, wine.program) as launcher:
                assert advice in launcher.output
    finally:
        library.write_bytes(content)


def test_the_licences_come_with_it(wine):
    texts = {path.name.lower(): path.read_bytes() for path in wine.bundle.glob("licences/*")}
    for name, words in [
        ("openssl", b"Apache License"),
        ("libffi", b"Permission is hereby granted"),
        ("ucrt", b"MICROSOFT"),
        ("paramiko", b"GNU LESSER"),
        ("font", b"Open Font License"),
    ]:
        assert any(file.startswith(name) and words in text for file, text in texts.items()), name


def test_windows_is_asked_about_adapters_and_to_stay_awake(wine):
    script = """
import ctypes, django, ifaddr, os
os.environ["DJANGO_SETTINGS_MODULE"] = "briscola_club.settings"
django.setup()
from tournaments.addresses import networks
from tournaments.laptop import awake
row = networks._InterfaceRow(index=next(iter(ifaddr.get_adapters())).index)
print("adapter", ctypes.windll.iphlpapi.GetIfEntry2(ctypes.byref(row)), row.status == networks.UP)
awake._ask_to_stay_awake().close()
"""
    (file := wine.drive / "ask.py").write_text(script)
    piped = ["bash", "-o", "pipefail", "-c", 'wine "$@" > >(cat) 2>&1; sleep 1', "wine"]
    output = wine.run(*piped, wine.bundle / "python/python.exe", file)
    assert output.split() == ["adapter", "0", "True"]
