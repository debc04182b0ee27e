import json
from typing import Any

import orjson
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.formats.format import Format
from tournaments.formats.options import HasOptions
from tournaments.formats.registry import FORMATS
from tournaments.models.entrants import Entrant
from tournaments.models.ids import RandomIdModel, new_random_seed
from tournaments.models.tournaments import Tournament

REASON_LENGTH = 200
MOST_ADJUSTED = 9999


class Stage(RandomIdModel, HasOptions):
    """A run of rounds in one format. It is drawn once it has a round."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    format = models.CharField(max_length=20)
    options = models.JSONField(default=dict)  # each is also an attribute, such as `stage.rounds`
    random_seed = models.PositiveIntegerField(default=new_random_seed)
    decisions = models.JSONField(default=list)  # ties settled by play-off or lot, oldest first
    # Those who had withdrawn when this stage was drawn, and so left their place to the next.
    passed_over = models.JSONField(default=list)
    # In a format without matches: best first, each a list of the entrants who share it.
    places = models.JSONField(default=list)
    # What an earlier release did otherwise, so that a stage played out under it keeps its table
    # until it is corrected: `counts_replays`, and a bracket's options for table points.
    older_rules = models.JSONField(default=dict)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_stage_a_number")
        ]

    @property
    def traits(self) -> Format:
        return FORMATS[self.format]

    @property
    def is_bracket(self) -> bool:
        return self.traits.knocks_out

    @property
    def is_round_by_round(self) -> bool:
        return self.traits.round_by_round or self.redraw

    @property
    def survivors(self) -> int:
        """How many are left when a bracket ends."""
        return self.stop_at or 1

    @property
    def has_table(self) -> bool:
        """Whether it is ranked by points."""
        return self.takes("tiebreaks")

    @property
    def counts_replays(self) -> bool:
        """Whether a game that was replayed adds its card points."""
        return bool(self.older_rules.get("counts_replays"))

    def takes(self, option: str) -> bool:
        """Whether the option means anything in this format."""
        return option in self.traits.options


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


class Adjustment(RandomIdModel):
    """A penalty or a bonus, set by hand, in the score of one entrant or of its district."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="adjustments")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="adjustments")
    # A district is only a name that entrants share, and may be respelt, so one of them holds it.
    for_district = models.BooleanField(default=False)
    points = models.FloatField()
    reason = models.CharField(_("reason"), max_length=REASON_LENGTH)
    taken_back = models.BooleanField(default=False)  # it is kept for the history
    key = models.CharField(max_length=64, blank=True)  # the sender's, to tell a repeat
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "id"]


class Draw(RandomIdModel):
    """All that went into one draw and all that came out, so that anyone can run it again."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="draws")
    round = models.PositiveSmallIntegerField()  # the first that it made
    request = models.JSONField()
    result = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["round"]


class RowsEncoder(json.JSONEncoder):
    """A large table is stored and read after every result, so the faster library does it."""

    def encode(self, o: Any) -> str:
        return orjson.dumps(o).decode()


class RowsDecoder(json.JSONDecoder):
    def decode(self, s: str, *_: Any) -> Any:
        return orjson.loads(s)


class Standings(models.Model):
    """A stage's table, or the overall placings. A cache that the revisions can rebuild."""

    OVERALL = 0

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="standings")
    stage_number = models.PositiveSmallIntegerField()
    rows = models.JSONField(default=list, encoder=RowsEncoder, decoder=RowsDecoder)

    class Meta:
        verbose_name_plural = "standings"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "stage_number"], name="one_table_a_stage")
        ]
