"""What a package must carry. CI points BRISCOLA_COMMAND at a copy installed elsewhere."""

import gzip
import os
import re
from urllib.request import Request

import pytest

from tests.servers.processes import MANAGE, Site, open_url


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    command = os.environ.get("BRISCOLA_COMMAND")
    with Site(tmp_path_factory.mktemp("site"), program=[command] if command else MANAGE) as site:
        yield site


def test_the_first_page_speaks_italian(installed):
    with open_url(Request(installed.setup_link, headers={"Accept-Language": "it"})) as response:
        assert "Nome del circolo o del bar" in response.read().decode()


def test_stylesheets_are_compressed_and_may_be_kept_for_good(installed):
    with open_url(installed.setup_link) as response:
        path = re.search(r'href="(/static/[^"]+\.css)"', response.read().decode())[1]

    with open_url(Request(installed.url + path, headers={"Accept-Encoding": "gzip"})) as response:
        assert "immutable" in response.headers["Cache-Control"]
        assert b"{" in gzip.decompress(response.read())
