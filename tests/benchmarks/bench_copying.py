"""Saving results in a club of 500 evenings, with a second copy being kept and without."""

import json
import time
from contextlib import ExitStack

from tests.benchmarks.bench_history import Club
from tests.benchmarks.events import best_of_three, draw_pairs, p95
from tests.servers.processes import wait_until

PASSES, SAVES, PAUSE_SECONDS = 2, 100, 0.3
MOST = 1.2


def run():
    with ExitStack() as stack:
        club = Club(500, stack)
        api, stick = club.api, club.site.folder / "stick"
        wait_until(lambda: not club.is_behind())
        times, lags = {"": [], str(stick): []}, []
        for place in [*times] * PASSES:
            (club.site.data_dir / "choices.json").write_text(json.dumps({"backup_dir": place}))
            for match in api.matches(draw_pairs(api, 2 * SAVES, {"format": "swiss"})):
                started = time.perf_counter()
                assert api.put(match, best_of_three(match))[0] == 200
                times[place].append(time.perf_counter() - started)
                time.sleep(PAUSE_SECONDS)
            if place:
                saved = time.time()
                lags.append(wait_until(lambda at=saved: copied_since(stick, at)) - saved)
        size = max(path.stat().st_size for path in stick.glob("*.zip")) / 10**6
    alone, copying = (1000 * p95(own) for own in times.values())
    figures = f"{alone:.0f} ms alone and {copying:.0f} ms while copying {size:.1f} MB"
    yield (
        f"95th percentile: {figures}, {copying / alone:.2f} times, for {MOST}",
        copying <= MOST * alone,
    )
    yield (
        f"the last result was in the second place after {max(lags):.0f} s, for 60",
        max(lags) <= 60,
    )


def copied_since(stick, moment):
    """When the first copy that was begun after that moment was complete."""
    since = time.strftime("briscola-%Y%m%d-%H%M%S", time.gmtime(moment + 1))
    return min((one.stat().st_mtime for one in stick.glob("b*.zip") if one.name > since), default=0)
