from django.db import models

from tournaments.models.entrants import Entrant
from tournaments.models.matches import VENUE_LENGTH
from tournaments.models.stages import Stage


class CalendarMatch(models.Model):
    """A match of a calendar that has not started. From then on the stage's matches hold it."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="calendar")
    round = models.PositiveSmallIntegerField()
    home = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    away = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    starts_at = models.DateTimeField(null=True)
    venue = models.CharField(max_length=VENUE_LENGTH, blank=True)

    class Meta:
        ordering = ["round", "id"]
        verbose_name_plural = "calendar matches"
