"""A club's list of tournaments."""

from datetime import timedelta
from typing import Any

from django.db.models import Case, Count, Q, QuerySet, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from tournaments.models import Tournament

STILL_TO_COME = timedelta(hours=12)  # after its hour: an evening often begins late


def in_play_first(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Then those to come, then the finished ones.

    The next leads those to come, and the latest the others. One with no date goes by the day it
    was made, except that among those to come it follows all that have a date ahead.
    """
    kind = Case(
        When(state=Tournament.State.RUNNING, then=0),
        When(state=Tournament.State.DRAFT, then=1),
        default=2,
    )
    ahead = Q(state=Tournament.State.DRAFT, starts_at__gte=timezone.now() - STILL_TO_COME)
    soonest = Case(When(ahead, then="starts_at")).asc(nulls_last=True)
    latest = Coalesce("starts_at", "created_at").desc()
    return tournaments.order_by(kind, soonest, latest, "-created_at", "id")


def with_entrant_counts(page: Any, counted: Q | None = None) -> QuerySet[Tournament]:
    """Takes a slice of `in_play_first`, so that no other tournament's entrants are counted."""
    shown = in_play_first(Tournament.objects.filter(pk__in=page))
    return shown.annotate(
        entrant_count=Count("entrants", filter=counted, distinct=True),
        people_count=Count("entrants__members", filter=counted),
    )
