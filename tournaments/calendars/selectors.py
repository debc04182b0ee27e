"""A stage's calendar, before and after it has started."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from tournaments.formats import calendar
from tournaments.formats.calendar import Appointment
from tournaments.models import Slot, Stage, Tournament
from tournaments.play.entrant_cards import EntrantCard, entrant_cards
from tournaments.play.matches.dates import NO_DATE
from tournaments.web.refusals import Reason
from tournaments.web.veils import as_shown


@dataclass(frozen=True)
class CalendarRound:
    number: int
    matches: list[tuple[Appointment, list[EntrantCard]]]

    @property
    def by_the_hour(self) -> list[tuple[Appointment, list[EntrantCard]]]:
        return sorted(
            self.matches,
            key=lambda one: (
                one[0].to_be_arranged,
                not one[0].starts_at,
                one[0].starts_at or NO_DATE,
            ),
        )


def calendar_stages(tournament: Tournament) -> list[Stage]:
    return [stage for stage in tournament.stages.all() if stage.traits is calendar.FORMAT]


def calendar_of(stage: Stage) -> list[Appointment]:
    """In playing order."""
    return list(appointments_by_match(stage).values()) or [
        Appointment(
            one.round, (one.home_id, one.away_id), one.starts_at, one.venue, one.to_be_arranged
        )
        for one in stage.calendar.all()
    ]


def appointments_by_match(stage: Stage) -> dict[str, Appointment]:
    """Those of a calendar that has started."""
    sides = defaultdict(list)
    for match, entrant in Slot.objects.filter(match__stage=stage).values_list("match", "entrant"):
        sides[match].append(entrant)
    rows = stage.matches.values_list(
        "pk", "round__number", Coalesce("starts_at", "round__starts_at"), "venue", "to_be_arranged"
    )
    return {
        pk: Appointment(number, tuple(sides[pk]), None if put_off else starts_at, venue, put_off)
        for pk, number, starts_at, venue, put_off in rows
        if all(sides[pk])  # a qualifier who has withdrawn may leave a seed empty
    }


def calendar_rounds(tournament: Tournament, calendar: Sequence[Appointment]) -> list[CalendarRound]:
    cards = entrant_cards(tournament)
    shown = (replace(one, venue=as_shown(tournament, one.venue, one.sides)) for one in calendar)
    return [
        CalendarRound(number, [(one, [cards[pk] for pk in one.sides]) for one in own])
        for number, own in groupby(shown, lambda one: one.round)
    ]


def calendar_blockers(stage: Stage, field: Collection[str | None]) -> list[Reason]:
    """Why the calendar cannot start with these entrants."""
    calendar = calendar_of(stage)
    if not calendar:
        return [Reason("no-calendar", _("Write the calendar: who meets whom in each round."))]
    if absent := {pk for one in calendar for pk in one.sides}.difference(field):
        names = ", ".join(card.name for card in entrant_cards(stage.tournament, absent).values())
        message = _("In the calendar, but not playing in this stage: %(names)s.")
        return [Reason("calendar-outdated", message % {"names": names})]
    return empty_rounds(calendar)  # removing an entrant removes their matches


def empty_rounds(calendar: Sequence[Appointment]) -> list[Reason]:
    numbers = {one.round for one in calendar}
    missing = min(set(range(1, len(numbers) + 1)) - numbers, default=0)
    message = _("Round %(number)d has no match. Number the rounds from 1, and skip none.")
    return [Reason("empty-round", message % {"number": missing})] if missing else []
