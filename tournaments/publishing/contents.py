"""Which pages a static site has, each with a stamp that changes whenever the page would.

A section's stamp covers all its pages. So one result costs a glance at each tournament's row, and
the few pages that show it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from functools import partial
from inspect import unwrap
from typing import NamedTuple

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import resolve, reverse

from scoring.card_games import CARD_GAMES
from tournaments.counting.tags import rules_page
from tournaments.counting.words import STEPS
from tournaments.models import Club, EntrantPlayer, Evening, Player, Rating, RatingRun, Tournament
from tournaments.play.matches.cards import MatchCard, matches_of
from tournaments.play.matches.stored import shown_cards
from tournaments.ratings.profiles import Outing, Profile, careers, public_players
from tournaments.ratings.views import player_page
from tournaments.results.rounds import draw_in_review, rounds_to_show
from tournaments.results.views import match_page
from tournaments.web.subjects import TournamentStamp, draws_of
from tournaments.web.veils import veiled

STYLES = (
    *("site", "layout", "components", "forms", "results", "old-browsers"),
    *("bracket", "cards", "regulation", "seasons", "sign-ups"),
)
FOLLOW_EVERY_RESULT = ("standings_ties", "standings_embedded", "standings", "names", "matches")
FINISHED = Tournament.State.FINISHED


class Page(NamedTuple):
    address: str
    stamp: object = None
    # A quicker way to what the address's own view would answer. It may decline, with None.
    view: Callable[[HttpRequest], HttpResponse | None] = lambda request: None


class Section(NamedTuple):
    name: str
    stamp: object
    pages: Callable[[], Iterable[Page]]  # those that others link to come first


class TournamentPages:
    """They read their tournament once, and its matches a batch at a time."""

    BATCH = 50

    def __init__(self, tournament: Tournament, ids: list[str]) -> None:
        self._tournament, self._ids = tournament, ids
        self._cards: dict[str, MatchCard] = {}
        self._stamp = TournamentStamp.of(tournament)

    def page(self, name: str, pk: str, *stamp: object) -> Page:
        """For a live page about the tournament, or about one of its rounds or draws."""
        subject = self._tournament if pk == self._tournament.pk else (self._tournament, pk)
        return _page(name, pk, *stamp)._replace(view=partial(self._view, subject))

    def _view(self, subject: object, request: HttpRequest) -> HttpResponse | None:
        route = resolve(request.path)
        more = {name: value for name, value in route.kwargs.items() if name != "pk"}
        return unwrap(route.func)(request, subject, **more) if self._stamp.holds() else None

    def match(self, index: int, request: HttpRequest) -> HttpResponse | None:
        if not self._stamp.holds():  # it may have been hidden, or a name taken out
            return None
        if (pk := self._ids[index]) not in self._cards:
            batch = matches_of(self._tournament).filter(pk__in=self._ids[index:][: self.BATCH])
            self._cards = {card.match.pk: card for card in shown_cards(self._tournament, batch)}
        card = self._cards.get(pk)
        return match_page(request, self._tournament, card) if card else None


class PlayerPages:
    """They read their players in batches, which grow for as long as none is skipped."""

    LARGEST_BATCH = 200

    def __init__(self, club: Club) -> None:
        self._players = public_players().filter(club=club)
        self.ids = list(self._players.values_list("pk", flat=True))
        self._listed = Tournament.objects.listed().filter(club=club).order_by()
        self._read: dict[str, tuple[Player, list[Profile], list[Outing]]] = {}
        self._stamp: object = None
        self._end = 0

    def view(self, index: int, request: HttpRequest) -> HttpResponse | None:
        # A name may have been taken out, or a tournament hidden.
        stamp = list(self._listed.values_list("club__edition").annotate(Count("pk")))
        if stamp != self._stamp or self.ids[index] not in self._read:
            size = 8 * len(self._read) if index == self._end else 0
            self._stamp, self._end = stamp, index + min(size or 1, self.LARGEST_BATCH)
            batch = self._players.filter(pk__in=self.ids[index : self._end])
            self._read = careers(list(batch.select_related("club")))
        if not (found := self._read.get(self.ids[index])):
            return None
        player, shown, played = found
        return player_page(request, player.club, shown, len(played), played.__getitem__)


def tournament_sections(tournament: Tournament) -> list[Section]:
    own = Section(tournament.pk, None, partial(_tournament_pages, tournament.pk))
    return [Section("common", None, _common_pages), own]


def club_sections(club: Club) -> list[Section]:
    """Tonight's first, since a long history takes a while to go up."""
    columns = ("pk", "state", "visibility", "deleted_at", "edition", "version", "synced_version")
    tonight: list[Section] = []
    past: list[Section] = []
    # What the club's own pages show of a tournament, which a result in play does not change.
    # Hidden ones count too: one may have been in sight for just as long as a page took to render.
    outlines = {}
    for pk, state, visibility, binned, edition, version, ranked in club.tournaments.values_list(
        *columns
    ):
        is_listed = visibility == Tournament.Visibility.PUBLIC and not binned
        outlines[pk] = (pk, is_listed, state, edition, state == FINISHED and ranked)
        if is_listed:
            section = Section(pk, (edition, version), partial(_tournament_pages, pk))
            (past if state == FINISHED else tonight).append(section)
    rating = RatingRun.objects.filter(club=club).values_list("wanted", "stamp").first()
    evenings = Evening.objects.filter(season__club=club).values_list("season", "tournament")
    seasons = _grouped(evenings, outlines)
    own = partial(_club_pages, club, outlines, seasons, rating)
    return [
        Section("common", None, _common_pages),
        *tonight,
        Section("club", (club.edition, outlines, seasons, rating), own),
        *past,
    ]


