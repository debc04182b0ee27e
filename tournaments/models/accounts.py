from collections.abc import Sequence

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from tournaments.models.ids import RandomIdModel


class User(RandomIdModel, AbstractUser):
    """Someone who signs in to run a club. Players need no account."""

    barred_clubs: Sequence[str] = ()  # those of the token that they are using


class ApiToken(RandomIdModel):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    # The clubs that have removed its user since. A new invitation does not give them back to it.
    barred_clubs = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.name


class OneTimeLink(RandomIdModel):
    """A secret address that works once. It is used because a laptop cannot send mail."""

    class Purpose(models.TextChoices):
        SETUP = "setup"
        PASSWORD = "password"
        SIGN_IN = "sign-in"

    purpose = models.CharField(max_length=20, choices=Purpose)
    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    # The owner who asked for it. Nobody, if it came from the command line.
    issued_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    # Of the user's password as it was stored then. Any change of password ends the link.
    password_digest = models.CharField(max_length=64, blank=True)
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)


class LastSubmission(models.Model):
    """The last form that a user sent, by which a double click is known."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64)
    sent_at = models.DateTimeField()
    led_to = models.TextField()  # empty until it has been answered
