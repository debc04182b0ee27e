"""A club's list of tournaments."""

from typing import Any

from django.db.models import Case, Count, Q, QuerySet, When

from tournaments.models import Tournament


def in_play_first(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Then those to come, then the finished ones. The newest leads each kind."""
    kind = Case(
        When(state=Tournament.State.RUNNING, then=0),
        When(state=Tournament.State.DRAFT, then=1),
        default=2,
    )
    return tournaments.order_by(kind, "-created_at", "id")


def with_entrant_counts(page: Any, counted: Q | None = None) -> QuerySet[Tournament]:
    """Takes a slice of `in_play_first`, so that no other tournament's entrants are counted."""
    shown = in_play_first(Tournament.objects.filter(pk__in=page))
    return shown.annotate(
        entrant_count=Count("entrants", filter=counted, distinct=True),
        people_count=Count("entrants__members", filter=counted),
    )
