"""Stored ratings, as a player reads them."""

from dataclasses import dataclass

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from tournaments.models import Club, Rating, RatingRun
from tournaments.models.ratings import BEHIND
from tournaments.selectors.club.names import name_field
from tournaments.selectors.setup.entrants import Person

SETTLING_MARGIN = 240
STEADY_MARGIN = 160


@dataclass(frozen=True)
class Estimate:
    mean: float
    deviation: float

    @property
    def value(self) -> int:
        return round(self.mean)

    @property
    def margin(self) -> int:
        """Two deviations, to the nearest ten."""
        return round(self.deviation / 5) * 10

    @property
    def low(self) -> int:
        return self.value - self.margin

    @property
    def high(self) -> int:
        return self.value + self.margin

    @property
    def certainty(self) -> str:
        if self.margin <= STEADY_MARGIN:
            return _("Fairly reliable")
        return _("Taking shape") if self.margin <= SETTLING_MARGIN else _("Too early to tell")


@dataclass(frozen=True)
class RatedPlayer:
    player: Person
    rating: Estimate
    matches: int


def club_ratings(club: Club) -> list[RatedPlayer]:
    """Best first."""
    stored = Rating.objects.filter(player__club=club).order_by("-mean", "player")
    return [
        RatedPlayer(Person(pk, name), Estimate(mean, deviation), sum(record))
        for pk, name, mean, deviation, record in stored.values_list(
            "player", f"player__{name_field(club.short_names)}", "mean", "deviation", "record"
        )
    ]


def ratings_pending(club_id: str) -> bool:
    return RatingRun.objects.filter(club=club_id).exclude(wanted=F("stamp")).exists()


def runs_due() -> QuerySet[RatingRun]:
    """Of the clubs that are behind. A rating that failed waits for the next change."""
    behind = RatingRun.objects.filter(BEHIND)
    return behind.exclude(wanted=F("failed_stamp")).order_by("overdue_at")
