"""Signing up from the public page, and the organiser's answer."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournaments.entrants.check_in import takes_sign_ups
from tournaments.entrants.services import Entry, add_entrants, update_entrant
from tournaments.models import Entrant, PhoneVisit, Registration, Tournament, User
from tournaments.models.ids import new_link_key
from tournaments.names.matching import fold
from tournaments.names.printable import printable
from tournaments.play.attendance.services import reinstate, withdraw
from tournaments.play.entrant_cards import entrant_cards, team_size
from tournaments.players.services import PlayerChoice, clean_name, keep_contact
from tournaments.reading.pieces import phone_in
from tournaments.sign_ups.selectors import SignUp, entrant_of, free_seats, sign_up_of
from tournaments.web.refusals import Conflict, Refusal, check_fields
from tournaments.web.writing import audit, discard, locked

MOST_WAITING = 600
# What the form of an approval shows of an entrant, beside its names.
DETAILS = ("number", "paid", "affiliation", "fixed_table", "phone")


def sign_up(
    tournament: Tournament,
    players: Sequence[str],
    *,
    name: str = "",
    contact: str = "",
    token: str = "",
) -> Registration:
    """The same names with the same `token` are one sign-up, however often they are sent.

    With another token they are refused, or anyone who knew the names could open their page.
    """
    names = [clean_name(player) for player in players]
    secret = repr([tournament.pk, token or new_link_key(), _folded(names)])
    key = salted_hmac("sign-up", secret, algorithm="sha256").hexdigest()[:32]
    with locked(tournament.pk) as tournament:
        if sent_before := tournament.registrations.filter(key=key).first():
            discard()
            return sent_before
        _check_is_open(tournament)
        registration = Registration(
            tournament=tournament, key=key, created_at=_last_in_line(tournament)
        )
        _fill_in(registration, names, name, contact)
        registration.save()
    return registration


def correct(
    registration: Registration, players: Sequence[str], *, name: str = "", contact: str = ""
) -> None:
    """It keeps its place, and new names wait for approval. A cancelled one queues again."""
    names = [clean_name(player) for player in players]
    with locked(registration.tournament_id) as tournament:
        now = _changeable(registration)
        if tournament.is_past_closing:
            raise _closed()
        if now.entrant and len(names) < len(now.entrant.players):
            message = _("Give a name for every player. If you have no partner, ask the organiser.")
            raise Refusal.because("team-size", message)
        if registration.state == Registration.State.CANCELLED and not now.is_playing:
            _check_is_open(tournament)
            registration.created_at = _last_in_line(tournament)
        before = (registration.names, registration.team_name)
        _fill_in(registration, names, name, contact or registration.contact)
        if not now.is_playing or before != (registration.names, registration.team_name):
            registration.state = Registration.State.WAITING
        registration.save()


def cancel(registration: Registration, *, actor: User | None = None) -> None:
    """If it was approved, its entrant is withdrawn, and stays on the organiser's list."""
    with locked(registration.tournament_id) as tournament:
        now = _changeable(registration)
        if registration.state == Registration.State.CANCELLED and not now.is_playing:
            discard()
            return
        registration.state = Registration.State.CANCELLED
        registration.save()
        audit(tournament, actor, "registration-cancelled")
        if entrant := entrant_of(registration):
            withdraw(entrant, actor=actor)


def approve(
    registration: Registration, entry: Entry | None = None, *, actor: User | None
) -> Entrant:
    """Enter them as they signed up, or as `entry` says. A declined sign-up can be approved too."""
    with locked(registration.tournament_id) as tournament:
        registration.refresh_from_db()
        entrant = entrant_of(registration)
        if entrant and registration.state == Registration.State.APPROVED:
            discard()
            return entrant
        if registration.state == Registration.State.CANCELLED:
            raise Conflict.because("cancelled", _("They have cancelled this sign-up."))
        entry = replace(entry or entry_of(registration), alone=len(registration.names) == 1)
        entry = replace(entry, phone=entry.phone or phone_in(registration.contact))
        seated = entrant.members.count() if entrant and not entrant.withdrawn else 0
        needed, free = len(entry.players) - seated, free_seats(tournament)
        if free is not None and needed > max(free, 0):
            message = _("The tournament is full. Raise the limit, or take someone out first.")
            raise Conflict.because("full", message)
        if entrant:
            details = {name: getattr(entry, name) for name in ("name", *DETAILS)}
            if entry.amount_paid is not None:
                details["amount_paid"] = entry.amount_paid
            update_entrant(entrant, players=entry.players, actor=actor, **details)
            reinstate(entrant, actor=actor)
            entrant.refresh_from_db()
        else:
            (entrant,) = add_entrants(tournament, [entry], actor=actor)
        registration.state, registration.entrant = Registration.State.APPROVED, entrant
        registration.player_ids = list(entrant.members.values_list("player", flat=True))
        registration.save()
        keep_contact(registration)
        audit(tournament, actor, "registration-approved", entrants=[entrant.pk])
    return entrant


