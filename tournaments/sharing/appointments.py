"""What goes into a phone's calendar. Each is None while it has no date."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.utils.text import slugify
from django.utils.translation import gettext as _

from tournaments.models import Match, Round, Tournament
from tournaments.names.printable import printable
from tournaments.play.matches.cards import MatchCard, matches_of
from tournaments.play.matches.stored import backdrop, shown_cards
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
    cancelled: bool = False


def of_tournament(tournament: Tournament) -> Appointment | None:
    return _appointment(tournament, tournament.pk, tournament.starts_at, tournament.name)


def of_round(tournament: Tournament, round_: Round) -> Appointment | None:
    title = f"{tournament.name}: {numbered_round(round_.stage, round_.number)}"
    return _appointment(tournament, round_.pk, round_.starts_at, title)


def of_match(tournament: Tournament, card: MatchCard) -> Appointment | None:
    if not card.starts_at:
        return None
    stage, first = card.match.stage, card.slots[0].entrant_id
    own = stage.matches.filter(slots__entrant=first) if stage.traits.typed_in else None
    cards = shown_cards(tournament, own) if own is not None and card.match.round.published else []
    return _of_card(tournament, card, _identities(cards).get(card.match.pk, card.match.pk))


def of_entrant(tournament: Tournament, entrant_id: str) -> list[Appointment]:
    """Its matches that have or had a date. One that will not be played then is cancelled."""
    cards = shown_cards(tournament, matches_of(tournament).filter(slots__entrant=entrant_id))
    ids = _identities(cards)
    no_play = (Match.Outcome.BYE, Match.Outcome.NOT_NEEDED)
    played = (card for card in cards if card.match.outcome not in no_play)
    return [one for card in played if (one := _of_card(tournament, card, ids[card.match.pk]))]


def _identities(cards: Sequence[MatchCard]) -> dict[str, str]:
    """For one entrant's matches. Typing a calendar again may make its matches anew, so each of
    those is known by who meets, and for which time.
    """
    ids: dict[str, str] = {}
    meetings: Counter[str] = Counter()
    for card in cards:
        match = card.match
        ids[match.pk] = match.pk
        if match.stage.traits.typed_in:
            pair = "-".join([match.stage_id, *sorted(pk for side in card.lineup for pk in side)])
            meetings[pair] += 1
            ids[match.pk] = f"{pair}-{meetings[pair]}"
    return ids


def _of_card(tournament: Tournament, card: MatchCard, pk: str) -> Appointment | None:
    title = f"{tournament.name}: " + " \N{EN DASH} ".join(card.side_names)
    if card.match.awaits_a_date:
        title += f" ({_('Date to be arranged')})"
    found = _appointment(tournament, pk, card.last_date, title, card.venue)
    is_off = card.match.to_be_arranged or bool(card.sheet.forfeit and not card.sheet.games)
    return found and found._replace(cancelled=is_off)


def _appointment(
    tournament: Tournament, pk: str, starts_at: datetime | None, title: str, venue: str = ""
) -> Appointment | None:
    if starts_at is None:
        return None
    revision, made_at = tournament.times_rescheduled, tournament.created_at
    details = f"{tournament.game_title} · {tournament.club.name}"
    return Appointment(pk, revision, made_at, starts_at, title, details, venue or tournament.venue)


def calendar_file(*appointments: Appointment, name: str = "") -> tuple[str, bytes, str]:
    """Its name, its content and its type. One to subscribe to has a `name`, and may be empty."""
    from icalendar import Calendar, Event  # here, to keep it out of a server's memory until needed

    file = Calendar({"version": "2.0", "prodid": "-//Briscola Club//EN"})
    if name:
        file.add("x-wr-calname", printable(name))
    for appointment in appointments:
        start, event = appointment.starts_at.astimezone(UTC), Event()
        event.add("uid", f"{appointment.id}@briscola-club")
        event.add("sequence", appointment.revision)
        event.add("dtstamp", appointment.made_at)
        event.add("dtstart", start)
        event.add("dtend", start + USUAL_LENGTH)
        event.add("summary", printable(appointment.title))
        event.add("description", printable(appointment.details))
        event.add("location", printable(appointment.venue))
        if appointment.cancelled:
            event.add("status", "CANCELLED")
        file.add_component(event)
    stem = slugify(name or appointments[0].title) or "briscola"
    return f"{stem}.ics", file.to_ical(), MEDIA_TYPE


def entrant_calendar_file(tournament: Tournament, entrant_id: str) -> tuple[str, bytes, str]:
    card = backdrop(tournament).entrants.get(entrant_id)
    name = f"{tournament.name}: {card.name}" if card else tournament.name
    return calendar_file(*of_entrant(tournament, entrant_id), name=name)