def _common_pages() -> Iterator[Page]:
    yield from (Page(static(f"tournaments/css/{name}.css")) for name in STYLES)
    yield Page(static("tournaments/img/logo.svg"))
    yield from (Page(rules_page(CARD_GAMES[name])) for name in STEPS)


def _tournament_pages(pk: str) -> Iterator[Page]:
    readable = Tournament.objects.readable().select_related("club").prefetch_related("stages")
    tournament = readable.filter(pk=pk).first()
    if tournament is None:
        return
    edition, ranked = tournament.edition, tournament.state == FINISHED and tournament.synced_version
    heading = edition, tournament.state, ranked, tournament.announcement, draw_in_review(tournament)
    latest, dates = (edition, tournament.version), (edition, tournament.times_rescheduled)
    last_change: dict[str, int] = defaultdict(int)  # by round
    columns = ("pk", "round", "stamp", "starts_at", "round__starts_at")
    matches = list(matches_of(tournament).values_list(*columns))
    pages = TournamentPages(veiled(copy(tournament)), [match for match, *_ in matches])
    for index, (match, its_round, stamp, *starts) in enumerate(matches):
        last_change[its_round] = max(last_change[its_round], stamp)
        if any(starts):
            yield _page("match_calendar", match, dates, stamp)
        yield _page("match", match, heading, stamp)._replace(view=partial(pages.match, index))
    if any(any(starts) for _, _, _, *starts in matches):
        for entrant in tournament.entrants.values_list("pk", flat=True):
            yield _page("entrant_calendar", entrant, latest)
    for draw in draws_of(tournament).filter(published=True).values_list("pk", flat=True):
        yield pages.page("draw", draw, heading)
    rounds, shown = rounds_to_show(tournament, None)
    for round_ in rounds:
        if round_.starts_at:
            yield _page("round_calendar", round_.pk, dates)
        if len(shown) < len(rounds):
            yield pages.page(
                "round", round_.pk, heading, dates, len(rounds), last_change[round_.pk]
            )
    if tournament.starts_at:
        yield _page("tournament_calendar", pk, dates)
    if tournament.state == FINISHED:  # not during play, when each result would draw it again
        yield Page(
            reverse("public:tournament_pdf", args=[pk], query={"topic": "standings"}), latest
        )
    yield pages.page("regulation", pk, heading)
    if any(stage.is_bracket for stage in tournament.stages.all()):
        yield pages.page("bracket", pk, latest)
    yield from (pages.page(name, pk, latest) for name in (*FOLLOW_EVERY_RESULT, "tournament"))


def _club_pages(
    club: Club, outlines: Mapping[str, object], seasons: Mapping[str, object], rating: object
) -> Iterator[Page]:
    yield _page("club", club.pk, club.edition, outlines)
    yield from (_page(name, club.pk, club.edition, rating) for name in ("ratings", "honours"))
    for season in club.seasons.values_list("pk", flat=True):
        yield _page("season", season, club.edition, seasons.get(season))
    entries = EntrantPlayer.objects.filter(player__club=club).values_list("player", "tournament")
    outings = _grouped(entries, outlines)
    ratings = defaultdict(list)
    for row in Rating.objects.filter(player__club=club).order_by("game").values():
        ratings[row["player_id"]].append({**row, "id": None})
    players = PlayerPages(club)
    for index, pk in enumerate(players.ids):
        page = _page("player", pk, club.edition, ratings.get(pk), outings.get(pk))
        yield page._replace(view=partial(players.view, index))


def _grouped(
    pairs: Iterable[tuple[str, str]], outlines: Mapping[str, object]
) -> dict[str, list[object]]:
    grouped = defaultdict(list)
    for owner, tournament in sorted(pairs):
        if tournament in outlines:
            grouped[owner].append(outlines[tournament])
    return dict(grouped)


def _page(name: str, pk: str, *stamp: object) -> Page:
    return Page(reverse(f"public:{name}", args=[pk]), stamp)
