"""Importing a list: all of it or none, and never anybody twice."""

from tournaments.models import Club, Entrant, Player, Tournament, User
from tournaments.selectors.club.players import fold
from tournaments.services.club.clubs import locked_club
from tournaments.services.club.players import printable
from tournaments.services.refusals import Refusal
from tournaments.services.setup.entrants import add_entrants
from tournaments.services.transfer.import_plans import Plan, Source, plan_entrants, plan_players
from tournaments.services.writing import audit, changing, discard


def import_entrants(tournament: Tournament, source: Source, *, actor: User | None) -> list[Entrant]:
    """Those that were added. Each reason for refusing a row has its `row`."""
    with changing(tournament.pk) as tournament:
        rows = _sound(plan_entrants(tournament, source)).additions
        if not rows:
            discard()
            return []
        try:
            return add_entrants(tournament, [row.entry(source.alone) for row in rows], actor=actor)
        except Refusal as refusal:
            reasons = []
            for reason in refusal.reasons:
                if entry := reason.details.get("entry"):
                    rows[entry - 1].refuse(reason)
                else:
                    reasons.append(reason)
            raise Refusal(*reasons, *(reason for row in rows for reason in row.reasons)) from None


def import_players(club: Club, source: Source, *, actor: User | None) -> list[Player]:
    """Those that were added. A known player only gains a contact or a note that they lacked."""
    with locked_club(club):
        added, completed = [], []
        for row in _sound(plan_players(club, source)).rows:
            (name,) = row.names
            contact, note = printable(row.record.contact), printable(row.record.note)
            if not row.present:
                details = {"folded_name": fold(name.text), "contact": contact, "note": note}
                added.append(Player(club=club, name=name.text, **details))
            elif (known := name.player) and (
                (contact and not known.contact) or (note and not known.note)
            ):
                known.contact, known.note = known.contact or contact, known.note or note
                completed.append(known)
        Player.objects.bulk_create(added)
        Player.objects.bulk_update(completed, ["contact", "note"])
        if added or completed:
            audit(club, actor, "players-imported", number=len(added))
    return added


def _sound(plan: Plan) -> Plan:
    if plan.reasons:
        raise Refusal(*plan.reasons)
    return plan
