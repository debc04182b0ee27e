"""Finds what a public page is about, with its cache stamp, in one query."""

from dataclasses import dataclass, field
from typing import Any, Self

from django.db import Error, connection
from django.db.models import Count, Exists, Max, OuterRef, QuerySet, Subquery, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Concat, JSONArray
from django.shortcuts import get_object_or_404

from tournaments.models import Club, Draw, RatingRun, Round, Tournament
from tournaments.web.live.pages import Subject
from tournaments.web.live.visibility import MembersOnly
from tournaments.web.veils import public_tournament


def find_club(pk: str) -> tuple[Club, str]:
    club = get_object_or_404(clubs_with_activity(), pk=pk)
    return club, repr(club.activity)  # type: ignore[attr-defined]


@dataclass
class TournamentStamp:
    """A tournament's edition and one of its versions, which can be checked very quickly."""

    pk: str
    edition: str
    column: str
    value: int
    outdated: bool = field(default=False, compare=False)

    @classmethod
    def of(cls, tournament: Tournament, column: str = "version") -> Self:
        return cls(tournament.pk, tournament.edition, column, getattr(tournament, column))

    def holds(self) -> bool:
        try:
            self.outdated = self.outdated or not self._is_in_database()
        except Error:
            connection.close()
            return False  # the view then connects again, or says what is wrong
        return not self.outdated

    def _is_in_database(self) -> bool:
        # Raw SQL, since the ORM would take longer than all the rest of the answer.
        table = Tournament._meta.db_table
        sql = f"SELECT 1 FROM {table} WHERE id = %s AND edition = %s AND {self.column} = %s"
        connection.health_check_done = True  # this query is check enough
        with connection.cursor() as cursor:
            cursor.execute(sql, [self.pk, self.edition, self.value])
            return cursor.fetchone() is not None


def find_tournament(pk: str) -> tuple[Tournament, object]:
    tournament = public_tournament(pk=pk)
    return _stamped(tournament, tournament)


def find_ranked_tournament(pk: str) -> tuple[Tournament, object]:
    """For a page that changes only when the standings have been worked out again."""
    tournament = public_tournament(pk=pk)
    return _stamped(tournament, tournament, "synced_version")


def find_match(pk: str) -> tuple[tuple[Tournament, str], object]:
    tournament = public_tournament(stages__matches=pk)
    return _stamped(tournament, (tournament, pk))


def find_round(pk: str) -> tuple[tuple[Tournament, str], object]:
    tournament = public_tournament(stages__drawn_rounds=pk, stages__drawn_rounds__published=True)
    return _stamped(tournament, (tournament, pk))


def find_draw(pk: str) -> tuple[tuple[Tournament, str], object]:
    tournament = public_tournament(stages__draws=pk)
    return _stamped(tournament, (tournament, pk))


def _stamped(
    tournament: Tournament, subject: Subject, column: str = "version"
) -> tuple[Subject, object]:
    stamp = TournamentStamp.of(tournament, column)
    if tournament.visibility == Tournament.Visibility.PRIVATE:
        raise MembersOnly(tournament.club_id, subject, stamp)
    return subject, stamp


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


def draws_of(tournament: Tournament) -> QuerySet[Any]:
    """Oldest first, each with `random_seed` and `published` in place of its bulky request."""
    rounds = Round.objects.filter(stage=OuterRef("stage"), number=OuterRef("round"))
    return (
        Draw.objects.filter(stage__tournament=tournament)
        .select_related("stage")
        .defer("request", "result")
        .annotate(
            random_seed=KT("request__random_seed"), published=Exists(rounds.filter(published=True))
        )
        .order_by("stage__number", "round")
    )
