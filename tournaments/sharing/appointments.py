"""What goes into a phone's calendar. Each is None while it has no date."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.utils.text import slugify

from tournaments.models import Round, Tournament
from tournaments.names.printable import printable
from tournaments.play.matches.cards import MatchCard
from tournaments.play.words.matches import numbered_round

USUAL_LENGTH = timedelta(hours=2)
MEDIA_TYPE = "text/calendar; charset=utf-8"


class Appointment(NamedTuple):
    id: str
    revision: int  # so that adding it again moves the entry, and makes no second one
    made_at: datetime
    starts_at: datetime
    title: str
    details: str
    venue: str


def of_tournament(tournament: Tournament) -> Appointment | None:
    return _appointment(tournament, tournament.pk, tournament.starts_at, tournament.name)


def of_round(tournament: Tournament, round_: Round) -> Appointment | None:
    title = f"{tournament.name}: {numbered_round(round_.stage, round_.number)}"
    return _appointment(tournament, round_.pk, round_.starts_at, title)


def of_match(tournament: Tournament, card: MatchCard) -> Appointment | None:
    title = f"{tournament.name}: " + " \N{EN DASH} ".join(card.side_names)
    return _appointment(tournament, card.match.pk, card.starts_at, title, card.venue)


def _appointment(
    tournament: Tournament, pk: str, starts_at: datetime | None, title: str, venue: str = ""
) -> Appointment | None:
    if starts_at is None:
        return None
    revision, made_at = tournament.times_rescheduled, tournament.created_at
    details = f"{tournament.game_title} · {tournament.club.name}"
    return Appointment(pk, revision, made_at, starts_at, title, details, venue or tournament.venue)


def calendar_file(appointment: Appointment) -> tuple[str, bytes, str]:
    """Its name, its content and its type."""
    from icalendar import Calendar, Event  # here, to keep it out of a server's memory until needed

    start = appointment.starts_at.astimezone(UTC)
    event, calendar = Event(), Calendar({"version": "2.0", "prodid": "-//Briscola Club//EN"})
    event.add("uid", f"{appointment.id}@briscola-club")
    event.add("sequence", appointment.revision)
    event.add("dtstamp", appointment.made_at)
    event.add("dtstart", start)
    event.add("dtend", start + USUAL_LENGTH)
    event.add("summary", printable(appointment.title))
    event.add("description", printable(appointment.details))
    event.add("location", printable(appointment.venue))
    calendar.add_component(event)
    return f"{slugify(appointment.title) or 'briscola'}.ics", calendar.to_ical(), MEDIA_TYPE
