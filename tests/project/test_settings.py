import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from briscola_club import assets, data_dir
from tests.servers.processes import Site


def test_racing_starts_agree_on_one_private_secret_key(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        (key,) = set(pool.map(data_dir.secret_key, [tmp_path] * 16))

    (file,) = tmp_path.iterdir()
    assert len(key) >= 50
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_an_edited_file_makes_a_new_release(tmp_path):
    (tmp_path / "site.css").write_text("a {}")
    before = assets.fingerprint(tmp_path)
    assert assets.fingerprint(tmp_path) == before

    (tmp_path / "site.css").write_text("b {}")
    assert assets.fingerprint(tmp_path) != before


def test_only_commands_that_store_data_need_a_data_directory(tmp_path):
    (tmp_path / "file").touch()
    site = Site(tmp_path, BRISCOLA_DATA_DIR=str(tmp_path / "file" / "data"))

    assert "add_organiser" in site.run("--help").stdout
    refusal = site.run("serve", "--port", str(site.port), check=False)
    assert "Set BRISCOLA_DATA_DIR" in refusal.stderr
    assert "Traceback" not in refusal.stderr


@pytest.mark.parametrize("url", ["briscola.example.org", "https://example.org/briscola"])
def test_a_malformed_public_url_is_named(tmp_path, url):
    refusal = Site(tmp_path, BRISCOLA_PUBLIC_URL=url).run("check", check=False)
    assert "BRISCOLA_PUBLIC_URL must look like" in refusal.stderr
