from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.formats.matches import Bracket
from tournaments.models.entrants import Entrant
from tournaments.models.ids import RandomIdModel
from tournaments.models.stages import Stage

VENUE_LENGTH = 200


class Round(RandomIdModel):
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="drawn_rounds")
    number = models.PositiveSmallIntegerField()
    starts_at = models.DateTimeField(_("date and time"), null=True, blank=True)
    published = models.BooleanField(default=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "number"], name="one_round_a_number")
        ]


class Match(RandomIdModel):
    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        READY = "ready", _("Ready")
        PLAYING = "playing", _("In play")
        DONE = "done", _("Over")

    class Outcome(models.TextChoices):
        PLAYED = "played", _("Played")
        FORFEIT = "forfeit", _("Forfeit")
        BYE = "bye", _("Bye")
        NOT_NEEDED = "not-needed", _("Not needed")

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="matches")
    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    # Runs through the stage, round by round and top to bottom: "winner of match 12".
    number = models.PositiveIntegerField()
    group = models.PositiveSmallIntegerField(null=True)
    bracket = models.CharField(max_length=20, blank=True, choices=[(b, b) for b in Bracket])
    # Within its bracket: 0 for the last match, 1 for those that feed it, and so on.
    rounds_to_final = models.PositiveSmallIntegerField(null=True)
    side_count = models.PositiveSmallIntegerField(default=2)
    rematch = models.BooleanField(default=False)  # in a format that avoids them
    table = models.PositiveSmallIntegerField(_("table"), null=True, blank=True)
    called_at = models.DateTimeField(null=True)  # when it was last called to its table
    starts_at = models.DateTimeField(_("date and time"), null=True, blank=True)
    to_be_arranged = models.BooleanField(default=False)  # put off, so its date does not hold
    venue = models.CharField(_("venue"), max_length=VENUE_LENGTH, blank=True)

    version = models.PositiveIntegerField(default=1)  # a sheet must quote it
    # The tournament's version when the match last changed in any way that a page shows.
    stamp = models.PositiveBigIntegerField(default=0)
    state = models.CharField(max_length=20, choices=State, default=State.WAITING)
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True)
    # The revision that counts, if any. The fields below are worked out from it, by side.
    result = models.ForeignKey("Revision", models.SET_NULL, null=True, related_name="+")
    places = models.JSONField(default=list)
    games_won = models.JSONField(default=list)
    points = models.JSONField(null=True)
    scores = models.JSONField(null=True)  # chiamata

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "matches"
        indexes = [models.Index(fields=["stage", "state"])]

    @property
    def awaits_a_date(self) -> bool:
        return self.to_be_arranged and self.state != Match.State.DONE

    @property
    def winner(self) -> int | None:
        return int(self.places.index(1)) if self.places.count(1) == 1 else None


class Slot(models.Model):
    """One entrant's place in a match. Slots with the same side play together.

    It is filled from a seed of the stage or from a place in another match; with neither, it is a
    bye. `entrant` and `is_bye` hold the outcome of that: neither is set while it is not known.
    """

    match = models.ForeignKey(Match, models.CASCADE, related_name="slots")
    position = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()

    seed = models.PositiveIntegerField(null=True)
    source_match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    source_place = models.PositiveSmallIntegerField(null=True)

    entrant = models.ForeignKey(Entrant, models.RESTRICT, null=True, related_name="slots")
    is_bye = models.BooleanField(default=False)
    # The match's version when the desk threw away what this entrant's phone had sent.
    dismissed_version = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["position"]


class CalendarMatch(models.Model):
    """A match of a calendar that has not started. From then on the stage's matches hold it."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="calendar")
    round = models.PositiveSmallIntegerField()
    home = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    away = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    starts_at = models.DateTimeField(null=True)
    to_be_arranged = models.BooleanField(default=False)
    venue = models.CharField(max_length=VENUE_LENGTH, blank=True)

    class Meta:
        ordering = ["round", "id"]
        verbose_name_plural = "calendar matches"
