"""Whether the parts of a tournament's file fit together. None of this needs the database."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from graphlib import CycleError, TopologicalSorter
from math import comb
from typing import Any

from django.utils.translation import gettext as _

from scoring.match import ENDLESS, score_match
from scoring.variants import VARIANTS, HouseRules
from tournaments.archives.format import Json, fault
from tournaments.formats.draws import DrawRequest
from tournaments.formats.registry import FORMATS, draw
from tournaments.formats.round_robin import LARGEST_GROUP
from tournaments.history.selectors import ACTIONS

DETAIL_TEXT = re.compile(r"[\w-]{0,64}")


def check_archive(archive: Json) -> None:
    players = _once("players", (player["id"] for player in archive["players"]))
    entrants = _once("entrants", (entrant["id"] for entrant in archive["entrants"]))
    _once("entrants.lot", (entrant["lot"] for entrant in archive["entrants"]))
    listed = enumerate(archive["entrants"], 1)
    _once("entrants.number", (entrant.get("number", place) for place, entrant in listed))
    members = [(pk, one) for one in archive["entrants"] for pk in one["players"]]
    _once("entrants.players", (pk for pk, one in members if pk not in one["stand_ins"]))
    _once("entrants.players", (f"{pk} {one['id']}" for pk, one in members))
    _known("entrants.players", (pk for pk, _one in members), players)
    matches = [match for stage in archive["stages"] for match in matches_in(stage)]
    match_ids = _once("matches", (match["id"] for match in matches))
    for index, stage in enumerate(archive["stages"]):
        _check_stage(f"stages.{index}", stage, entrants)
    _check_progress(archive)
    for index, revision in enumerate(archive["revisions"]):
        place = f"revisions.{index}"
        _known(place, [revision["match"]], match_ids)
        _known(place, [revision["reporter"]], entrants)
        if revision["match"]:  # else its draw was taken back, and its entrants may be gone
            _known(place, (pk for side in revision["sides"] for pk in side), entrants)
            _known(place, revision["seats"], players)
        _check_sheet(place, revision, archive["settings"].get("variant", "pairs"))
    numbers = range(1, len(archive["revisions"]) + 1)
    _known("matches.result", (match["result"] for match in matches), numbers)
    for index, event in enumerate(archive["history"]):
        place = f"history.{index}"
        _known(place, [event["action"]], ACTIONS)
        _known(place, [event["revision"]], numbers)
        _require(place, all(map(_is_detail, event["details"].values())))


def matches_in(stage: Json) -> list[Json]:
    return [match for drawn in stage["rounds"] for match in drawn["matches"]]


def _check_progress(archive: Json) -> None:
    drawn = [bool(stage["rounds"]) for stage in archive["stages"]]
    _require("stages", drawn == sorted(drawn, reverse=True))
    state = archive["progress"].get("state", "draft")
    if FORMATS[archive["stages"][0]["options"]["format"]].algorithms:  # it opens with a draw
        _require("progress.state", (state == "draft") != drawn[0])
    else:
        _require("progress.state", state != "running" and not drawn[0])


def _check_stage(place: str, stage: Json, entrants: Collection[str]) -> None:
    rounds = [drawn["number"] for drawn in stage["rounds"]]
    _require(f"{place}.rounds", rounds == list(range(1, len(rounds) + 1)))
    seeds = _once(f"{place}.seeds", (seed["number"] for seed in stage["seeds"]))
    _require(f"{place}.seeds", bool(seeds) == bool(rounds))
    seeded = _once(f"{place}.seeds", filter(None, (seed["entrant"] for seed in stage["seeds"])))
    _known(f"{place}.seeds", seeded, entrants)
    placed = _once(f"{place}.places", (pk for sharing in stage["places"] for pk in sharing))
    _known(f"{place}.places", placed, entrants)
    _known(f"{place}.adjustments", (one["entrant"] for one in stage["adjustments"]), entrants)
    listed = [(one["round"], one[side]) for one in stage["calendar"] for side in ("home", "away")]
    _known(f"{place}.calendar", (pk for _round, pk in listed), entrants)
    _require(f"{place}.calendar", len(set(listed)) == len(listed))
    matches = matches_in(stage)
    _once(f"{place}.matches", (match["number"] for match in matches))
    feeders: dict[str, list[str]] = {}
    lineups = FORMATS[stage["options"]["format"]].lineups
    own = {match["id"] for match in matches}
    for match in matches:
        here, slots = f"{place}.matches.{match['id']}", match["slots"]
        feeders[match["id"]] = [slot["source_match"] for slot in slots if slot["source_match"]]
        _known(here, feeders[match["id"]], own)
        _known(here, (slot["seed"] for slot in slots), seeds)
        _known(here, (slot["entrant"] for slot in slots), entrants)
        _require(here, tuple(slot["side"] for slot in slots) in lineups)
        _require(here, all(bool(s["source_match"]) == bool(s["source_place"]) for s in slots))
    try:
        TopologicalSorter(feeders).prepare()
    except CycleError:
        raise fault(place, _("Its matches wait for one another in a circle.")) from None
    _known(f"{place}.draws", _once(f"{place}.draws", (d["round"] for d in stage["draws"])), rounds)
    for index, stored in enumerate(stage["draws"]):
        _check_draw(f"{place}.draws.{index}", stored["request"], stage, entrants)


def _check_draw(place: str, stored: Json, stage: Json, entrants: Collection[str]) -> None:
    request = DrawRequest.from_json(stored)
    field = _once(place, (candidate.entrant for candidate in request.field))
    _known(place, field, entrants)
    _require(place, request.format == stage["options"]["format"])
    _require(place, _is_no_larger(request, len(matches_in(stage))))
    draw(request)  # it must still run, since any visitor can have it replayed


def _is_no_larger(request: DrawRequest, matches: int) -> bool:
    """Whether the file holds what the draw makes, so that a small file asks for no huge draw."""
    format_, entrants = FORMATS[request.format], len(request.field)
    if format_.all_play_all:
        size = entrants // request.groups
        clubs = Counter(one.club for one in request.field if one.club and request.always_apart)
        unplayed = sum(comb(members, 2) for members in clubs.values())
        return size <= LARGEST_GROUP and request.groups * comb(size, 2) - unplayed <= matches
    if "matches_each" in format_.options:
        return request.matches_each < entrants and entrants * request.matches_each // 2 <= matches
    if "stop_at" in format_.options and (left := request.stop_at or 1) >= entrants:
        return False
    if "redraw" in format_.options and request.round > 1:
        return request.later_rounds >= 0 and left << request.later_rounds <= matches
    return True


def _check_sheet(place: str, revision: Json, variant: str) -> None:
    """Check it under the loosest rules, as the tournament's own may have changed since."""
    games, forfeit, sides = revision["games"], revision["forfeit"], len(revision["sides"])
    house = HouseRules(trump_swap=True)
    variants = [VARIANTS[variant]] if revision["match"] else VARIANTS.values()
    scores = (score_match(games, forfeit, one, ENDLESS, house, sides=sides) for one in variants)
    if (games or forfeit) and all(score.problems for score in scores):
        raise fault(place, _("This score sheet breaks the rules of the game."))


def _is_detail(value: object) -> bool:
    """A history entry's details hold ids, codes and numbers, and never free text."""
    items = value if isinstance(value, list) else [value]
    return all(
        item is None or (isinstance(item, int | str) and DETAIL_TEXT.fullmatch(str(item)))
        for item in items
    )


def _once(place: str, values: Iterable[Any]) -> Collection[Any]:
    counts = Counter(values)
    for value, count in counts.items():
        if count > 1:
            raise fault(place, _("“%(value)s” appears more than once.") % {"value": value})
    return counts


def _known(place: str, values: Iterable[Any], known: Collection[Any]) -> None:
    for value in values:
        if value is not None and value not in known:
            raise fault(place, _("It refers to “%(value)s”, which is unknown.") % {"value": value})


def _require(place: str, holds: bool) -> None:
    if not holds:
        raise fault(place, _("This part does not fit the rest of the tournament."))
