"""Giving a round or a match its date, and putting it off."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q

from tournaments.models import Match, Round, Tournament, User
from tournaments.names.printable import printable
from tournaments.play.matches.dates import usual_day
from tournaments.play.matches.seating import settle
from tournaments.web.refusals import check_fields
from tournaments.web.writing import audit, changing

# A match that is further than this from its matchday was moved by itself, and stays where it is.
MATCHDAY_REACH = timedelta(days=3)


def note_rescheduling(tournament: Tournament) -> None:
    """For a write that may have changed a date or a venue. The tournament must be locked."""
    tournament.times_rescheduled += 1
    tournament.save(update_fields=["times_rescheduled"])


def schedule(subject: Round | Match, *, actor: User | None, **changes: Any) -> None:
    """Give a round or a match a `starts_at` of its own, or None, or leave it `to_be_arranged`.

    A match may also be given a `venue`.
    """
    if "venue" in changes:
        changes["venue"] = printable(changes["venue"])
        check_fields(Match(venue=changes["venue"]), "venue")
    with changing(subject.stage.tournament_id) as tournament:
        subject.refresh_from_db()
        if isinstance(subject, Match):
            _move_match(subject, changes)
        elif changes.get("to_be_arranged"):
            _put_off_round(subject)
        elif "starts_at" in changes:
            _move_round(tournament, subject, changes["starts_at"])
        settle(tournament, routine=True)
        note_rescheduling(tournament)
        action = "round-scheduled" if isinstance(subject, Round) else "match-scheduled"
        audit(tournament, actor, action, stage=subject.stage.number, number=subject.number)


def start_of(round_: Round) -> datetime | None:
    """Its own date or, if all its matches have theirs, the first on the day that most share."""
    if round_.starts_at:
        return round_.starts_at
    matches = round_.matches.exclude(outcome__in=(Match.Outcome.BYE, Match.Outcome.NOT_NEEDED))
    # One that is put off or given up needs no date, so it says nothing of the round's.
    needs_none = Q(to_be_arranged=True) | Q(outcome=Match.Outcome.FORFEIT)
    own = list(matches.exclude(needs_none, starts_at=None).values_list("starts_at", flat=True))
    moments = [moment for moment in own if moment]
    if not moments or len(moments) < len(own):
        return None
    tournament = round_.stage.tournament
    day = usual_day(tournament, moments)
    return min(moment for moment in moments if tournament.day_of_play(moment) == day)


def is_to_be_arranged(subject: Round | Match) -> bool:
    if isinstance(subject, Match):
        return subject.awaits_a_date
    return set(subject.matches.filter(outcome="").values_list("to_be_arranged", flat=True)) == {
        True
    }


def _move_match(match: Match, changes: dict[str, Any]) -> None:
    if changes.get("to_be_arranged"):  # the date that it had is kept, to cancel its calendar entry
        changes.pop("starts_at", None)
    elif changes.get("starts_at"):
        changes["to_be_arranged"] = False
    Match.objects.filter(pk=match.pk).update(**changes)


def _put_off_round(round_: Round) -> None:
    if round_.matches.filter(outcome="").update(to_be_arranged=True):
        round_.matches.filter(starts_at=None).update(starts_at=round_.starts_at)
        Round.objects.filter(pk=round_.pk).update(starts_at=None)


def _move_round(tournament: Tournament, round_: Round, new: datetime | None) -> None:
    old, to_play = start_of(round_), round_.matches.filter(outcome="")
    if is_to_be_arranged(round_):
        to_play.update(to_be_arranged=False)
        # Those that had the round's date have it again.
        to_play.filter(**{"starts_at": old} if new else {}).update(starts_at=None)
    if old and new:
        moving = round_.matches.all()
        if to_play.exists() and tournament.day_of_play(old) != tournament.day_of_play(new):
            # What has been played keeps its day.
            moving.filter(outcome=Match.Outcome.PLAYED, starts_at=None).update(starts_at=old)
            moving = to_play
        near = moving.filter(starts_at__range=(old - MATCHDAY_REACH, old + MATCHDAY_REACH))
        zone = tournament.zone
        days = tournament.day_of_play(new) - tournament.day_of_play(old)
        # Sums within one zone go by the clock on the wall, so summer time changes no hour.
        shift = days or new.astimezone(zone) - old.astimezone(zone)
        for pk, start in list(near.values_list("pk", "starts_at")):
            Match.objects.filter(pk=pk).update(starts_at=start and start.astimezone(zone) + shift)
    Round.objects.filter(pk=round_.pk).update(starts_at=new)