def decline(registration: Registration, *, actor: User | None) -> None:
    """Declining a correction leaves them entered as they were."""
    with locked(registration.tournament_id) as tournament:
        registration.refresh_from_db()
        now = sign_up_of(registration)
        if registration.state in (Registration.State.DECLINED, Registration.State.CANCELLED):
            discard()
            return
        if now.entrant and registration.state == Registration.State.APPROVED:
            message = _("They are already entered: take them out from the list of entrants.")
            raise Conflict.because("approved", message)
        registration.state = Registration.State.DECLINED
        if now.entrant and now.is_playing:
            registration.state = Registration.State.APPROVED
            registration.names = [player.name for player in now.entrant.players]
            registration.team_name = now.entrant.team_name
        registration.save()
        audit(tournament, actor, "registration-declined")


def kept_details(registration: Registration) -> dict[str, Any]:
    """A correction keeps the rest of its entrant as it is."""
    entrant = entrant_of(registration)
    return {name: getattr(entrant, name) for name in DETAILS} if entrant else {}


def entry_of(registration: Registration) -> Entry:
    kept = kept_details(registration)
    return Entry(
        [PlayerChoice(name) for name in registration.names], registration.team_name, **kept
    )


def _changeable(registration: Registration) -> SignUp:
    """The sign-up, read again now that the tournament is locked."""
    registration.refresh_from_db()
    now = sign_up_of(registration)
    if not now.can_change:
        message = _("This sign-up can no longer be changed here. Ask the organiser.")
        raise Conflict.because("cannot-change", message)
    return now


def _last_in_line(tournament: Tournament) -> datetime:
    """Now, unless the clock has been put back: nobody gets ahead of an earlier sign-up."""
    now = timezone.now()
    ahead = tournament.registrations.filter(created_at__gte=now).last()
    return ahead.created_at + timedelta.resolution if ahead else now


def _closed() -> Refusal:
    return Conflict.because("closed", _("Sign-ups are closed. Ask the organiser."))


def _check_is_open(tournament: Tournament) -> None:
    if not takes_sign_ups(tournament):
        raise _closed()
    if tournament.registrations.filter(state=Registration.State.WAITING).count() >= MOST_WAITING:
        raise Conflict.because("too-many", _("The waiting list is full. Ask the organiser."))


def _fill_in(registration: Registration, names: list[str], team_name: str, contact: str) -> None:
    tournament = registration.tournament
    if len(names) not in (1, team_size(tournament)):
        message = _("Give a name for every player, or one name only if you come alone.")
        raise Refusal.because("team-size", message)
    waiting = tournament.registrations.filter(state=Registration.State.WAITING)
    known = list(waiting.exclude(pk=registration.pk).values_list("names", flat=True))
    entered = (
        card for card in entrant_cards(tournament).values() if card.id != registration.entrant_id
    )
    known += [[player.name for player in card.players] for card in entered]
    if _folded(names) in map(_folded, known):
        message = _(
            "There is already a sign-up for %(names)s. "
            "If that is someone else, add a nickname or ask the organiser."
        )
        raise Conflict.because("already-signed-up", message % {"names": " / ".join(names)})
    registration.names = names
    registration.team_name = clean_name(team_name, required=False)
    registration.contact = printable(contact)
    check_fields(registration, "contact")


def _folded(names: Sequence[str]) -> list[str]:
    return sorted(map(fold, names))


def note_phone_visit(tournament: Tournament) -> None:
    PhoneVisit.objects.update_or_create(tournament=tournament, defaults={"at": timezone.now()})
