"""Caches that the revisions can rebuild."""

from django.db import models
from django.utils import timezone

from tournaments.models.clubs import Club, Player

BEHIND = ~models.Q(wanted=models.F("stamp"))


class RatingRun(models.Model):
    """Whether a club's ratings are behind: they are while `stamp` differs from `wanted`."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="+")
    # Renewed by each change to the club's finished tournaments. The job copies it to `stamp`,
    # or to `failed_stamp` if it raises.
    wanted = models.CharField(max_length=32, blank=True)
    stamp = models.CharField(max_length=32, blank=True)
    failed_stamp = models.CharField(max_length=32, blank=True)
    overdue_at = models.DateTimeField(default=timezone.now)  # until then it is left to a worker

    class Meta:
        indexes = [models.Index(fields=["overdue_at"], condition=BEHIND, name="pending_ratings")]


class Rating(models.Model):
    """A player's `standings.ratings.Career` at one game."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    game = models.TextField()  # see `ratings.games`
    mean = models.FloatField()
    deviation = models.FloatField()
    record = models.JSONField()  # matches won, drawn and lost
    titles = models.PositiveIntegerField(default=0)
    cappotti_made = models.PositiveIntegerField()
    cappotti_suffered = models.PositiveIntegerField()
    history = models.JSONField()  # a tournament's id, then the mean and deviation after it
    partners = models.JSONField()  # a record for each player's id
    opponents = models.JSONField()
