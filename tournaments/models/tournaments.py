from datetime import date, datetime, timedelta
from typing import Any, Self
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from scoring.card_games import BRISCOLA, CARD_GAMES, OTHER, CardGame
from scoring.records import LONGEST_NAME
from tournaments.formats.options import HasOptions
from tournaments.formats.sheets import SHEETS, HandIn, SheetKind
from tournaments.models.accounts import User
from tournaments.models.clubs import NAME_LENGTH, Club
from tournaments.models.ids import ID_LENGTH, RandomIdModel, new_id

# What an organiser sets. The API takes these, and exports and next week's tournament copy them.
DAY_BEGINS = timedelta(hours=5)
DETAILS = (
    *("name", "variant", "starts_at", "time_zone", "venue", "prizes", "signals", "direction"),
    *("pack", "patta", "trump_swap", "other_rules", "bid_multipliers", "cappotto_multiplier"),
    *("tables", "pace", "reporting", "registration", "entrant_cap", "announcement", "visibility"),
    *("hands_in", "all_pass", "fee", "fee_per_player", "place_prizes", "districts_compete"),
    *("game", "game_name", "game_target", "lowest_wins", "declarations", "napola"),
    *("description", "contact", "closes_at"),
)
MOST_PRIZES, LONGEST_PRIZE = 64, 120
HIGHEST_TARGET = 99_999
PENDING = models.Q(ranking_version__gt=models.F("synced_version"))


def game_titles() -> dict[str, Any]:
    """A game has the same name in every language."""
    return {name: name.capitalize() for name in CARD_GAMES} | {OTHER.name: _("Another game")}


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def live(self) -> Self:
        """Those that are not in the bin."""
        return self.filter(deleted_at=None)

    def binned(self) -> Self:
        return self.exclude(deleted_at=None).order_by("-deleted_at", "id")

    def pending(self) -> Self:
        return self.filter(PENDING)

    def in_public(self) -> Self:
        """Each carries its club's choice of short names, which `entrant_cards` obeys."""
        return self.live().annotate(short_names=models.F("club__short_names"))

    def readable(self) -> Self:
        """Those that anyone with the address may read."""
        return self.in_public().exclude(visibility="private")

    def listed(self) -> Self:
        """Those that a club's public page lists."""
        return self.readable().filter(visibility="public")

    def once_each(self) -> Self:
        """Of several copies of one tournament, the one that the club had first."""
        origin, arrival = models.OuterRef("origin"), models.OuterRef("arrival")
        earlier = self.filter(models.Q(pk=origin) | models.Q(origin=origin, arrival__lt=arrival))
        return self.filter(models.Q(origin="") | ~models.Exists(earlier))


