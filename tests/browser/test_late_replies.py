"""What the desk stores does not depend on when the site answers, or on whether it does."""

import random

import pytest
from django.test import Client
from django.urls import reverse

from tests.browser.evening import opened
from tests.browser.slips import random_script
from tests.factories import drawn, make_organiser, playable
from tests.fuzz.depth import DEPTH
from tournaments.play.matches.cards import match_cards
from tournaments.play.matches.sheets import Sheet, score_sheet

POINTS = {"hands_in": "card-points", "tables": 4}
TABLES = {"details": {"tables": 4}, "format": "tables"}


def in_pairs(game, **details):
    return {"variant": "pairs", "details": POINTS | {"game": game} | details}


SHEETS = {
    "games-won": (16, {"details": {"hands_in": "games-won", "tables": 5}}),
    "phone": (28, {"details": {"hands_in": "games-won", "tables": 7}, "format": "swiss"}),
    "card-points": (16, {"details": POINTS}),
    "target": (16, {"details": POINTS, "target": 181}),
    "mixed-games": (16, {"details": POINTS, "game_names": ["tressette", "Briscola"]}),
    "totals": (16, {"details": POINTS, "games": 4, "decided_by": "total"}),
    "tressette": (16, in_pairs("tressette", game_target=21, declarations=True, lowest_wins=True)),
    "sueca": (16, in_pairs("sueca", game_target=4)),
    "burraco": (16, in_pairs("burraco") | {"games": 3, "decided_by": "total"}),
    "three-hand": (18, {**TABLES, "variant": "three-hand"}),
    "chiamata": (30, {**TABLES, "variant": "chiamata", "games": 2}),
}

# Requests and replies are late or lost, and now and then the site fails on an entry.
BAD_WIFI = """(seed) => {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const fetch = window.fetch;
  window.fetch = async (url, options) => {
    const [fate, there, back] = [random(), random() ** 3 * 300, random() ** 3 * 700];
    await wait(there);
    if (fate < 0.04) throw new TypeError("lost on the way there");
    if (fate < 0.1 && options.method === "POST") return new Response("", { status: 500 });
    const response = await fetch(url, options);
    await wait(back);
    if (fate > 0.93) throw new TypeError("lost on the way back");
    return response;
  };
}"""


class Hands:
    """Carries out a script's steps."""

    def __init__(self, page, other_desk, *, patient):
        self.page, self.other_desk, self.patient = page, other_desk, patient
        self.last_tap, self.spot = None, 10

    def play(self, script):
        for action, *arguments in script.steps:
            getattr(self, action)(*arguments)
            if self.patient:
                self.wait_for_the_site()
        self.escape()

    def wait_for_the_site(self):
        on_its_way = "[data-token]:not(:has(button))"
        self.page.wait_for_function(f"() => !document.querySelector('{on_its_way}')")

    def keys(self, text):
        if self.page.evaluate("!document.activeElement.matches('input')"):
            assert self.page.evaluate("matchMedia('(pointer: coarse)').matches")
            self.page.locator("#finder-text").focus()  # a phone has no cursor until it is tapped
        self.page.keyboard.type(text)

    def escape(self):
        self.page.keyboard.press("Escape")

    def tap(self, match_id, side):
        card = self.page.locator(f"#table-{match_id}")
        if self.last_tap == (match_id, side):
            self.page.wait_for_timeout(520)  # or it is a double tap
        if card.is_visible():
            self._press(opened(card).locator(".table-winner").nth(side))
        self.last_tap = match_id, side

    def undo(self):
        self._press(self.page.locator("#last-entry button"))
        self.page.wait_for_timeout(520)

    def _press(self, button):
        # Each lands on another spot than the one before, or the two would be a double tap.
        self.spot = 55 - self.spot
        button.click(position={"x": self.spot, "y": 20})

    def second_desk(self, match_id):
        self.other_desk(match_id)

    def listed(self):
        """The headings under which entries wait for the organiser."""
        self.wait_for_the_site()
        while (again := self.page.locator("#unsaved button[value=again]")).count():
            again.first.press("Space")
            self.wait_for_the_site()
        return " | ".join(self.page.locator("#unsaved h3").all_inner_texts()) + " |"


@pytest.mark.parametrize("seed", range(DEPTH))
@pytest.mark.parametrize("replies", ["prompt", "late"])
@pytest.mark.parametrize("sheet", SHEETS)
def test_every_score_is_stored_or_listed_under_its_own_match(open_desk, club, sheet, replies, seed):
    entrants, options = SHEETS[sheet]
    tournament = drawn(entrants, club=club, **options)
    rng = random.Random(f"{sheet} {seed}")
    matches = {match.pk: match for match in playable(tournament)}
    script = random_script(matches.values(), rng, tapping=0.7 if sheet == "phone" else 0.3)
    phone = {"width": 380, "has_touch": True, "is_mobile": True} if sheet == "phone" else {}
    page = open_desk(tournament, **phone)
    if replies == "late":
        page.evaluate(BAD_WIFI, rng.randrange(10**6, 10**9))
    colleague = Client()
    colleague.force_login(make_organiser(club), backend="django.contrib.auth.backends.ModelBackend")

    def enter_a_forfeit(match_id):
        typed = {"version": matches[match_id].version, "forfeit": "0"}
        assert colleague.post(reverse("organiser:entry", args=[match_id]), typed).status_code == 302

    hands = Hands(page, enter_a_forfeit, patient=replies == "prompt")
    hands.play(script)
    listed = hands.listed()

    for card in match_cards(tournament):
        pk, stored = card.match.pk, list(card.sheet.games)
        if pk in script.spoilt:
            assert (stored, f"{' – '.join(card.side_names)} |" in listed) == ([], True)
        elif pk in script.contested:
            assert (stored, card.sheet.forfeit) == ([], (0,))
        else:
            meant = score_sheet(card.match, Sheet(script.sheets.get(pk, []))).records
            assert stored == list(meant), (card.side_names, listed, script.steps)
