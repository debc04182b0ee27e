"""Every route of the site, and a club in which each of them has something to show."""

import random
import re
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from tests import factories
from tests.scoring.dealer import play_game
from tournaments.accounts import members
from tournaments.accounts import services as accounts
from tournaments.accounts.services import Purpose
from tournaments.bin.services import delete_tournament
from tournaments.counting.friendly import Friendly
from tournaments.models import Draw, Publication, Round, Season, Tournament
from tournaments.phones import services as reports
from tournaments.phones.public_views import COOKIE
from tournaments.seasons.services import set_season
from tournaments.sign_ups import services

AWKWARD_NAMES = [
    "<b>Assi</b>",
    "=1+1",
    "Massimiliano Giovanni Battista Dell'Acqua Buonincontri",
    "Pierfrancescomariadellavalledegliorti",
]

EVENING = datetime(2030, 6, 21, 19, tzinfo=UTC)
GROUPS = [{"format": "round-robin", "groups": 2, "best_of": 1}, {"format": "knockout"}]
OTHER_FORMATS = {
    "groups": (6, "triples", {"stages": GROUPS}),
    "double-knockout": (11, "singles", {"format": "double-knockout"}),
    "baraonda": (11, "pairs", {"format": "baraonda"}),
    "three-hand": (11, "three-hand", {"format": "tables"}),
    "chiamata": (11, "chiamata", {"format": "tables", "tables_of_six": True}),
}

# The API names things in the plural.
PLURALS = {
    "clubs": "club",
    "draws": "d",
    "entrants": "entrant",
    "invitations": "invitation",
    "matches": "m",
    "members": "member",
    "players": "player",
    "registrations": "desk/sign-up",
    "rounds": "r",
    "seasons": "season",
    "tokens": "token",
    "tournaments": "t",
}


@dataclass(frozen=True)
class Route:
    pattern: str  # such as "/desk/t/<slug:pk>/"
    view: object

    @property
    def is_api(self):
        return self.pattern.startswith("/api/")


def all_routes(patterns=None, prefix="/"):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(entry, "url_patterns"):
            yield from all_routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield Route(prefix + str(entry.pattern), entry.callback)


def readable_routes():
    for route in all_routes():
        if not hasattr(route.view, "cls") or hasattr(route.view.cls, "get"):
            yield route


