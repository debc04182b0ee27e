"""Games judged by other people's engines."""

import json
import os
from pathlib import Path

import pytest


def reference_file(name):
    folder = os.environ.get("BRISCOLA_REFERENCE_DATA")
    if not folder:
        pytest.skip("BRISCOLA_REFERENCE_DATA does not name the folder of reference games")
    return Path(folder) / name


def reference_lines(name):
    return [json.loads(line) for line in reference_file(name).read_text("utf-8").splitlines()]
