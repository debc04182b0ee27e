"""Signing up from the public page, and the organiser's answer."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournaments.models import Entrant, Registration, Tournament, User
from tournaments.models.ids import new_link_key
from tournaments.selectors.club.players import fold
from tournaments.selectors.setup.entrants import entrant_cards, team_size
from tournaments.selectors.setup.sign_ups import entrant_of, free_seats, takes_sign_ups
from tournaments.services.club.players import PlayerChoice, clean_name, keep_contact, printable
from tournaments.services.refusals import Conflict, Refusal, check_fields
from tournaments.services.setup.entrants import Entry, add_entrants
from tournaments.services.writing import audit, discard, locked

MOST_WAITING = 600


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
        _check_can_sign_up(tournament, names)
        registration = Registration(
            tournament=tournament,
            key=key,
            names=names,
            team_name=clean_name(name, required=False),
            contact=printable(contact),
        )
        check_fields(registration, "contact")
        registration.save()
    return registration


def approve(
    registration: Registration, entry: Entry | None = None, *, actor: User | None
) -> Entrant:
    """Enter them as they signed up, or as `entry` says. A declined sign-up can be approved too."""
    with locked(registration.tournament_id) as tournament:
        registration.refresh_from_db()
        if entrant := entrant_of(registration):
            discard()
            return entrant
        entry = entry or entry_of(registration)
        free = free_seats(tournament)
        if free is not None and free < len(entry.players):
            message = _("The tournament is full. Raise the limit, or take someone out first.")
            raise Conflict.because("full", message)
        entry = replace(entry, alone=len(registration.names) == 1)
        (entrant,) = add_entrants(tournament, [entry], actor=actor)
        registration.state = Registration.State.APPROVED
        registration.player_ids = list(entrant.members.values_list("player", flat=True))
        registration.save()
        keep_contact(registration)
        audit(tournament, actor, "registration-approved", entrants=[entrant.pk])
    return entrant


def decline(registration: Registration, *, actor: User | None) -> None:
    with locked(registration.tournament_id) as tournament:
        registration.refresh_from_db()
        if registration.state == Registration.State.DECLINED:
            discard()
            return
        if entrant_of(registration):
            message = _("They are already entered: take them out from the list of entrants.")
            raise Conflict.because("approved", message)
        registration.state = Registration.State.DECLINED
        registration.save()
        audit(tournament, actor, "registration-declined")


def entry_of(registration: Registration) -> Entry:
    return Entry([PlayerChoice(name) for name in registration.names], registration.team_name)


def _check_can_sign_up(tournament: Tournament, names: list[str]) -> None:
    if not takes_sign_ups(tournament):
        raise Conflict.because("closed", _("Sign-ups are closed. Ask the organiser."))
    size = team_size(tournament)
    if len(names) not in (1, size):
        message = _("Give a name for every player, or one name only if you come alone.")
        raise Refusal.because("team-size", message)
    waiting = tournament.registrations.filter(state=Registration.State.WAITING)
    known = list(waiting.values_list("names", flat=True))
    if len(known) >= MOST_WAITING:
        raise Conflict.because("too-many", _("The waiting list is full. Ask the organiser."))
    known += [[p.name for p in card.players] for card in entrant_cards(tournament).values()]
    if _folded(names) in map(_folded, known):
        message = _(
            "There is already a sign-up for %(names)s. "
            "If that is someone else, add a nickname or ask the organiser."
        )
        raise Conflict.because("already-signed-up", message % {"names": " / ".join(names)})


def _folded(names: Sequence[str]) -> list[str]:
    return sorted(map(fold, names))