class Showcase:
    """Tournaments in every format and state, and a value for each parameter of each route."""

    def __init__(self, club, organiser):
        self.club = club
        self.running = factories.step(self._tournament(11, "pairs", format="knockout"))
        finished, disputed, begun = factories.playable(self.running)[:3]
        factories.send(finished, play_game("pairs", random.Random(1)), 60)
        factories.send(begun, 70)
        for slot, points in zip(disputed.slots.all(), ([70, 50], [50, 70]), strict=True):
            sending = reports.Sending(slot.entrant, disputed.pk, disputed.version, 1)
            reports.report_game(sending, {"points": points})
        self.match, self.entrant = finished, slot.entrant
        Tournament.objects.filter(pk=self.running.pk).update(starts_at=EVENING)
        Round.objects.filter(pk=finished.round_id).update(starts_at=EVENING)
        # Nothing allows this place, so nothing is written there.
        Publication.objects.create(club=club, kind="folder", folder="/sito", fault="not-allowed")

        self.draft = self._tournament(5, "pairs", format="swiss", details={"registration": True})
        self.sign_up = services.sign_up(self.draft, ["Ada", "Ugo"], contact="555 0100")
        self.colleague = factories.make_organiser(club, role="scorer").memberships.get()
        self.invitation, invitation_key = members.invite(club, role="scorer", actor=organiser)
        accounts.create_token(organiser, AWKWARD_NAMES[0])
        # What stands before a parameter says what kind of thing it is.
        self.values = {
            "c": club.pk,
            "club": club.pk,
            "t": self.running.pk,
            "r": finished.round_id,
            "d": Draw.objects.get(stage=finished.stage).pk,
            "m": finished.pk,
            "entrant": self.entrant.pk,
            "play": self.entrant.pk,
            "player": self.entrant.members.first().player_id,
            "sign-up": self.sign_up.key,
            "desk/sign-up": self.sign_up.pk,
            "friendly": Friendly("singles", "italian", 3, False, ("Ada", "Ugo")).token,
            "login": accounts.create_link(Purpose.SIGN_IN, organiser),
            "password": accounts.create_link(Purpose.PASSWORD, organiser),
            "season": Season.objects.create(club=club, name=AWKWARD_NAMES[0]).pk,
            **dict.fromkeys(["setup", "enter", "proof", "computer/hello"], "spent"),
            "join": invitation_key,
            "invitation": self.invitation.pk,
            "member": self.colleague.pk,
            "token": organiser.tokens.first().pk,
            "rules": "scopa",
            "bin": self._binned().pk,
        }

    def in_format(self, event):
        """One of OTHER_FORMATS: the groups played to the end, any other with one result."""
        size, variant, options = OTHER_FORMATS[event]
        tournament = factories.step(self._tournament(size, variant, **options))
        if event == "groups":
            return factories.finish(tournament, factories.favourite_wins)
        factories.win(factories.playable(tournament)[0])
        return tournament

    def address(self, route, **other_values):
        values = self.values | other_values

        def value(found):
            before = route.pattern[: found.start()].strip("/").split("/")
            return values.get("/".join(before[-2:])) or values[PLURALS.get(before[-1], before[-1])]

        return re.sub(r"<[^>]+>", value, route.pattern)

    def _binned(self):
        tournament = self._tournament(4, "singles")
        delete_tournament(tournament, actor=None)
        return tournament

    def _tournament(self, size, variant, **options):
        names = [*AWKWARD_NAMES, *(f"E{number}" for number in range(len(AWKWARD_NAMES), size))]
        tournament = factories.make_tournament(names, club=self.club, variant=variant, **options)
        tournament.stages.update(random_seed=1)  # the same names at the same tables every time
        return tournament


class Field:
    """A tournament in play. A larger one has more sign-ups, results and reports."""

    def __init__(self, club, size, format_, owner):
        owner.memberships.create(club=club)
        tournament = factories.make_tournament(
            size, club=club, variant="pairs", format=format_, details={"registration": True}
        )
        season, several = Season.objects.create(club=club, name="Inverno"), 2 + size // 128
        with transaction.atomic():  # so that one job catches up with them all
            set_season(tournament, season.pk, actor=None)
            for number in range(several):
                services.sign_up(tournament, [f"Ada {number}", f"Ugo {number}"])
        matches = factories.playable(factories.step(tournament))
        with transaction.atomic():
            for match in matches[:several]:
                factories.send(match, 70, 70)
            for match in matches[-several:]:
                self.entrant = match.slots.first().entrant
                sending = reports.Sending(self.entrant, match.pk, match.version, 1)
                reports.report_game(sending, {"points": [70, 50]})
        # A namesake in both fields, since the search for duplicates saves a query if it finds none.
        player = self.entrant.members.first().player
        club.players.create(name=player.name, folded_name=player.folded_name)
        self.values = {
            "c": club.pk,
            "club": club.pk,
            "t": tournament.pk,
            "r": match.round_id,
            "d": Draw.objects.get(stage=match.stage).pk,
            "m": matches[0].pk,
            "entrant": self.entrant.pk,
            "play": self.entrant.pk,
            "player": player.pk,
            "season": season.pk,
        }

    def reader(self, showcase, owner):
        """A function that gets a route's answer about this field, as its owner and an entrant."""
        client, token = Client(), f"Token {accounts.create_token(owner, 'test')}"
        client.force_login(owner, backend="django.contrib.auth.backends.ModelBackend")
        client.cookies[COOKIE] = self.entrant.link_key

        def read(route):
            key = f"Entrant {self.entrant.link_key}" if "/play/" in route.pattern else token
            address = showcase.address(route, **self.values)
            response = client.get(address, headers={"Authorization": key})
            response.getvalue()  # a stream is made as it is read
            return response

        return read
