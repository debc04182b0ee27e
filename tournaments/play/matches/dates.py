"""When open matches are to be played, and so whose turn it is."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from enum import IntEnum
from typing import NamedTuple

from django.db.models import Count, Min, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from tournaments.models import Match, Round, Tournament

NO_DATE = datetime.min.replace(tzinfo=UTC)
DATED = Q(starts_at__isnull=False) | Q(round__starts_at__isnull=False) | Q(to_be_arranged=True)


class When(IntEnum):
    """In the order of calling, so that a result nobody has sent in does not hold up tonight."""

    TODAY = 0  # or on no day in particular
    OVERDUE = 1
    LATER = 2
    TO_BE_ARRANGED = 3


class Turn(NamedTuple):
    when: When = When.TODAY
    starts_at: datetime = NO_DATE

    @property
    def is_due(self) -> bool:
        return self.when <= When.OVERDUE


def turn_of(tournament: Tournament, starts_at: datetime | None, to_be_arranged: bool) -> Turn:
    if to_be_arranged:
        return Turn(When.TO_BE_ARRANGED)
    if starts_at is None:
        return Turn()
    day, today = tournament.day_of_play(starts_at), tournament.day_of_play(timezone.now())
    when = When.TODAY if day == today else When.LATER if day > today else When.OVERDUE
    return Turn(when, starts_at)


def turns(tournament: Tournament) -> dict[str, Turn]:
    """Of the open matches. One with no date follows the latest earlier round that has one."""
    rounds = Round.objects.filter(stage__tournament=tournament).annotate(
        first=Min("matches__starts_at"),
        undated=Count("matches", Q(matches__starts_at=None, matches__outcome__in=("", "played"))),
    )
    in_order = rounds.order_by("stage__number", "number")
    starts: dict[str, datetime | None] = {}
    latest = None
    for pk, own, first, undated in in_order.values_list("pk", "starts_at", "first", "undated"):
        starts[pk] = latest = own or (None if undated else first) or latest
    matches = Match.objects.filter(stage__tournament=tournament).exclude(state=Match.State.DONE)
    rows = matches.order_by("stage__number", "number").values_list(
        "pk", "round", Coalesce("starts_at", "round__starts_at"), "to_be_arranged"
    )
    found = {}
    last_hours: dict[date, datetime] = {}
    for pk, round_, own, put_off in rows:
        if (start := own or starts.get(round_)) and not put_off:
            day = tournament.day_of_play(start)
            last_hours[day] = max(start, last_hours.get(day, start))
            start = own or last_hours[day]
        found[pk] = turn_of(tournament, start, put_off)
    return found


def usual_day(tournament: Tournament, moments: Iterable[datetime]) -> date:
    """The day on which most of them fall, and of equals the earliest."""
    days = sorted(map(tournament.day_of_play, moments))
    return max(dict.fromkeys(days), key=days.count)
