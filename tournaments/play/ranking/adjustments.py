"""Penalties and bonuses that the organiser sets by hand, and taking them back."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.models import Adjustment, Entrant, Stage, User
from tournaments.models.stages import MOST_ADJUSTED
from tournaments.names.printable import printable
from tournaments.play.attendance.services import current
from tournaments.play.matches.seating import settle_correction
from tournaments.play.ranking.affiliations import clubmates
from tournaments.play.ranking.rows import adjustable_stages
from tournaments.web.refusals import Conflict, Refusal, check_fields
from tournaments.web.writing import audit, changing, discard


def adjust(
    entrant: Entrant,
    stage: int,
    points: float,
    reason: str,
    *,
    actor: User | None,
    for_district: bool = False,
    key: str = "",
    confirm: bool | Collection[str] = False,
) -> Adjustment:
    """With a `key`, sending the same adjustment again changes nothing."""
    if not 0 < abs(points) <= MOST_ADJUSTED or round(points, 2) != points:
        message = _("Give a number of points from 0.01 to %(most)d, with at most two decimals.")
        raise Refusal.because("invalid", message % {"most": MOST_ADJUSTED}, field="points")
    with changing(entrant.tournament_id) as tournament:
        entrant = current(entrant)
        chosen = _stage_of_district(entrant) if for_district else _stage(entrant, stage)
        facts = {"stage": chosen, "points": points, "reason": printable(reason)}
        facts["for_district"] = for_district
        if key and (earlier := _within_reach(entrant).filter(key=key, **facts).first()):
            discard()
            return earlier
        adjustment = Adjustment(entrant=entrant, key=key, **facts)
        check_fields(adjustment, "reason", "key")
        adjustment.save()
        action = "district-adjusted" if for_district else "adjusted"
        audit(tournament, actor, action, entrants=[entrant.pk], adjustment=adjustment.pk)
        settle_correction(tournament, confirm)
    return adjustment


def take_back_adjustment(
    entrant: Entrant,
    adjustment: str,
    *,
    actor: User | None,
    confirm: bool | Collection[str] = False,
) -> None:
    """It stays in the history. Asking twice takes it back once."""
    with changing(entrant.tournament_id) as tournament:
        chosen = _within_reach(current(entrant)).filter(pk=printable(adjustment))
        if not chosen.exists():
            message = _("This entrant has no such penalty or bonus.")
            raise Refusal.because("unknown-adjustment", message, field="adjustment")
        if not chosen.filter(taken_back=False).update(taken_back=True):
            discard()
            return
        details = {"entrants": [entrant.pk], "adjustment": chosen.get().pk}
        action = "district-taken-back" if chosen.get().for_district else "adjustment-taken-back"
        audit(tournament, actor, action, None, **details)
        settle_correction(tournament, confirm)


def leave_with_district(entrant: Entrant) -> None:
    """Before an entrant leaves its district, another takes over the district's adjustments.

    The last to leave takes them along, since the district has then only changed its name.
    """
    held = entrant.adjustments.filter(for_district=True)
    if held.exists() and (staying := [pk for pk in clubmates(entrant) if pk != entrant.pk]):
        held.update(entrant=staying[0])


def _within_reach(entrant: Entrant) -> QuerySet[Adjustment]:
    """Its own, and its district's."""
    of_district = Q(for_district=True, entrant__in=clubmates(entrant))
    return Adjustment.objects.filter(Q(entrant=entrant) | of_district)


def _stage_of_district(entrant: Entrant) -> Stage:
    """Its total spans the stages, so they are filed under the first, which is never removed."""
    if not (entrant.tournament.districts_compete and entrant.affiliation):
        message = _("This entrant has no club or district that competes in the tournament.")
        raise Conflict.because("no-district", message)
    return entrant.tournament.stages.get(number=1)


def _stage(entrant: Entrant, number: int) -> Stage:
    stages = {stage.number: stage for stage in entrant.tournament.stages.all()}
    if number not in stages:
        message = _("This tournament has no stage %(number)d.") % {"number": number}
        raise Refusal.because("invalid", message, field="stage")
    if not stages[number].has_table:
        message = _("Stage %(number)d is not ranked by points, so it has none to add or take away.")
        raise Refusal.because("no-table", message % {"number": number}, field="stage")
    if stages[number] not in adjustable_stages(entrant):
        message = _("They are not in stage %(number)d.") % {"number": number}
        raise Conflict.because("not-in-stage", message, field="stage")
    return stages[number]
