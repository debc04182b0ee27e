from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.accounts import User
from tournaments.models.ids import ID_LENGTH, RandomIdModel, new_id

NAME_LENGTH = 100


class Club(RandomIdModel):
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    time_zone = models.CharField(_("time zone"), max_length=64, default="Europe/Rome")
    short_names = models.BooleanField(_("Show names in public as “Mario R.”"), default=False)
    # Renewed when a name or a season changes, so that the club's cached pages are made again.
    edition = models.CharField(max_length=ID_LENGTH, default=new_id)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Membership(RandomIdModel):
    class Role(models.TextChoices):
        OWNER = "owner", _("Owner")
        ORGANISER = "organiser", _("Organiser")
        SCORER = "scorer", _("Scorer")

    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role, default=Role.OWNER)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "club"], name="one_membership")]


class Player(RandomIdModel):
    """A person, kept from one tournament to the next. Two players may share a name."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="players")
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    # SQLite folds case for ASCII only, so look-ups use this form of the name.
    folded_name = models.TextField(editable=False)
    surname_first = models.BooleanField(
        _("The surname is written first"),
        default=False,
        help_text=_("As in “Rossi Mario”. Short names then hide the right word."),
    )
    # No two players of a club have the same one, so it is stored and not worked out each time.
    short_name = models.TextField(editable=False)
    # From before a correction or a merge. A team may still be called after one of them.
    former_names = models.JSONField(default=list, editable=False)
    note = models.CharField(
        _("note"),
        max_length=NAME_LENGTH,
        blank=True,
        help_text=_("Tells two people with one name apart. Only organisers see it."),
    )
    contact = models.CharField(
        _("contact"), max_length=200, blank=True, help_text=_("Never shown in public.")
    )
    anonymous = models.BooleanField(default=False)

    class Meta:
        ordering = ["name", "id"]
        indexes = [models.Index(fields=["club", "folded_name"])]

    def __str__(self) -> str:
        return self.name


class MergedPlayer(models.Model):
    """A second record of a person, whose id old revisions still hold."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    player = models.ForeignKey(Player, models.CASCADE, related_name="merged")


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
