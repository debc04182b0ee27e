"""Append-only records. They hold ids, never names, so renaming a person rewrites none of them."""

from django.db import models
from django.utils import timezone

from tournaments.models.accounts import User
from tournaments.models.clubs import Club
from tournaments.models.entrants import Entrant
from tournaments.models.matches import Match
from tournaments.models.tournaments import Tournament


class Revision(models.Model):
    """A match's whole score sheet as it stood at one moment."""

    class Kind(models.TextChoices):
        ENTERED = "entered"
        WALKOVER = "walkover"  # a forfeit that follows from a withdrawal
        VOIDED = "voided"  # the entrants of the sheet before it no longer fill the slots

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="revisions")
    # Outlives its match when a draw is taken back.
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="revisions")
    version = models.PositiveIntegerField()  # the match's, once this was stored
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.ENTERED)
    games = models.JSONField(default=list)
    forfeit = models.JSONField(default=list)
    time_called = models.BooleanField(default=False)
    sides = models.JSONField()  # for each side, its entrants' ids
    seats = models.JSONField(default=list)  # for each seat, its player's id
    # Set when it came from a phone. There is then an author only if an organiser accepted it.
    reporter = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]


class AuditEntry(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="audit")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="audit")
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    action = models.CharField(max_length=40)
    details = models.JSONField(default=dict)
    revision = models.ForeignKey(Revision, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "audit entries"
