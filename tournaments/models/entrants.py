"""Who is in a tournament, and the sign-ups and lists that they came from."""

from decimal import Decimal
from typing import Any, Self

from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.clubs import NAME_LENGTH, Club, Player
from tournaments.models.ids import ID_LENGTH, RandomIdModel, new_link_key
from tournaments.models.tournaments import Tournament

CONTACT_LENGTH = 120
EUROS: dict[str, Any] = {"max_digits": 8, "decimal_places": 2}


class Entrant(RandomIdModel):
    """What a tournament ranks: one person, or a fixed team."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    name = models.CharField(_("team name"), max_length=NAME_LENGTH, blank=True)
    # What they are called by in the room. Unlike `position`, seeding does not change it.
    number = models.PositiveSmallIntegerField(_("number"))
    # The order of entry, until the organiser seeds the field.
    position = models.PositiveIntegerField()
    # They owe nothing more, even if `amount_paid` is less than the fee.
    paid = models.BooleanField(_("paid"), default=False)
    amount_paid = models.DecimalField(
        _("amount paid"), null=True, blank=True, validators=[MinValueValidator(0)], **EUROS
    )
    # What they had paid before the tick, and have again if it is taken back.
    part_paid = models.DecimalField(null=True, validators=[MinValueValidator(0)], **EUROS)
    # What its players were let off before they became a team.
    waived = models.DecimalField(default=Decimal(0), validators=[MinValueValidator(0)], **EUROS)
    # For the organisers alone, so it is no part of an entrant's card.
    phone = models.CharField(_("phone"), max_length=CONTACT_LENGTH, blank=True)
    affiliation = models.CharField(_("own club or town"), max_length=NAME_LENGTH, blank=True)
    fixed_table = models.PositiveSmallIntegerField(_("fixed table"), null=True, blank=True)
    checked_in = models.BooleanField(_("here"), default=False)
    # The secret of their link. It is not hashed, since their card must be printable again.
    link_key = models.CharField(max_length=32, unique=True, default=new_link_key)
    # After a renewal a sign-up's status page hides the link, as that page may have leaked too.
    link_renewed = models.BooleanField(default=False, editable=False)
    # The ids of those who were in it before a substitution, for anonymising the team's name.
    former_players = models.JSONField(default=list, editable=False)
    withdrawn = models.BooleanField(default=False)
    # An imported entrant's id before the import, kept because tie-break lots depend on ids.
    original_id = models.CharField(max_length=ID_LENGTH, blank=True, editable=False)

    class Meta:
        ordering = ["position", "id"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_entrant_a_number")
        ]

    def __str__(self) -> str:
        return self.name or self.id


class EntrantPlayer(models.Model):
    # Repeats the entrant's tournament, so that the database itself keeps a player to one entrant.
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="entries")
    position = models.PositiveSmallIntegerField()
    # They have, or had, another entrant as their own. It or this one is out.
    stands_in = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "player"],
                condition=models.Q(stands_in=False),
                name="one_own_entry_a_player",
            )
        ]


class Award(models.Model):
    """A special prize that has been given. It goes by its words, so reordering cannot move it."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="awards")
    prize = models.TextField(max_length=2000)

    class Meta:
        ordering = ["id"]


class MergedEntrant(models.Model):
    """Someone who entered alone and was drawn into a team. Their link leads on to the team's."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    link_key = models.CharField(max_length=32)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="merged")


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


class ListAnswerQuerySet(models.QuerySet["ListAnswer"]):
    def of(self, subject: Tournament | Club) -> Self:
        if isinstance(subject, Tournament):
            return self.filter(tournament=subject)
        return self.filter(club=subject)


class ListAnswer(models.Model):
    """What the organiser said about a row in a list of entrants, or of a club's players."""

    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")
    token = models.CharField(max_length=20)  # a hash of the row, so that no name is stored
    answer = models.CharField(max_length=ID_LENGTH)

    objects = ListAnswerQuerySet.as_manager()
