from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.entrants import Entrant
from tournaments.models.ids import RandomIdModel, new_random_seed
from tournaments.models.tournaments import Tournament


class Stage(RandomIdModel):
    """A run of rounds in one format. It is drawn once it has a round."""

    class Format(models.TextChoices):
        KNOCKOUT = "knockout", _("Knockout")
        ROUND_ROBIN = "round-robin", _("Round robin")

    class Seeding(models.TextChoices):
        RANDOM = "random", _("By lot")
        ENTRY_ORDER = "entry-order", _("In the order of the list")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    format = models.CharField(_("format"), max_length=20, choices=Format)
    seeding = models.CharField(_("draw"), max_length=20, choices=Seeding, default="random")
    random_seed = models.PositiveIntegerField(default=new_random_seed)

    # Exactly one of these three gives the length of a match.
    best_of = models.PositiveSmallIntegerField(_("best of"), null=True, blank=True)
    games = models.PositiveSmallIntegerField(_("number of games"), null=True, blank=True)
    target = models.PositiveSmallIntegerField(_("card points to reach"), null=True, blank=True)
    final_best_of = models.PositiveSmallIntegerField(
        _("last rounds: best of"), null=True, blank=True
    )
    final_rounds = models.PositiveSmallIntegerField(_("how many last rounds"), default=1)

    third_place = models.BooleanField(_("Play for third place"), default=False)
    tiebreaks = models.JSONField(_("tie-breaks"), default=list, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_stage_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.number}. {self.format}"

    @property
    def is_bracket(self) -> bool:
        return self.format == self.Format.KNOCKOUT


class Seed(models.Model):
    """A numbered place in a stage. Slots name the number, so its entrant can change."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="seeds")
    number = models.PositiveIntegerField()
    entrant = models.ForeignKey(Entrant, models.RESTRICT, null=True, related_name="seeds")
    group = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "number"], name="one_seed_a_number")
        ]

    def __str__(self) -> str:
        return str(self.number)


class Standings(models.Model):
    """A stage's table, or the overall placings. A cache that the revisions can rebuild."""

    OVERALL = 0

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="standings")
    stage_number = models.PositiveSmallIntegerField()
    rows = models.JSONField(default=list)

    class Meta:
        verbose_name_plural = "standings"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "stage_number"], name="one_table_a_stage")
        ]

    def __str__(self) -> str:
        return f"Standings {self.stage_number} of {self.tournament_id}"
