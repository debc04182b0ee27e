"""The penalties and bonuses that count, and where one can be given."""

from django.db.models import QuerySet

from tournaments.models import Adjustment, Entrant, Stage, Tournament


def adjustments_in(tournament: Tournament) -> QuerySet[Adjustment]:
    """Oldest first, without those that were taken back."""
    standing = Adjustment.objects.filter(stage__tournament=tournament, taken_back=False)
    return standing.select_related("stage")


def adjustable_stages(entrant: Entrant) -> list[Stage]:
    """Those ranked by points that the entrant is in. The first need not have been drawn."""
    seeded = set(entrant.seeds.values_list("stage__number", flat=True))
    stages = entrant.tournament.stages.filter(number__in={1, *seeded})
    return [stage for stage in stages if stage.has_table]
