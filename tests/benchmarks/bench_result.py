"""What one saved game costs the server at 512 pairs, beside the first release."""

from urllib.request import Request

from tests.benchmarks.comparing import cpu_seconds, measure_both, times_less, within_memory
from tests.benchmarks.desk import Desk
from tests.servers.processes import open_url

PAGES = ("", "standings/", "matches/", "screen/")
TABLES = 16
MOST_KILOBYTES = 10


def run():
    before, after = measure_both(512, _measure)
    for name, target in [("the match stays open", 8), ("the match ends", 4)]:
        yield times_less(f"CPU when {name}", before[name], after[name], "ms", target)
    figures = f"{before['desk']:.1f} to {after['desk']:.1f} kB"
    yield f"the desk's answer: {figures}, for {MOST_KILOBYTES}", after["desk"] < MOST_KILOBYTES
    yield within_memory(before["memory"], after["memory"])


def _measure(site, tournament, session):
    def read_pages():
        for page in PAGES:
            address = f"{site.url}/t/{tournament}/{page}"
            with open_url(Request(address, headers={"Accept-Encoding": "gzip"})) as answer:
                answer.read()

    desk, figures = Desk(site, tournament, session), {}
    desk.draw()
    read_pages()
    tables = desk.tables()
    for name in ("the match stays open", "the match ends"):
        started = cpu_seconds(site)
        for number, match in enumerate(tables[:: len(tables) // TABLES]):  # all down the table
            desk.save_game(match, 30 + number if number % 2 else 70 + number)
            desk.wait_for_job()
            read_pages()
        figures[name] = 1000 * (cpu_seconds(site) - started) / TABLES

    desk.refresh()
    sizes = []
    for points in (70, 70):
        saved = desk.save_game(tables[1], points)
        desk.wait_for_job()
        sizes.append(len(saved) + len(desk.refresh()))
    return figures | {"desk": max(sizes) / 1000}
