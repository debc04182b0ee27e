"""A club's seasons, which tournaments belong to them, jokers, and next week's tournament."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.entrants.services import Entry, add_entrants
from tournaments.models import Evening, Joker, Player, Season, Tournament, User
from tournaments.names.printable import printable
from tournaments.play.entrant_cards import entrant_cards, team_size
from tournaments.players.services import PlayerChoice, lock_player
from tournaments.seasons.selectors import season_tournaments, twins_of
from tournaments.setup.services import create_tournament, settings_of
from tournaments.web.refusals import Conflict, Refusal, check_fields
from tournaments.web.writing import audit, locked, touch, touch_club, touch_linked

RULES = (
    *("name", "ranked_by", "adds_up", "placing_points", "attendance_points"),
    *("dropped", "best_evenings", "minimum_field"),
)
HEAVIEST = 5
MOST_PLACES = 200
MOST_POINTS = 9999


@transaction.atomic
def save_season(season: Season, *, actor: User | None) -> None:
    season.name = printable(season.name)
    check_fields(season, *RULES)
    _check_placing_points(season.placing_points)
    if season.dropped and season.best_evenings:
        message = _("Give either the worst evenings to drop or the best that count, not both.")
        raise Refusal.because("invalid", message, field="best_evenings")
    action = "season-created" if season._state.adding else "season-changed"
    season.save()
    touch_linked(season)
    touch_club(season.club_id)
    audit(season.club, actor, action, season=season.pk)


@transaction.atomic
def delete_season(season: Season, *, actor: User | None) -> None:
    """Its tournaments stay as they are."""
    audit(season.club, actor, "season-deleted", season=season.pk)
    touch_linked(season)
    season.delete()
    touch_club(season.club_id)


def set_season(
    tournament: Tournament, season_id: str | None, *, weight: int | None = None, actor: User | None
) -> None:
    """Put a tournament in one of its club's seasons, or with None in none.

    Its points count `weight` times. Unless that is given, it stays, or is 1 in a new season.
    """
    if weight is not None and not 1 <= weight <= HEAVIEST:
        message = _("An evening counts from 1 to %(most)d times.") % {"most": HEAVIEST}
        raise Refusal.because("invalid", message, field="weight")
    with locked(tournament.pk) as tournament:
        tournament.jokers.exclude(season=season_id).delete()  # their players get them back
        evening = Evening.objects.filter(tournament=tournament)
        if season_id is None:
            if evening.delete()[0]:
                audit(tournament, actor, "season-left")
        elif not tournament.club.seasons.filter(pk=season_id).exists():
            message = _("This club has no such season.")
            raise Refusal.because("unknown-season", message, field="season")
        elif not evening.filter(season=season_id).exists():
            Evening(tournament_id=tournament.pk, season_id=season_id, weight=weight or 1).save()
            audit(tournament, actor, "season-joined", season=season_id)
        elif weight and evening.exclude(weight=weight).update(weight=weight):
            touch_club(tournament.club_id)
            audit(tournament, actor, "evening-weighed", season=season_id)


def _check_placing_points(points: list[int]) -> None:
    if len(points) > MOST_PLACES or not all(0 <= one <= MOST_POINTS for one in points):
        message = _("Give points from 0 to %(points)d, for at most %(places)d places.")
        message %= {"points": MOST_POINTS, "places": MOST_PLACES}
        raise Refusal.because("invalid", message, field="placing_points")
    for place in range(1, len(points)):
        if points[place] > points[place - 1]:
            message = _("Place %(place)d would earn more than the one above it.")
            message %= {"place": place + 1}
            raise Refusal.because("invalid", message, field="placing_points")


@transaction.atomic
def play_joker(season: Season, player: str, tournament: str, *, actor: User | None) -> Joker:
    """Before the evening or after it. Playing it on the same evening again changes nothing."""
    if season.ranked_by != Season.RankedBy.PLAYER:
        message = _("Jokers are for a season in which each player collects the points.")
        raise Conflict.because("no-jokers", message)
    chosen = season_tournaments(season).filter(pk=printable(tournament))
    touch(season.club.tournaments.filter(pk=printable(tournament)))  # so it cannot leave meanwhile
    if (evening := chosen.first()) is None:
        message = _("That tournament is not in this season.")
        raise Refusal.because("unknown-tournament", message, field="tournament")
    holder = _player(season, player)
    joker, is_new = season.jokers.get_or_create(player=holder, defaults={"tournament": evening})
    if joker.tournament != evening:
        message = _("%(name)s has already played their joker, on “%(tournament)s”.")
        facts = {"name": holder.name, "tournament": joker.tournament.name}
        raise Conflict.because("joker-played", message % facts, field="player")
    if is_new:
        touch_club(season.club_id)
        audit(season.club, actor, "joker-played", player=holder.pk, season=season.pk)
    return joker


@transaction.atomic
def take_back_joker(season: Season, player: str, *, actor: User | None) -> None:
    holder = _player(season, player)
    if season.jokers.filter(player=holder).delete()[0]:
        touch_club(season.club_id)
        audit(season.club, actor, "joker-taken-back", player=holder.pk, season=season.pk)


def _player(season: Season, pk: str) -> Player:
    player = season.club.players.filter(pk=printable(pk)).first()
    if player is None:
        raise Refusal.because("unknown-player", _("This club has no such player."), field="player")
    lock_player(player)
    return player


def take_over_evening(tournament: Tournament, *, actor: User | None) -> None:
    """`tournament` is any of the twins. Of a finished one, only a finished copy will do."""
    twins = twins_of(tournament)
    for evening in Evening.objects.filter(tournament__in=twins.binned()):
        heirs = twins.live()
        if evening.tournament.state == Tournament.State.FINISHED:
            heirs = heirs.filter(state=Tournament.State.FINISHED)
        in_season = heirs.filter(evening__season=evening.season_id).exists()
        if not in_season and (heir := heirs.filter(evening=None).first()):
            set_season(heir, evening.season_id, weight=evening.weight, actor=actor)
    take_over_jokers(tournament)


def take_over_jokers(tournament: Tournament) -> None:
    """So that they outlast the twins that are in the bin."""
    twins = twins_of(tournament)
    for heir in twins.live().exclude(evening=None):
        jokers = Joker.objects.filter(tournament__in=twins.binned(), season=heir.evening.season_id)
        if jokers.update(tournament=heir):
            touch_club(tournament.club_id)


@transaction.atomic
def create_next_week(
    source: Tournament, *, name: str = "", with_entrants: bool = False, actor: User | None
) -> Tournament:
    changes = {"name": name or source.name, "starts_at": days_later(source, 7)}
    tournament = copy_tournament(source, changes, actor=actor)
    if evening := Evening.objects.filter(tournament=source).first():
        set_season(tournament, evening.season_id, actor=actor)
    if with_entrants and (entries := entries_again(source)):
        add_entrants(tournament, list(entries.values()), actor=actor)
    return tournament


def copy_tournament(
    source: Tournament, changes: Mapping[str, Any], *, actor: User | None
) -> Tournament:
    """Its entries close as long before the start as the source's did."""
    details, stages = settings_of(source)
    details |= changes
    if source.closes_at and source.starts_at and (starts_at := details["starts_at"]):
        zone = source.zone
        notice = source.starts_at.astimezone(zone) - source.closes_at.astimezone(zone)
        details["closes_at"] = (starts_at.astimezone(zone) - notice).astimezone(UTC)
    return create_tournament(source.club, details, stages, actor=actor)


def days_later(source: Tournament, days: int) -> datetime | None:
    # The days are added in the room's time zone, so that 21:00 stays 21:00 when the clocks change.
    local = source.starts_at and source.starts_at.astimezone(source.zone)
    return local and (local + timedelta(days=days)).astimezone(UTC)


def entries_again(source: Tournament) -> dict[str, Entry]:
    """By entrant. Someone who has been anonymised is not entered again."""
    size = team_size(source)
    gone = set(source.club.players.filter(anonymous=True).values_list("pk", flat=True))
    phones = dict(source.entrants.values_list("pk", "phone"))
    return {
        pk: Entry(
            [PlayerChoice(id=player.id) for player in card.players],
            name=card.team_name,
            alone=len(card.players) < size,
            affiliation=card.affiliation,
            fixed_table=card.fixed_table,
            number=card.number,
            phone=phones[pk],
        )
        for pk, card in entrant_cards(source).items()
        if gone.isdisjoint(player.id for player in card.players)
    }
