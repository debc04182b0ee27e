"""When the last backup was made, and what restoring one must not bring back."""

from django.db import models


class LastBackup(models.Model):
    """One row. It is in the database because several machines may serve one site."""

    made_at = models.DateTimeField()


class Retraction(models.Model):
    """The latest word on something that was hidden or taken away, which outlives a restore.

    It has no foreign key, since its subject may be gone.
    """

    class Kind(models.TextChoices):  # in the order in which a restore repeats them
        ANONYMOUS = "anonymous"  # a player
        SHORT_NAMES = "short-names"  # a club, with a value while they are on
        VISIBILITY = "visibility"  # a tournament, with its visibility
        BINNED = "binned"  # a tournament, with a value while it is in the bin or gone
        PASSWORD = "password"  # a user, with the password's hash
        ROLE = "role"  # a user and a club, with the role if there is one
        KEYS = "keys"  # a user and the club that removed them
        TOKEN = "token"
        INVITATION = "invitation"
        LINK = "link"  # an entrant, with the new key

    id = models.CharField(primary_key=True, max_length=64)  # the kind, a colon and the subject
    value = models.CharField(max_length=128, blank=True)
    times = models.PositiveIntegerField(default=1)  # tells the later of two, whatever the clock

    @property
    def kind(self) -> str:
        return self.id.partition(":")[0]

    @property
    def subject(self) -> str:
        return self.id.partition(":")[2]
