"""Which tournaments are heats, and what they lead to."""

from collections.abc import Collection

from django.db.models import Max, Q, QuerySet

from tournaments.models import Feeder, Season, Stage, Tournament


def live_feeders() -> QuerySet[Feeder]:
    """Those of which neither end is in the bin."""
    feeders = Feeder.objects.filter(final__deleted_at=None, heat__deleted_at=None)
    return feeders.select_related("final__club", "heat", "season")


def public_feeders(subject: Tournament | Season) -> QuerySet[Feeder]:
    """Its links in either direction, without those to a tournament that is not listed."""
    public, feeders = Tournament.Visibility.PUBLIC, live_feeders()
    if isinstance(subject, Season):
        return feeders.filter(season=subject, final__visibility=public)
    inward = Q(final=subject) & (Q(heat=None) | Q(heat__visibility=public))
    return feeders.filter(inward | Q(heat=subject, final__visibility=public))


def stopped_at(tournaments: Collection[Tournament]) -> dict[str, int]:
    """How many are left, in each of those that end with a knockout that has no final."""
    stages = Stage.objects.filter(tournament__in=[one.pk for one in tournaments])
    last = {stage.tournament_id: stage for stage in stages}
    return {pk: stage.survivors for pk, stage in last.items() if stage.survivors > 1}


def heat_places(tournaments: Collection[Tournament]) -> dict[str, int]:
    """How many go on from each that is a heat: as its final says, or else where it stops."""
    tournaments = [one for one in tournaments if not one.districts_compete]
    links = live_feeders().filter(heat__in=[one.pk for one in tournaments]).order_by()
    return stopped_at(tournaments) | dict(links.values_list("heat").annotate(Max("places")))


def is_a_heat(tournament: Tournament) -> bool:
    return bool(heat_places([tournament]))
