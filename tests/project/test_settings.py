import gzip
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from briscola_club import environment
from tests.servers.processes import ROOT, Site


def test_racing_starts_agree_on_one_private_secret_key(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        (key,) = set(pool.map(environment.secret_key, [tmp_path] * 16))

    (file,) = tmp_path.iterdir()
    assert len(key) >= 50
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_an_edited_file_makes_a_new_release(tmp_path):
    (tmp_path / "site.css").write_text("a {}")
    before = environment.release_name(tmp_path)
    assert environment.release_name(tmp_path) == before

    (tmp_path / "site.css").write_text("b {}")
    assert environment.release_name(tmp_path) != before


@pytest.mark.servers
def test_wsgi_servers_that_start_together_collect_whole_static_files_and_drop_older_ones(tmp_path):
    site = Site(tmp_path, program=[sys.executable, "-c", "import briscola_club.wsgi"])
    (site.data_dir / "static/older").mkdir(parents=True)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: site.run(), range(2)))

    (collected,) = (site.data_dir / "static").glob("*/")
    sources = ROOT / "tournaments/static"
    assert {path.name for path in collected.glob("tournaments/css/*.css")} == {
        path.name for path in sources.glob("tournaments/css/*.css")
    }
    packed = (collected / "tournaments/css/site.css.gz").read_bytes()
    assert gzip.decompress(packed) == (sources / "tournaments/css/site.css").read_bytes()


def test_only_commands_that_store_data_need_a_data_directory(tmp_path):
    (tmp_path / "file").touch()
    site = Site(tmp_path, BRISCOLA_DATA_DIR=str(tmp_path / "file" / "data"))

    assert "add_organiser" in site.run("--help").stdout
    refusal = site.run("serve", "--port", str(site.port), check=False)
    assert "Set BRISCOLA_DATA_DIR" in refusal.stderr
    assert "Traceback" not in refusal.stderr


@pytest.mark.parametrize(
    "url", ["briscola.example.org", "https://example.org/briscola", "http://bar:port"]
)
def test_a_malformed_public_url_is_named(tmp_path, url):
    refusal = Site(tmp_path, BRISCOLA_PUBLIC_URL=url).run("check", check=False)
    assert "BRISCOLA_PUBLIC_URL must look like" in refusal.stderr


def test_an_empty_secret_key_file_is_filled(tmp_path):
    (tmp_path / "secret_key").touch()
    assert len(environment.secret_key(tmp_path)) >= 50


def test_settings_are_taken_as_people_write_them(tmp_path):
    site = Site(
        tmp_path,
        SECRET_KEY="$HOME-and-more",
        BRISCOLA_ALLOWED_HOSTS="bar.example , .città.example",
        BRISCOLA_PUBLIC_URL="HTTPS://Forlì.example:443/",
    )
    shown = site.run("diffsettings").stdout
    assert "SECRET_KEY = '$HOME-and-more'" in shown
    assert "'bar.example', '.xn--citt-3na.example', 'xn--forl-tpa.example']" in shown
    assert "CSRF_TRUSTED_ORIGINS = ['https://xn--forl-tpa.example']" in shown
