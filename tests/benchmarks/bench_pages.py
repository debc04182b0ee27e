"""An unchanged standings page and its poll, against a bare view."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.crowd import rate
from tests.benchmarks.events import SET_UPS, best_of_three, draw_pairs, running_site
from tests.servers.processes import ROOT, Site

TARGETS = {"page": 0.5, "poll": 0.7}
PASSES = 5


def run():
    program = [sys.executable, "-m", "tests.benchmarks.bare"]
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder), program=program, PYTHONPATH=str(ROOT)) as bare,
    ):
        for set_up in SET_UPS:
            with running_site(set_up) as api:
                yield from _compare(set_up, api, bare)


def _compare(set_up, api, bare):
    pk = draw_pairs(api, 128, {"format": "swiss"})
    for match in api.matches(pk):
        assert api.put(match, best_of_three(match))[0] == 200
    api.caught_up(pk)
    port, path = api.site.port, f"/t/{pk}/standings/"
    passes = [
        {
            "bare": rate(bare.port, "/"),
            "page": rate(port, path),
            "poll": rate(port, path, polling=True),
        }
        for _ in range(PASSES)
    ]
    print(set_up, {name: round(median(p[name] for p in passes)) for name in passes[0]}, "a second")
    for name, target in TARGETS.items():
        ratio = median(rates[name] / rates["bare"] for rates in passes)
        yield f"{set_up}: {name} at {ratio:.2f} of the bare rate, for {target}", ratio >= target
