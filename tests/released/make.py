"""`python -m tests.released.make CHECKOUT` has the release in CHECKOUT write this folder's data.

The data is from commit f9ce71f and is never written again: it proves that later code opens it.
Each event is there three times: as a draft, half played, and finished.
"""

import json
import lzma
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path

from tests.released.client import Client
from tests.released.events import EVENTS
from tests.servers.processes import Site

FOLDER = Path(__file__).parent
DATABASE, BACKUP = FOLDER / "database.sqlite3.xz", FOLDER / "backup.zip"
RECORD = FOLDER / "record.json.xz"
SEASON = {"name": "Inverno", "placing_points": [9, 5, 2], "attendance_points": 2, "dropped": 1}
days = count(1)


def create(api, name, event):
    starts_at = f"2026-01-{next(days):02}T21:00:00+01:00"
    body = {"name": name, "variant": event.variant, "starts_at": starts_at}
    body |= {"stages": event.stages, **event.details}
    created = api.ok("POST", "tournaments/", body)
    entrants = [entry(event, number) for number in range(event.entrants)]
    api.ok("POST", f"tournaments/{created['id']}/entrants/batch/", {"entrants": entrants})
    return created["id"], {"request": body, "stages": created["stages"]}


def entry(event, number):
    players = [f"Inventato {number * event.team + seat + 1}" for seat in range(event.team)]
    affiliation = "Borgo" if number in (1, 2) else ""
    return {"players": players, "paid": number % 2 == 0, "affiliation": affiliation}


def play_half(api, pk, event):
    """Draw, go through the event's incidents, and stop with a match or a round still to play."""
    path, tournament = f"tournaments/{pk}/", api.advance(pk)
    if tournament["pace"] == "review":
        api.advance(pk)
    ready = api.matches(pk, "ready")
    first, last = ready[0]["sides"][0][0], ready[-1]["sides"][-1][0]
    if "swap" in event.incidents:
        api.ok("POST", path + "swap/", {"first": first, "second": last})
    if "late entry" in event.incidents:
        api.ok("POST", path + "entrants/", entry(event, event.entrants))
    if "missed round" in event.incidents:
        api.ok("POST", f"entrants/{first}/miss-round/", {})
    if "correction" in event.incidents:
        assert api.put(api.matches(pk, "ready")[0], [{"points": [120, 0]}])[0] == 200
        api.play(tournament, next(m for m in api.matches(pk) if m["outcome"] == "played"))
    if "play-off" in event.incidents:
        while ready := api.matches(pk, "ready"):  # each of the three wins once
            order = [entrant["id"] for entrant in api.list(path + "entrants/")]
            home, away = (order.index(side[0]) for side in ready[0]["sides"])
            points = [70, 50] if (away - home) % 3 == 1 else [50, 70]
            assert api.put(ready[0], [{"points": points}])[0] == 200
        (tie,) = api.list(path + "ties/")
        api.ok("POST", path + "ties/settle/", {"entrants": tie["entrants"], "method": "play-off"})
        return
    api.step(pk)
    if "withdrawal" in event.incidents:
        api.ok("POST", f"entrants/{last}/withdraw/", {})
    while not api.matches(pk, "ready"):
        api.step(pk)
    if tournament["stages"][0]["best_of"] == 3:
        assert api.put(api.matches(pk, "ready")[0], [{"winner": 1}])[0] == 200


def site_answers(api, club, season, tournaments):
    """The answers that a database or a backup keeps, and an export does not."""
    lists = ("tournaments", "players", "members", "seasons", "ratings", "honours", "history")
    paths = ["clubs/", f"seasons/{season}/standings/", *(f"clubs/{club}/{x}/" for x in lists)]
    rated = api.list(f"clubs/{club}/ratings/")
    paths += [f"players/{row['player']['id']}/profile/" for row in rated[::4]]
    for one in tournaments.values():
        paths.append(f"tournaments/{one['id']}/season/")
        played = [match for match in one["answers"]["matches/"]["results"] if match["games"]]
        paths += [f"matches/{match['id']}/revisions/" for match in played[:1]]
    return {path: api.get(path) for path in paths}


def record(site):
    api = Client(site, site.token("inventata", "Circolo inventato"))
    club = api.list("clubs/")[0]["id"]
    season = api.ok("POST", f"clubs/{club}/seasons/", SEASON)["id"]
    tournaments = {}
    for name, event in EVENTS.items():
        for state in ("draft", "half played", "finished"):
            pk, creation = create(api, f"{name}, {state}", event)
            api.ok("PUT", f"tournaments/{pk}/season/", {"season": season})
            if state != "draft":
                play_half(api, pk, event)
            if state == "finished":
                api.play_to_the_end(pk)
            export = api.download(f"tournaments/{pk}/archive.json").decode()
            one = {"id": pk, "creation": creation, "export": export, "answers": api.answers(pk)}
            tournaments[f"{name}, {state}"] = one
    answers = site_answers(api, club, season, tournaments)
    save_data(site)

    # What the release makes of the saved data: a draft's first draw, and the others' ending.
    for name, one in tournaments.items():
        (api.advance if name.endswith("draft") else api.play_to_the_end)(one["id"])
        one["outcome"] = api.outcome(one["id"])
    schema = json.loads(api.download("schema/?format=json"))
    return {"token": api.token, "schema": schema, "site": answers, "tournaments": tournaments}


def save_data(site):
    site.run("backup", str(BACKUP))
    BACKUP.chmod(0o644)
    copy = site.folder / "copy.sqlite3"
    with closing(sqlite3.connect(site.data_dir / "briscola.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(copy)])
    DATABASE.write_bytes(lzma.compress(copy.read_bytes()))


def main(checkout):
    with tempfile.TemporaryDirectory() as folder:
        program = [sys.executable, str(checkout / "manage.py")]
        site = Site(Path(folder), program=program, PYTHONPATH=str(checkout))
        where = [sys.executable, "-c", "import tournaments; print(tournaments.__file__)"]
        imported = subprocess.check_output(where, env=site.env, cwd=folder, text=True)
        assert Path(imported.strip()).is_relative_to(checkout), imported
        with site:
            RECORD.write_bytes(lzma.compress(json.dumps(record(site)).encode()))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
