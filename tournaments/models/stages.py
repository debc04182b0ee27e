from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.entrants import Entrant
from tournaments.models.ids import RandomIdModel, new_random_seed
from tournaments.models.tournaments import Tournament


class Stage(RandomIdModel):
    """A run of rounds in one format. It is drawn once it has a round."""

    class Format(models.TextChoices):
        KNOCKOUT = "knockout", _("Knockout")
        DOUBLE_KNOCKOUT = "double-knockout", _("Double knockout")
        ROUND_ROBIN = "round-robin", _("Round robin")
        SWISS = "swiss", _("Swiss")
        BARAONDA = "baraonda", _("Baraonda")
        TABLES = "tables", _("Drawn tables")

    class Ranking(models.TextChoices):
        SCORES = "scores", _("Add up the scores")
        PLACINGS = "placings", _("Points for the place at each table")

    class Seeding(models.TextChoices):
        RANDOM = "random", _("By lot")
        ENTRY_ORDER = "entry-order", _("In the order of the list")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    format = models.CharField(_("format"), max_length=20, choices=Format)
    seeding = models.CharField(_("draw"), max_length=20, choices=Seeding, default="random")
    heads = models.PositiveSmallIntegerField(_("seeded entrants"), default=0)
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
    consolation = models.BooleanField(_("Consolation bracket"), default=False)
    second_final = models.BooleanField(_("Second final"), default=True)
    groups = models.PositiveSmallIntegerField(_("groups"), default=1)
    home_and_away = models.BooleanField(_("Home and away"), default=False)
    tables_of_six = models.BooleanField(_("Tables of six"), default=False)
    # These two follow the size of the field unless they are set; the draw then sets them.
    rounds = models.PositiveSmallIntegerField(_("rounds"), null=True, blank=True)
    qualify = models.PositiveSmallIntegerField(_("how many go through"), null=True, blank=True)
    qualify_extra = models.PositiveSmallIntegerField(_("best runners-up"), default=0)

    ranking = models.CharField(_("ranking"), max_length=20, choices=Ranking, default="scores")
    win_points = models.FloatField(_("points for a win"), default=2)
    draw_points = models.FloatField(_("points for a draw"), default=1)
    # Unless set: a win in a Swiss, and the entrant's own average for sitting out.
    bye_points = models.FloatField(_("points for a bye"), null=True, blank=True)
    tiebreaks = models.JSONField(_("tie-breaks"), default=list, blank=True)
    decisions = models.JSONField(default=list)  # ties settled by play-off or lot, oldest first
    # Those who had withdrawn when this stage was drawn, and so left their place to the next.
    passed_over = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_stage_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.number}. {self.format}"

    @property
    def is_bracket(self) -> bool:
        return self.format in (self.Format.KNOCKOUT, self.Format.DOUBLE_KNOCKOUT)

    @property
    def is_rotation(self) -> bool:
        return self.format in (self.Format.BARAONDA, self.Format.TABLES)

    @property
    def is_round_by_round(self) -> bool:
        return self.is_rotation or self.format == self.Format.SWISS


class Seed(models.Model):
    """A numbered place in a stage. Slots name the number, so its entrant can change."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="seeds")
    number = models.PositiveIntegerField()
    entrant = models.ForeignKey(Entrant, models.RESTRICT, null=True, related_name="seeds")
    group = models.PositiveSmallIntegerField(null=True)
    # The place in the stage before that this seed stands for.
    from_group = models.PositiveSmallIntegerField(null=True)
    from_position = models.PositiveIntegerField(null=True)
    missed_rounds = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "number"], name="one_seed_a_number")
        ]

    def __str__(self) -> str:
        return str(self.number)


class Draw(RandomIdModel):
    """All that went into one draw and all that came out, so that anyone can run it again."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="draws")
    round = models.PositiveSmallIntegerField()  # the first that it made
    request = models.JSONField()
    result = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["round"]

    def __str__(self) -> str:
        return f"Draw of round {self.round}"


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
