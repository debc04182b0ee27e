"""The longest wait for a result and for a page at 512 pairs, just after Redis fails."""

import signal
import time

import redis

from tests.benchmarks.events import best_of_three, draw_pairs, running_redis, running_site
from tests.servers.processes import open_url

MOST_SECONDS = 2
RESULTS = 8


def _empty(server):
    with redis.Redis.from_url(server.url) as client:
        client.flushall()


FAULTS = {
    "sound": lambda server: None,
    "emptied": _empty,
    "stopped": lambda server: server.kill(),
    "frozen": lambda server: server.signal_group(signal.SIGSTOP),
}


def run():
    for name, fault in FAULTS.items():
        with running_redis() as server, running_site("full", redis=server) as api:
            pk = draw_pairs(api, 512, {"format": "swiss"})
            saves, pages = [], []
            for match in api.matches(pk)[:RESULTS]:
                fault(server)
                started = time.perf_counter()
                assert api.put(match, best_of_three(match))[0] == 200
                saves.append((saved := time.perf_counter()) - started)
                with open_url(f"{api.site.url}/t/{pk}/standings/") as page:
                    page.read()
                pages.append(time.perf_counter() - saved)
            api.caught_up(pk)
        figures = f"a result {max(saves):.2f} s and a page {max(pages):.2f} s"
        yield f"{name}: {figures}, for {MOST_SECONDS}", max(*saves, *pages) <= MOST_SECONDS
