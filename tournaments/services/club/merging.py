"""Making one record of two. History keeps the old id, which `MergedPlayer` resolves."""

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.models import MergedPlayer, Player, Registration, User
from tournaments.selectors.club.duplicates import shared_tournaments, tournaments_showing
from tournaments.services.club.players import lock_player, refuse_anonymous, remember_names
from tournaments.services.jobs import request_rating
from tournaments.services.refusals import Conflict, Refusal, check_fields
from tournaments.services.writing import audit, hold, touch, touch_club


def check_mergeable(survivor: Player, duplicate: Player) -> None:
    if survivor.club_id != duplicate.club_id:
        raise Refusal.because("unknown-player", _("This club has no such player."))
    if survivor.pk == duplicate.pk:
        raise Refusal.because("same-player", _("Choose two different players."))
    refuse_anonymous(survivor)
    refuse_anonymous(duplicate)
    if shared := shared_tournaments(survivor, duplicate).first():
        message = _(
            "%(one)s and %(other)s are both in “%(tournament)s”, so they cannot be one person. "
            "If that is a mistake, correct it there first."
        )
        facts = {"one": survivor.name, "other": duplicate.name, "tournament": shared.name}
        raise Conflict.because("same-tournament", message % facts, tournament=shared.pk)


@transaction.atomic
def merge_players(survivor: Player, duplicate: Player, *, actor: User | None) -> None:
    """The survivor keeps its name, and takes all else that the duplicate had."""
    hold(survivor.club.tournaments.all())  # any of them may be about to enter the duplicate
    request_rating(survivor.club_id)
    touch_club(survivor.club_id)
    touch(tournaments_showing(survivor) | tournaments_showing(duplicate))
    for player in sorted([survivor, duplicate], key=lambda player: player.pk):
        lock_player(player)
        player.refresh_from_db()
    check_mergeable(survivor, duplicate)
    survivor.note = _joined(survivor.note, duplicate.note)
    survivor.contact = _joined(survivor.contact, duplicate.contact)
    check_fields(survivor, "note", "contact")
    remember_names(survivor, [duplicate.name, *duplicate.former_names])
    survivor.save()

    duplicate.entries.update(player=survivor)
    # A person has one joker in a season. If both records played one, the survivor's stands.
    duplicate.jokers.exclude(season__in=survivor.jokers.values("season")).update(player=survivor)
    for sign_up in Registration.objects.filter(player_ids__icontains=duplicate.pk):
        ids = sign_up.player_ids
        sign_up.player_ids = [survivor.pk if pk == duplicate.pk else pk for pk in ids]
        sign_up.save(update_fields=["player_ids"])
    # Earlier merges move too, so that any old id is one step from today's record.
    duplicate.merged.update(player=survivor)
    MergedPlayer.objects.create(pk=duplicate.pk, player=survivor)
    duplicate.delete()
    audit(survivor.club, actor, "players-merged", player=survivor.pk)


def _joined(*texts: str) -> str:
    return "; ".join(dict.fromkeys(filter(None, texts)))
