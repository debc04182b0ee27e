"""What joins tournaments together: seasons, and heats that lead to a final."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.clubs import NAME_LENGTH, Club, Player
from tournaments.models.ids import RandomIdModel
from tournaments.models.tournaments import Tournament


def usual_placing_points() -> list[int]:
    return [10, 8, 6, 5, 4, 3, 2, 1]


class Season(RandomIdModel):
    """A league over many tournaments. Its table is worked out from their placings when read."""

    class RankedBy(models.TextChoices):
        PLAYER = "player", _("Each player, whoever their partner")
        PAIR = "pair", _("Each pair, when they play together")
        AFFILIATION = "affiliation", _("Each club or district, from all its entrants")

    class AddsUp(models.TextChoices):
        PLACINGS = "placings", _("Points for the place")
        SCORES = "scores", _("The score in the standings, such as victory points")

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    ranked_by = models.CharField(
        _("who collects the points"), max_length=20, choices=RankedBy, default="player"
    )
    adds_up = models.CharField(
        _("what an evening gives"), max_length=20, choices=AddsUp, default="placings"
    )
    placing_points = models.JSONField(
        _("points for each place"), default=usual_placing_points, blank=True
    )
    attendance_points = models.PositiveSmallIntegerField(_("points for taking part"), default=1)
    dropped = models.PositiveSmallIntegerField(_("worst evenings to drop"), default=0)
    best_evenings = models.PositiveSmallIntegerField(_("best evenings that count"), default=0)
    minimum_field = models.PositiveSmallIntegerField(_("fewest entrants"), default=0)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return self.name


class Evening(models.Model):
    """A tournament's place in a season."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="evening"
    )
    season = models.ForeignKey(Season, models.CASCADE, related_name="evenings")
    weight = models.PositiveSmallIntegerField(default=1)  # its points count so many times


class Joker(models.Model):
    """Doubles a player's placing points on one evening."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="jokers")
    player = models.ForeignKey(Player, models.CASCADE, related_name="jokers")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="jokers")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["season", "player"], name="one_joker_a_season")
        ]


class Feeder(RandomIdModel):
    """A heat or a season whose best have been brought into a final."""

    final = models.ForeignKey(Tournament, models.CASCADE, related_name="feeders")
    heat = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="onward")
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="onward")
    places = models.PositiveSmallIntegerField()
    # Who had qualified when the organiser last looked, each as a list of players' ids.
    brought = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(heat=None) ^ Q(season=None), name="a_heat_or_a_season"
            ),
            models.UniqueConstraint(fields=["final", "heat"], name="a_heat_feeds_once"),
            models.UniqueConstraint(fields=["final", "season"], name="a_season_feeds_once"),
        ]

    @property
    def source(self) -> Tournament | Season | None:
        return self.heat or self.season
