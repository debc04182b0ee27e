"""Importing a list: all of it or none, and never anybody twice."""

from tournaments.accounts.clubs import locked_club
from tournaments.entrants.services import add_entrants
from tournaments.lists.plans import plan_entrants, plan_players
from tournaments.lists.rows import Plan, PlannedRow, Source
from tournaments.models import Club, Entrant, ListAnswer, Player, Tournament, User
from tournaments.players.services import add_players, save_player
from tournaments.web.refusals import Refusal
from tournaments.web.writing import audit, changing, discard


def import_entrants(tournament: Tournament, source: Source, *, actor: User | None) -> list[Entrant]:
    """Those that were added. Each reason for refusing a row has its `row`."""
    with changing(tournament.pk) as tournament:
        plan = _sound(plan_entrants(tournament, source))
        added = _add(tournament, plan.additions, source.alone, actor)
    remember(plan, tournament)
    _note_surname_first(plan, actor)
    return added


def _add(
    tournament: Tournament, rows: list[PlannedRow], alone: bool, actor: User | None
) -> list[Entrant]:
    if not rows:
        discard()
        return []
    try:
        return add_entrants(tournament, [row.entry(alone) for row in rows], actor=actor)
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
        plan = _sound(plan_players(club, source))
        for row in plan.rows:
            (name,) = row.names
            contact, note = name.contact, name.note
            if not row.present:
                details = {"surname_first": name.surname_first, "contact": contact, "note": note}
                added.append(Player(club=club, name=name.text, **details))
            elif (
                (known := name.player)
                and not known.anonymous
                and ((contact and not known.contact) or (note and not known.note))
            ):
                known.contact, known.note = known.contact or contact, known.note or note
                completed.append(known)
        add_players(club, added)
        Player.objects.bulk_update(completed, ["contact", "note"])
        if added or completed:
            audit(club, actor, "players-imported", number=len(added))
        remember(plan, club)
    _note_surname_first(plan, actor)
    return added


def remember(plan: Plan, subject: Tournament | Club) -> None:
    """So that the same list, brought up to date, asks nothing twice."""
    if answers := plan.answers:
        ListAnswer.objects.of(subject).filter(token__in=answers).delete()
        owner = {"tournament" if isinstance(subject, Tournament) else "club": subject}
        ListAnswer.objects.bulk_create(
            ListAnswer(token=token, answer=answer[:12], **owner)
            for token, answer in answers.items()
        )


def _note_surname_first(plan: Plan, actor: User | None) -> None:
    """Outside the import's transaction, as it locks each player's other tournaments."""
    ids = [one.pk for one in plan.surname_first_players]
    for player in Player.objects.filter(pk__in=ids, anonymous=False):
        player.surname_first = True
        save_player(player, actor=actor)


def _sound(plan: Plan) -> Plan:
    if plan.reasons:
        raise Refusal(*plan.reasons)
    return plan
