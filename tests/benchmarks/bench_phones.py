"""A new round reaches 256 entrants' phones while the desk saves, beside the first release."""

import asyncio
import gzip
import random
import re
import time
from statistics import median

from tests.benchmarks.comparing import cpu_seconds, measure_both, times_less, within_memory
from tests.benchmarks.crowd import Viewer
from tests.benchmarks.desk import Desk

PHONES = 256
POLL_SECONDS = 5  # POLL_MS in play.js
RETRY_SECONDS = 2  # the Retry-After of a busy site
SAVES = 10
MOST_SLOWING = 5


def run():
    before, after = measure_both(PHONES, _measure)
    for name, figures in [("release", before), ("today", after)]:
        saves = f"{figures['quiet']:.3f} s quiet and {figures['busy']:.3f} s at worst"
        print(f"{name}: every phone has the round after {figures['reached']:.1f} s; a save {saves}")
    yield times_less("server CPU", before["cpu"], after["cpu"], "s", 4)
    slowing = after["busy"] / after["quiet"]
    yield (
        f"the slowest save: {slowing:.1f} times quiet, for {MOST_SLOWING}",
        slowing <= MOST_SLOWING,
    )
    yield within_memory(before["memory"], after["memory"])


def _measure(site, tournament, session):
    desk = Desk(site, tournament, session)
    links = site.query("SELECT id, link_key FROM tournaments_entrant")
    return asyncio.run(_new_round(site, desk, [Phone(site, *link) for link in links]))


async def _new_round(site, desk, phones):
    for phone in phones:
        await phone.load()
    desk.draw()
    tables, rng = desk.tables(), random.Random(1)
    cpu, started = cpu_seconds(site), time.perf_counter()
    saving = asyncio.create_task(asyncio.to_thread(_save, desk, tables[:SAVES]))
    await asyncio.gather(*(phone.poll(rng.random() * POLL_SECONDS) for phone in phones))
    reached, busy = time.perf_counter() - started, max(await saving)
    desk.wait_for_job()
    cpu = cpu_seconds(site) - cpu
    quiet = median(_save(desk, tables[-SAVES:]))
    return {"cpu": cpu, "reached": reached, "busy": busy, "quiet": quiet}


def _save(desk, tables):
    """One game at each table, spread over the time in which the phones poll."""
    times = []
    for match in tables:
        time.sleep(POLL_SECONDS / (SAVES + 1))
        started = time.perf_counter()
        desk.save_game(match, 70)
        times.append(time.perf_counter() - started)
    return times


class Phone:
    def __init__(self, site, entrant, key):
        self.site, self.path, self.cookie = site, f"/play/{entrant}/", f"briscola_link_key={key}"

    async def load(self, query=""):
        viewer = Viewer(self.site.port)
        status, _, body = await viewer.get(self.path + query, cookie=self.cookie)
        viewer.close()
        assert status in (200, 204)
        self.page = gzip.decompress(body).decode() if body else self.page
        return status

    async def poll(self, delay):
        await asyncio.sleep(delay)
        stamp = re.search(r'data-stamp="(.+?)"', self.page)[1]
        while await self.load(f"?seen={stamp}") == 204:
            await asyncio.sleep(RETRY_SECONDS)
        assert re.search(r'<form id="entry"[^>]* data-match="\w+"', self.page)
        if "data-release" in self.page:  # the release's script reloads the page for a new match
            await self.load()
