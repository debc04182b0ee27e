from django.db import models
from django.db.models import Q
from django.utils import timezone

from tournaments.models.ids import RandomIdModel
from tournaments.models.seasons import Season
from tournaments.models.tournaments import Tournament


class Feeder(RandomIdModel):
    """A heat or a season whose best have been brought into a final."""

    final = models.ForeignKey(Tournament, models.CASCADE, related_name="feeders")
    heat = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="onward")
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="onward")
    places = models.PositiveSmallIntegerField()
    # Who had qualified when the organiser last looked, each as a list of players' ids.
    brought = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(heat=None) ^ Q(season=None), name="a_heat_or_a_season"
            ),
            models.UniqueConstraint(fields=["final", "heat"], name="a_heat_feeds_once"),
            models.UniqueConstraint(fields=["final", "season"], name="a_season_feeds_once"),
        ]

    @property
    def source(self) -> Tournament | Season | None:
        return self.heat or self.season
