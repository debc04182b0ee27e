"""A club's list of tournaments, and what tells that its public pages have changed."""

from typing import Any

from django.db.models import (
    Case,
    Count,
    Max,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Sum,
    When,
)
from django.db.models.functions import Concat, JSONArray

from tournaments.models import Club, RatingRun, Tournament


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


def clubs_with_activity() -> QuerySet[Club]:
    """Each with an `activity` that changes whenever its public pages would.

    Finished tournaments are left out: the job that follows a change to one renews `wanted`.
    """
    own, finished = Tournament.objects.filter(club=OuterRef("pk")), Tournament.State.FINISHED
    changing = own.listed().exclude(state=finished) | own.pending().filter(state=finished)
    figures = JSONArray(Count("pk"), Sum("version"), Max("synced_at"))
    totals = changing.order_by().values("club").annotate(figures=figures).values("figures")
    run = RatingRun.objects.filter(club=OuterRef("pk")).values(both=Concat("wanted", "stamp"))
    return Club.objects.annotate(activity=JSONArray("edition", Subquery(run), Subquery(totals)))
