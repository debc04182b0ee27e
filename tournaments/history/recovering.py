"""Facts that a tournament's file, or a database of release 0.2, records in its history alone.

An import and a migration store them in their rows. So this module imports no model, and uses only
the fields that the migration knows.
"""

from collections.abc import Sequence
from typing import Any

from tournaments.formats.registry import FORMATS

ORDERINGS = ("seeded-by-hand", "seeded-by-lot", "seeded-by-rating")

Events = Sequence[tuple[str, Any]]  # each is an action and its details, oldest first


def recover_facts(tournament: Any) -> None:
    telling = (*ORDERINGS, "report-dismissed", "draw", "taken-back", "swapped")
    entries = tournament.audit.filter(action__in=telling).order_by("id")
    events = list(entries.values_list("action", "details"))
    actions = {action for action, _details in events}
    if actions.intersection(ORDERINGS):
        tournament.list_ordered = True
        tournament.save(update_fields=["list_ordered"])
    if "report-dismissed" in actions:
        _recover_dismissals(tournament, events)
    _recover_seed_order(tournament.stages.get(number=1), _swaps_in_first_stage(events))


def _recover_dismissals(tournament: Any, events: Events) -> None:
    senders = {
        (facts.get("stage"), facts.get("number"), facts.get("version")): facts.get("entrants", ())
        for action, facts in events
        if action == "report-dismissed"
    }
    for stage in tournament.stages.all():
        for match in stage.matches.all():
            if entrants := senders.get((stage.number, match.number, match.version)):
                match.slots.filter(entrant__in=entrants).update(dismissed_version=match.version)


def _swaps_in_first_stage(events: Events) -> list[tuple[str, str]]:
    swaps: list[tuple[str, str]] = []
    current = 0  # the stage that was in play
    for event in events:
        match event:
            case "draw", {"stage": int(stage)}:
                current, swaps = stage, [] if stage == 1 else swaps
            case "taken-back", {"stage": int(stage), "number": 1}:
                current = stage - 1
            case "swapped", {"entrants": [one, other]} if current == 1:
                swaps.append((one, other))
    return swaps


def _recover_seed_order(stage: Any, swaps: list[tuple[str, str]]) -> None:
    """Release 0.1 did not store who drew each seed. Where all play all, a swap exchanges two."""
    draw = stage.draws.first() if FORMATS[stage.format].all_play_all else None
    if not draw or "seed_order" in draw.result:
        return
    entrants = list(stage.seeds.values_list("entrant", flat=True))
    for one, other in reversed(swaps):
        entrants = [other if pk == one else one if pk == other else pk for pk in entrants]
    position = {one["entrant"]: index for index, one in enumerate(draw.request["field"])}
    drawn = entrants[: len(position)]
    if position.keys() >= set(drawn):
        draw.result["seed_order"] = [position[pk] for pk in drawn]
        draw.save()
