from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.clubs import NAME_LENGTH
from tournaments.models.entrants import Entrant
from tournaments.models.ids import RandomIdModel
from tournaments.models.tournaments import Tournament

CONTACT_LENGTH = 120


class Registration(RandomIdModel):
    """A sign-up. Its names are only text, and private, until the organiser approves it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        DECLINED = "declined"
        CANCELLED = "cancelled"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="registrations")
    key = models.CharField(max_length=32, unique=True)  # the secret of its status page
    names = models.JSONField()
    team_name = models.CharField(_("team name"), max_length=NAME_LENGTH, blank=True)
    contact = models.CharField(_("contact"), max_length=CONTACT_LENGTH, blank=True)
    state = models.CharField(max_length=20, choices=State, default=State.WAITING)
    # What approval made of it. It is kept while a correction waits to be approved in turn.
    entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="sign_ups")
    player_ids = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "id"]

    def __str__(self) -> str:
        return self.team_name or self.player_names

    @property
    def player_names(self) -> str:
        return " / ".join(self.names)


class PhoneVisit(models.Model):
    """When a phone last opened the trial page. Stored, since web processes share nothing else."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True)
    at = models.DateTimeField()
