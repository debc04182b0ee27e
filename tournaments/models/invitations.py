from django.db import models

from tournaments.models.accounts import User
from tournaments.models.clubs import NAME_LENGTH, Club, Membership
from tournaments.models.ids import RandomIdModel


class Invitation(RandomIdModel):
    """A link that makes whoever accepts it a member. Accepting or revoking it deletes it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=20, choices=Membership.Role)
    note = models.CharField(max_length=NAME_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    issued_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["expires_at", "id"]
