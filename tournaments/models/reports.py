"""What phones send. None of it is public, or counts, until it becomes a revision."""

from django.db import models
from django.utils import timezone

from tournaments.models.entrants import Entrant
from tournaments.models.ids import RandomIdModel
from tournaments.models.matches import Match

TOKEN_LENGTH = 64
HIGHEST_NUMBER = 9999  # of a game or a version, as a phone may quote it


class Report(RandomIdModel):
    """A game as one side has sent it, which does not count yet."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="reports")
    # It is valid only at this version of the match, so it lapses if the opponents change.
    version = models.PositiveIntegerField()
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    side = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()  # the game's, from 1
    record = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number", "created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "version", "side", "number"], name="one_report_a_side_and_game"
            )
        ]


class Receipt(models.Model):
    """The token of a request that a phone has sent, so that a repeat of it changes nothing."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    token = models.CharField(max_length=TOKEN_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entrant", "token"], name="one_receipt_a_token")
        ]
