"""Caches that the revisions can rebuild."""

from django.db import models

from tournaments.models.clubs import Club, Player


class RatingRun(models.Model):
    """What a club's ratings were worked out from. They are pending while that has changed."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="+")
    stamp = models.CharField(max_length=32, blank=True)
    failed_stamp = models.CharField(max_length=32, blank=True)

    def __str__(self) -> str:
        return f"Ratings of {self.club_id}"


class Rating(models.Model):
    """A player's `standings.ratings.Career`."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    mean = models.FloatField()
    deviation = models.FloatField()
    record = models.JSONField()  # matches won, drawn and lost
    cappotti_made = models.PositiveIntegerField()
    cappotti_suffered = models.PositiveIntegerField()
    history = models.JSONField()  # a tournament's id, then the mean and deviation after it
    partners = models.JSONField()  # a record for each player's id
    opponents = models.JSONField()

    def __str__(self) -> str:
        return f"Rating of {self.player_id}"
