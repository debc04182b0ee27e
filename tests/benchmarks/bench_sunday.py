"""512 pairs play a whole Swiss and then a knockout through the API, watched by 1,000 phones."""

import asyncio
import gzip
import random
import re
import resource
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.comparing import first_release, peak_megabytes, times_less, within_memory
from tests.benchmarks.crowd import Viewer
from tests.benchmarks.events import best_of_three, draw_pairs, p95, running_site
from tests.servers.processes import ROOT

PAIRS, VIEWERS, WRITERS = 512, 1000, 4
STAGES = [{"format": "swiss", "qualify": PAIRS}, {"format": "knockout"}]
PAGES = ("", "standings/", "matches/")
POLL_SECONDS = 5  # POLL_MS in live.js, with the same jitter
WATCH_SECONDS = 0.1
GIVE_UP_SECONDS = 1800


def run():
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4 * VIEWERS, most_files), most_files))
    delays, memory = {}, {}
    with first_release() as release:
        for name, set_up, source in [
            ("release", "embedded", release),
            ("embedded", "embedded", ROOT),
            ("full", "full", ROOT),
        ]:
            with running_site(set_up, 1 if set_up == "embedded" else 2, source=source) as api:
                delays[name] = yield from Sunday(api).report(name)
                memory[name] = peak_megabytes(api.site)
    yield times_less("until a result shows", delays["release"], delays["embedded"], "s", 5)
    yield within_memory(memory["release"], memory["embedded"])


class Sunday:
    def __init__(self, api):
        self.api, self.pk = api, draw_pairs(api, PAIRS, *STAGES)
        self.sent, self.saved_at, self.shown_at = {}, {}, {}
        self.saving, self.polling, self.answers = [], [], Counter()
        self.started, self.over = time.perf_counter(), False

    def report(self, set_up):
        asyncio.run(self.play_and_watch())
        minutes = (time.perf_counter() - self.started) / 60
        delays = [max(self.shown_at[pk] - at, 0) for pk, at in self.saved_at.items()]
        print(f"{set_up}: {len(self.sent)} results in {minutes:.1f} min; {dict(self.answers)}")
        print(
            f"  95th percentile: saving {p95(self.saving):.2f} s, a poll {p95(self.polling):.2f} s,"
        )
        print(f"  until the tournament's page shows a result {p95(delays):.2f} s")

        errors = sum(n for answer, n in self.answers.items() if answer not in (200, 204, 304))
        stored = {match["id"]: match["games"] for match in self.matches() if match["games"]}
        ((revisions,),) = self.api.site.query("select count(*) from tournaments_revision")
        yield f"{set_up}: {errors} errors", errors == 0
        yield f"{set_up}: each result stored once", (stored, revisions) == (self.sent, len(stored))
        return p95(delays)

    async def play_and_watch(self):
        crowd = [asyncio.create_task(self.poll(n)) for n in range(VIEWERS)]
        crowd.append(asyncio.create_task(self.watch()))
        try:
            await asyncio.wait_for(asyncio.to_thread(self.play), GIVE_UP_SECONDS)
        finally:
            self.over = True
            await asyncio.gather(*crowd)

    def play(self):
        with ThreadPoolExecutor(WRITERS) as desks:
            while not self.over and self.api.caught_up(self.pk)["state"] != "finished":
                ready = [match for match in self.matches() if match["state"] == "ready"]
                list(desks.map(self.save, ready))
                if not ready:
                    self.api.advance(self.pk)

    def matches(self):
        pages = [{"next": f"/api/v1/tournaments/{self.pk}/matches/", "results": []}]
        while pages[-1]["next"]:
            pages.append(self.api.ok("GET", pages[-1]["next"].partition("/api/v1/")[2]))
        return [match for page in pages for match in page["results"]]

    def save(self, match):
        games, started = best_of_three(match), time.perf_counter()
        status, _ = self.api.put(match, games)
        self.saved_at[match["id"]] = now = time.perf_counter()
        self.sent[match["id"]] = games
        self.saving.append(now - started)
        self.answers[status] += 1

    async def poll(self, number):
        rng, viewer, etag = random.Random(number), Viewer(self.api.site.port), None
        await asyncio.sleep(rng.random() * POLL_SECONDS)
        while not self.over:
            started = time.perf_counter()
            try:
                status, etag, _ = await viewer.poll(f"/t/{self.pk}/{PAGES[number % 3]}", etag)
            except (OSError, asyncio.IncompleteReadError) as error:
                status, viewer = repr(error), Viewer(self.api.site.port)
            self.polling.append(time.perf_counter() - started)
            self.answers[status] += 1
            await asyncio.sleep(POLL_SECONDS * rng.uniform(0.8, 1.2))
        viewer.close()

    async def watch(self):
        """A result shows when its match is no longer at a table on the tournament's page."""
        viewer, etag, at_tables = Viewer(self.api.site.port), None, set()
        deadline = self.started + GIVE_UP_SECONDS
        while not self.over or self.saved_at.keys() - self.shown_at.keys():
            assert time.perf_counter() < deadline, "a result never reached the page"
            saved = list(self.saved_at)
            status, etag, body = await viewer.get(f"/t/{self.pk}/", etag)
            if status == 200:
                page = gzip.decompress(body).decode()
                at_tables = set(re.findall(r'match--(?:ready|playing)" id="match-(\w+)"', page))
            for pk in set(saved) - at_tables:
                self.shown_at.setdefault(pk, time.perf_counter())
            await asyncio.sleep(WATCH_SECONDS)
        viewer.close()