class Tournament(RandomIdModel):
    class Variant(models.TextChoices):
        SINGLES = "singles", _("Singles")
        PAIRS = "pairs", _("Pairs")
        TRIPLES = "triples", _("Triples")
        THREE_HAND = "three-hand", _("Three-hand")
        CHIAMATA = "chiamata", _("Chiamata")

    class Pace(models.TextChoices):
        BUTTON = "button", _("I start each round")
        REVIEW = "review", _("I check each draw before it is published")
        AUTOMATIC = "automatic", _("Rounds follow by themselves")

    class Reporting(models.TextChoices):
        OFF = "off", _("Only the desk enters scores")
        CONFIRMED = "confirmed", _("Players enter scores, and an opponent confirms them")
        TRUSTED = "trusted", _("Players enter scores, and they count at once")

    class HandsIn(models.TextChoices):
        GAMES_WON = "games-won", _("Games won, such as 2-1")
        CARD_POINTS = "card-points", _("Each game's card points")
        FREE_SCORES = "free-scores", _("Each game's score, in marks or at another card game")

    class Visibility(models.TextChoices):
        PUBLIC = "public", _("Public: listed on the club's page")
        UNLISTED = "unlisted", _("Unlisted: only for those who have its address")
        PRIVATE = "private", _("Private: only for the club's members")

    class State(models.TextChoices):
        DRAFT = "draft", _("Taking entries")
        RUNNING = "running", _("In play")
        FINISHED = "finished", _("Finished")

    class Signals(models.TextChoices):
        ALLOWED = "allowed", _("Talk and signals are allowed")
        LIMITED = "limited", _("Signals only, no talk")
        BANNED = "banned", _("No talk and no signals")

    class Direction(models.TextChoices):
        ANTICLOCKWISE = "anticlockwise", _("Anticlockwise")
        CLOCKWISE = "clockwise", _("Clockwise")

    class Pack(models.TextChoices):
        ITALIAN = "italian", _("Italian cards")
        FRENCH = "french", _("French cards")

    class Patta(models.TextChoices):
        REPLAYED = "replayed", _("A 60-60 is replayed")
        STANDS = "stands", _("A 60-60 stands as a drawn game")

    class AllPass(models.TextChoices):
        REDEALT = "redealt", _("If all pass, the cards are dealt again")
        DOUBLED = "doubled", _("If all pass, the cards are dealt again and that deal counts double")
        COUNTED = "counted", _("If all pass, the deal counts, at 0 for everyone")

    club = models.ForeignKey(Club, models.CASCADE, related_name="tournaments")
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    game = models.CharField(_("game"), max_length=20, choices=game_titles, default=BRISCOLA.name)
    game_name = models.CharField(_("name of the game"), max_length=LONGEST_NAME, blank=True)
    variant = models.CharField(_("played in"), max_length=20, choices=Variant, default="pairs")
    starts_at = models.DateTimeField(_("date and time"), null=True, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=64, default="Europe/Rome")
    venue = models.CharField(_("venue"), max_length=200, blank=True)
    description = models.TextField(_("description"), max_length=1000, blank=True)
    contact = models.CharField(_("contact for entries"), max_length=200, blank=True)
    closes_at = models.DateTimeField(_("entries close"), null=True, blank=True)
    # In euros. 0 means that entry is free, and None that nothing is said.
    fee = models.DecimalField(
        _("entry fee"),
        max_digits=6,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
    )
    fee_per_player = models.BooleanField(_("The fee is for each player"), default=False)
    # One text for each place, from the first. Some may be shares of the takings, such as "50%".
    place_prizes = models.JSONField(_("prizes by place"), default=list, blank=True)
    districts_compete = models.BooleanField(_("A club or district wins"), default=False)
    prizes = models.TextField(_("special prizes"), max_length=2000, blank=True)

    hands_in = models.CharField(
        _("what the tables hand in"), max_length=20, choices=HandsIn, default="card-points"
    )
    signals = models.CharField(_("signals"), max_length=20, choices=Signals, default="allowed")
    direction = models.CharField(
        _("direction of play"), max_length=20, choices=Direction, default="anticlockwise"
    )
    pack = models.CharField(_("pack"), max_length=20, choices=Pack, default="italian")
    patta = models.CharField(_("patta"), max_length=20, choices=Patta, default="replayed")
    trump_swap = models.BooleanField(
        _("The 2 or 7 of trumps may be swapped for the face-up card"), default=False
    )
    game_target = models.PositiveIntegerField(
        _("score that ends a game"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(HIGHEST_TARGET)],
    )
    lowest_wins = models.BooleanField(_("The lower score wins"), default=False)
    declarations = models.BooleanField(_("Declarations (accuse) count"), default=True)
    napola = models.BooleanField(_("The napola counts"), default=False)
    other_rules = models.TextField(_("other house rules"), max_length=2000, blank=True)
    # Chiamata. Each pair is a bid and the factor that applies from that bid up.
    bid_multipliers = models.JSONField(_("multipliers for high bids"), default=list, blank=True)
    cappotto_multiplier = models.PositiveSmallIntegerField(
        _("multiplier for a cappotto"), default=1
    )
    all_pass = models.CharField(
        _("a deal on which all pass"), max_length=20, choices=AllPass, default="redealt"
    )

    tables = models.PositiveSmallIntegerField(_("tables in the room"), null=True, blank=True)
    pace = models.CharField(_("new rounds"), max_length=20, choices=Pace, default="button")
    # A round was taken back, so the next waits for the organiser whatever the pace.
    held = models.BooleanField(default=False)
    # Its entrants were put in order: by hand, by lot or by rating.
    list_ordered = models.BooleanField(default=False)
    # A phone's calendar replaces an entry only with one that has a higher count.
    times_rescheduled = models.PositiveIntegerField(default=0)

    reporting = models.CharField(
        _("scores from phones"), max_length=20, choices=Reporting, default="confirmed"
    )
    registration = models.BooleanField(_("People can sign up on the public page"), default=False)
    entrant_cap = models.PositiveSmallIntegerField(_("most entrants"), null=True, blank=True)
    announcement = models.CharField(_("announcement"), max_length=200, blank=True)
    clock_ends_at = models.DateTimeField(null=True)
    # The id of the round that the clock is timing, or last timed. It may have been taken back.
    clock_round = models.CharField(max_length=ID_LENGTH, blank=True, editable=False)
    visibility = models.CharField(
        _("who can see it"), max_length=20, choices=Visibility, default="public"
    )
    deleted_at = models.DateTimeField(null=True)

    state = models.CharField(max_length=20, choices=State, default=State.DRAFT)
    step = models.PositiveIntegerField(default=0)
    # One more than `step` while a requested step waits for its job.
    requested_step = models.PositiveIntegerField(default=0)
    requested_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # Every write adds one to `version`. A write that can move a ranking or free a table copies it
    # to `ranking_version`, and the job that catches up copies it to `synced_version`.
    version = models.PositiveBigIntegerField(default=0)
    ranking_version = models.PositiveBigIntegerField(default=0)
    synced_version = models.PositiveBigIntegerField(default=0)
    # Renewed by a write that may change how any match looks, such as a new name. It is random
    # because a restore takes the versions back to values that caches have seen before.
    edition = models.CharField(max_length=ID_LENGTH, default=new_id)
    # It has been finished, and a correction put it back in play.
    reopened = models.BooleanField(default=False)
    # For an import of what the club had already: the id that the first of them has, or had.
    origin = models.CharField(max_length=ID_LENGTH, blank=True)
    arrival = models.PositiveIntegerField(default=0)  # which copy it is, from 1
    job_problems = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)
    # When the oldest change that the job has not yet seen was made.
    pending_since = models.DateTimeField(default=timezone.now)
    synced_at = models.DateTimeField(default=timezone.now)

    short_names = False  # set by `in_public()`

    objects = TournamentQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "id"]
        indexes = [models.Index(fields=["pending_since"], condition=PENDING, name="pending_jobs")]

    def __str__(self) -> str:
        return self.name

    def day_of_play(self, moment: datetime) -> date:
        """An evening that runs past midnight is still the same day."""
        return (moment.astimezone(self.zone) - DAY_BEGINS).date()

    @property
    def pending(self) -> bool:
        return self.ranking_version > self.synced_version

    @property
    def is_past_closing(self) -> bool:
        return self.closes_at is not None and self.closes_at <= timezone.now()

    @property
    def is_open_to_entries(self) -> bool:
        """To the public's. The organiser can add an entrant at any time."""
        return self.state == self.State.DRAFT and not self.is_past_closing

    @property
    def special_prizes(self) -> list[str]:
        """Each line of `prizes` is one."""
        return [" ".join(line.split()) for line in self.prizes.splitlines() if line.strip()]

    @property
    def state_title(self) -> str:
        is_closed = self.state == self.State.DRAFT and self.is_past_closing
        return str(_("Entries closed")) if is_closed else self.get_state_display()

    @property
    def sheet_kind(self) -> SheetKind:
        return SHEETS[self.variant]

    @property
    def card_game(self) -> CardGame:
        return CARD_GAMES[self.game]

    @property
    def game_title(self) -> str:
        return self.game_name if self.card_game is OTHER else self.game.capitalize()

    def has_table(self, number: int | None) -> bool:
        """Whether the room has a table of that number."""
        return number is not None and number <= (self.tables or number)

    def hand_in(self, stage: HasOptions) -> HandIn:
        """A stage that needs points asks for them, whatever the setting."""
        game, kind = self.card_game, self.hands_in
        adds_up = bool(stage.target) or stage.decided_by == "total"
        if "hands_in" not in self.sheet_kind.settings or game.usual_deals:
            kind = self.HandsIn.CARD_POINTS
        elif (adds_up or stage.rank_by not in ("results", "games-won")) and (
            game is BRISCOLA or kind != self.HandsIn.CARD_POINTS
        ):
            # With no target, what is added up is deals.
            by_deal = game is BRISCOLA or (adds_up and not self.game_target)
            kind = self.HandsIn.CARD_POINTS if by_deal else self.HandsIn.FREE_SCORES
        return HandIn(kind, tuple(stage.game_names), self.game, self.game_title)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)
